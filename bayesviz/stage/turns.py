"""Taking turns at computing, so that a crowd needs no more memory than a few, and pictures come before sweeps."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from bayesviz.lessons.settings import Settings

_places = threading.Semaphore(4)
_large_file = threading.Lock()  # so visitors with large files fill one place at most
_urgent: set[object] = set()


@contextmanager
def urgently() -> Iterator[None]:
    """For work that someone is waiting to see."""
    _urgent.add(ticket := object())
    try:
        yield
    finally:
        _urgent.discard(ticket)


def is_busy() -> bool:
    return bool(_urgent)


def give_way(seconds: float) -> float:
    """Wait for urgent work to end, for so long at most. Returns the seconds left."""
    deadline = time.monotonic() + seconds
    while is_busy() and time.monotonic() < deadline:
        time.sleep(0.005)
    return deadline - time.monotonic()


@contextmanager
def turn(settings: Settings) -> Iterator[None]:
    with _large_file if settings.upload and settings.upload.large else nullcontext(), _places:
        yield
