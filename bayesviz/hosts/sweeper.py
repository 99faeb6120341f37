"""Computing sweeps for all visitors, a few at a time, so that pictures get their share of the processor."""

import threading
import time
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from cachetools import TTLCache

from bayesviz.cache import is_remembered, remember
from bayesviz.engine.packing import pack
from bayesviz.engine.sweeps import frames_along
from bayesviz.hosts.turns import give_way
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.settings import Settings
from bayesviz.language.languages import Language
from bayesviz.progress import Interruption, watched

SECONDS = 4.0  # of the thread's own computing, so that a busy server does not cut sweeps short
# Seconds that a sweep stands back for pictures: in all, and after that at each frame, so that it still ends.
PATIENCE, COURTESY = 0.6, 0.03
MOST, MAX_FOR_PREFETCH = 4, 2  # sweeps that are under way or waiting, of built-in data and again of files
CROWD, LATELY = 15, 10  # So many new sweeps within so many seconds take about a tenth of a core.
Item = TypeVar("Item")

# By whether they are of a file, as built-in data never waits for one.
_places = {False: threading.Semaphore(2), True: threading.Semaphore(1)}
_begun: dict[bool, set[Hashable]] = {False: set(), True: set()}
_recent: TTLCache[object, None] = TTLCache(CROWD, LATELY)
_lock = threading.Lock()


class _OutOfTime(Interruption):
    """A sweep has used up its seconds."""


def paced(steps: Iterable[Item], seconds: float) -> Iterator[Item]:
    """The first step, and those that follow within so many seconds, each after any pictures that are waiting."""
    deadline, patience, steps = time.thread_time() + seconds, give_way(PATIENCE), iter(steps)

    def check_time(doing: str) -> None:
        if time.thread_time() > deadline:
            raise _OutOfTime

    yield from islice(steps, 1)
    with suppress(_OutOfTime, StopIteration):
        while True:
            patience = give_way(max(patience, COURTESY))
            with watched(check_time):
                step = next(steps)
            yield step


@remember
def sweep(lesson: Lesson, others: Settings, name: str, language: Language) -> bytes:
    """The frontend asks by itself for any stop that this lacks."""
    with _places[bool(others.upload)]:
        return pack(paced(frames_along(lesson, others, name), SECONDS), language)


def frames(lesson: Lesson, others: Settings, name: str, language: Language, prefetch: bool) -> bytes:
    """Empty if the server is too busy. It passes over a `prefetch`, which nobody has reached for, sooner."""
    key, begun = (lesson, others.key, name, language), _begun[bool(others.upload)]
    with _lock:
        if key not in begun and not is_remembered(sweep, lesson, others, name, language):
            if len(begun) >= (MAX_FOR_PREFETCH if prefetch else MOST) or (prefetch and len(_recent) >= CROWD):
                return b""
            begun.add(key)
            _recent[object()] = None
    try:
        return sweep(lesson, others, name, language)
    finally:
        begun.discard(key)
