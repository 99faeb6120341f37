"""Taking turns at computing, so that a crowd needs no more memory than a few, and pictures come before sweeps."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

from bayesviz.kit.settings import Settings
from bayesviz.language.messages import say
from bayesviz.progress import Interruption, holding, watched

Result = TypeVar("Result")
LIGHT = 0.4  # seconds of work on a file, after which it counts as heavy
WAITING = say("Waiting for other visitors’ files")

# Built-in data has bounded costs, and never waits for a file.
_built_in, _light, _heavy = threading.Semaphore(2), threading.Semaphore(2), threading.Semaphore(1)
_urgent: set[object] = set()


@contextmanager
def urgently() -> Iterator[None]:
    """For work that someone is waiting to see."""
    _urgent.add(ticket := object())
    try:
        yield
    finally:
        _urgent.discard(ticket)


def give_way(seconds: float) -> float:
    """Wait for urgent work to end, for so long at most. Returns the seconds left."""
    deadline = time.monotonic() + seconds
    while _urgent and time.monotonic() < deadline:
        time.sleep(0.005)
    return deadline - time.monotonic()


class _Heavy(Interruption):
    """Work has outlasted the time for light work."""


def in_turn(settings: Settings, work: Callable[[], Result]) -> Result:
    """What a file will cost shows only by trying. Heavy work is done one at a time.

    If it has to wait, it starts over, as stopping halfway would hold memory and results that others are waiting for.
    """
    if not settings.upload:
        with _built_in:
            return work()
    with suppress(_Heavy), ExitStack() as light, ExitStack() as heavy:
        light.enter_context(holding(_light, WAITING))
        deadline = time.monotonic() + LIGHT

        def judge(doing: str) -> None:
            nonlocal deadline
            if time.monotonic() > deadline:
                if not _heavy.acquire(blocking=False):
                    raise _Heavy
                heavy.callback(_heavy.release)
                light.close()
                deadline = math.inf

        with watched(judge):
            return work()
    with holding(_heavy, WAITING):
        return work()
