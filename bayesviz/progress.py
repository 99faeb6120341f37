"""Long work passes checkpoints, at which whoever is waiting for it learns how far it is, and may stop it."""

import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from bayesviz.language.messages import say

Item = TypeVar("Item")
Watcher = Callable[[str], None]
_watchers: ContextVar[tuple[Watcher, ...]] = ContextVar("watchers", default=())


class Interruption(Exception):
    """Work has stopped through no fault of its own."""


class Abandoned(Interruption):
    """Nobody wants the result any more."""


class Unfinished(Interruption):
    """The work goes on elsewhere. The text says how far it is."""


def checkpoint(doing: str = "") -> None:
    for watcher in _watchers.get():
        watcher(doing)


def with_progress(items: Collection[Item], doing: str) -> Iterator[Item]:
    """The items, with a checkpoint before each."""
    for done, item in enumerate(items):
        checkpoint(say("{doing}: {share:.0%}", doing=doing, share=done / len(items)))
        yield item


def interruptible(items: Iterable[Item]) -> Iterator[Item]:
    """The items, with a checkpoint every few milliseconds, for loops in which one at each item could cost too much."""
    due = time.monotonic()
    for item in items:
        if time.monotonic() >= due:
            checkpoint()
            due = time.monotonic() + 0.005
        yield item


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """The watcher is told of each checkpoint in this thread. It stops the work by raising."""
    before = _watchers.set((*_watchers.get(), watcher))
    try:
        yield
    finally:
        _watchers.reset(before)


@contextmanager
def holding(place: threading.Semaphore, waiting: str) -> Iterator[None]:
    """The wait for a free place passes checkpoints, like any other work."""
    while not place.acquire(timeout=0.1):
        checkpoint(waiting)
    try:
        yield
    finally:
        place.release()
