"""Progress reports and cancellation for long computations.

A long computation calls `checkpoint` now and then. Whoever is waiting for the result can register a listener, which is
called at each checkpoint with a progress message, and can stop the computation by raising an exception.
"""

import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from bayesviz.language.messages import say

CHECKPOINT_WAIT_SECONDS = 0.1  # A thread that is only waiting passes a checkpoint this often.
CHECKPOINT_LOOP_SECONDS = 0.005  # A loop over `interruptible` passes a checkpoint this often.

Item = TypeVar("Item")
Listener = Callable[[str], None]
_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


class Interruption(Exception):
    """A computation was stopped from outside. Nothing was wrong with the computation itself."""


class Cancelled(Interruption):
    """Nobody wants the result any more."""


class Unfinished(Interruption):
    """The computation is still running in another thread. The exception's message describes its progress."""


def checkpoint(message: str = "") -> None:
    """Let a long computation be cancelled here. A `message` tells the waiting visitor what is being done."""
    for listener in _listeners.get():
        listener(message)


def with_progress(items: Collection[Item], label: str) -> Iterator[Item]:
    """Yield the items, and report the percentage that is done before each one."""
    for done, item in enumerate(items):
        checkpoint(say("{doing}: {share:.0%}", doing=label, share=done / len(items)))
        yield item


def interruptible(items: Iterable[Item]) -> Iterator[Item]:
    """Yield the items with a checkpoint every few milliseconds. Use this where one for each item would be too slow."""
    due = time.monotonic()
    for item in items:
        if time.monotonic() >= due:
            checkpoint()
            due = time.monotonic() + CHECKPOINT_LOOP_SECONDS
        yield item


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Call the listener at each checkpoint that this thread passes inside the `with` block."""
    token = _listeners.set((*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(token)


@contextmanager
def acquire_interruptibly(semaphore: threading.Semaphore, waiting_message: str) -> Iterator[None]:
    """Hold a semaphore during the `with` block. The wait for it passes checkpoints, so it can be cancelled."""
    while not semaphore.acquire(timeout=CHECKPOINT_WAIT_SECONDS):
        checkpoint(waiting_message)
    try:
        yield
    finally:
        semaphore.release()
