"""Generates parameter sweeps, which let the browser follow a slider without asking the server.

A stop is one of the values that a slider can take. A sweep is the frames (the pictures) at all stops of one slider.
"""

from collections.abc import Iterator

from bayesviz.errors import LessonError
from bayesviz.kit.author_errors import lesson_errors
from bayesviz.kit.controls import resolve
from bayesviz.kit.frame import Frame
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.output_checks import check_frame
from bayesviz.kit.settings import Settings
from bayesviz.kit.sliders import Range
from bayesviz.progress import checkpoint


def stops_along(settings: Settings, name: str) -> Iterator[tuple[str, Settings]]:
    """Yield each stop of the slider `name`, as a URL writes it, with the settings at that stop.

    The current value and its two neighbours come first, because there may not be time to compute all the stops.
    """
    slider = settings.controls[name]
    assert isinstance(slider, Range)
    value = getattr(settings, name)
    stops = resolve(slider.stops, settings)
    above = [stop for stop in stops if stop > value]
    below = [stop for stop in reversed(stops) if stop < value]
    for stop in [value, *above[:1], *below[:1], *above[1:], *below[1:]]:
        checkpoint()
        yield slider.write(stop), settings.with_values(**{name: stop})


def frames_along(lesson: Lesson, settings: Settings, name: str) -> Iterator[tuple[str, Frame]]:
    """Yield each stop with its frame.

    A stop at which the lesson's code fails is left out. The frontend then asks for that stop alone, and gets the error.
    """
    previous_frame = None
    for stop, settings_at_stop in stops_along(settings, name):
        try:
            with lesson_errors():
                frame = lesson.frame_at(settings_at_stop)
                check_frame(frame, checked=previous_frame)
        except LessonError:
            continue
        previous_frame = frame
        yield stop, frame
