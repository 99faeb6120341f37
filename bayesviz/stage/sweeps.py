"""A sweep: the frames at every stop of one slider, so that the browser can show them under the hand."""

import time
from typing import Any

from bayesviz.cache import remember
from bayesviz.lessons.controls import Range, resolve
from bayesviz.lessons.lesson import Lesson
from bayesviz.lessons.settings import Settings
from bayesviz.progress import checkpoint
from bayesviz.stage.packing import Packer
from bayesviz.stage.turns import give_way

SECONDS = 4.0  # of this thread's own computing, so that a busy server does not cut sweeps short
# Seconds that a sweep stands back for pictures: in all, and after that at each frame, so that it still ends.
PATIENCE, COURTESY = 0.6, 0.03
BYTES = 6 * 2**20  # before deflating, which takes off nine tenths


def frames_along(lesson: Lesson[Any, Any], settings: Settings, name: str, seconds: float = SECONDS) -> bytes:
    """The slider's own value and its neighbours come first, as a hand asks for those meanwhile.

    Past the budget the last stops are left out.
    """
    slider, packer, deadline = settings.controls[name], Packer(), time.thread_time() + seconds
    assert isinstance(slider, Range)
    value, stops, patience = getattr(settings, name), resolve(slider.stops, settings), PATIENCE
    above, below = [stop for stop in stops if stop > value], [stop for stop in reversed(stops) if stop < value]
    for stop in [value, *above[:1], *below[:1], *above[1:], *below[1:]]:
        checkpoint()
        patience = give_way(max(patience, COURTESY))
        packer.add(slider.write(stop), lesson.frame_at(settings.but(**{name: stop})))
        if packer.size > BYTES or time.thread_time() > deadline:
            break
    return packer.finish()


@remember
def sweep(lesson: Lesson[Any, Any], others: Settings, name: str) -> bytes:
    """`others` lacks the slider's own value, so visitors at different stops share a sweep.

    The stage asks for any stop that it lacks by itself.
    """
    return frames_along(lesson, others, name)
