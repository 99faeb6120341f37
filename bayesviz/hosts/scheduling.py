"""Limits how many computations run at once, so that a whole class needs no more memory than a few visitors.

It also tracks urgent work, which is a picture that someone is waiting to see. Sweeps, which compute the pictures at all
values of a slider in advance, pause for such work.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

from bayesviz.kit.settings import Settings
from bayesviz.language.messages import say
from bayesviz.progress import Interruption, acquire_interruptibly, listening

Result = TypeVar("Result")
LIGHT_WORK_SECONDS = 0.4  # Work on an uploaded file that takes longer than this counts as heavy.
URGENT_POLL_SECONDS = 0.005
WAITING_MESSAGE = say("Waiting for other visitors’ files")

# Work on built-in data has a bounded cost. It has its own slots, so that it never waits for work on a file.
_built_in_slots = threading.Semaphore(2)
_light_slots, _heavy_slot = threading.Semaphore(2), threading.Semaphore(1)
_urgent_work: set[object] = set()


@contextmanager
def urgent_work() -> Iterator[None]:
    """Mark the `with` block as work that someone is waiting to see."""
    _urgent_work.add(token := object())
    try:
        yield
    finally:
        _urgent_work.discard(token)


def wait_for_urgent_work(seconds: float) -> float:
    """Wait for at most `seconds` until no urgent work is running. Return the seconds that are left."""
    deadline = time.monotonic() + seconds
    while _urgent_work and time.monotonic() < deadline:
        time.sleep(URGENT_POLL_SECONDS)
    return deadline - time.monotonic()


class _HeavySlotTaken(Interruption):
    """Work has turned out to be heavy while other heavy work is running."""


def run_in_slot(settings: Settings, work: Callable[[], Result]) -> Result:
    """Run `work` once a slot is free, and return its result.

    The cost of work on a file is not known in advance. So it starts in a slot for light work, and moves to the one slot
    for heavy work if it takes long. If that slot is taken, the work is stopped and later starts over. Pausing it
    halfway would hold on to memory, and to cached results that other visitors are waiting for.
    """
    if not settings.upload:
        with _built_in_slots:
            return work()
    with suppress(_HeavySlotTaken), ExitStack() as light, ExitStack() as heavy:
        light.enter_context(acquire_interruptibly(_light_slots, WAITING_MESSAGE))
        deadline = time.monotonic() + LIGHT_WORK_SECONDS

        def switch_slot_if_slow(progress: str) -> None:
            nonlocal deadline
            if time.monotonic() > deadline:
                if not _heavy_slot.acquire(blocking=False):
                    raise _HeavySlotTaken
                heavy.callback(_heavy_slot.release)
                light.close()
                deadline = math.inf

        with listening(switch_slot_if_slow):  # It is called at each progress checkpoint that the work passes.
            return work()
    with acquire_interruptibly(_heavy_slot, WAITING_MESSAGE):
        return work()
