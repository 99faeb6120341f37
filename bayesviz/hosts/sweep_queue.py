"""Computes sweeps for all visitors, a few at a time, so that single pictures still get their share of the processor.

A sweep is the pictures (frames) at all values of one slider. A prefetch is a sweep that the browser asks for before the
visitor has moved towards the slider.
"""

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
from bayesviz.hosts.scheduling import wait_for_urgent_work
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.settings import Settings
from bayesviz.language.languages import Language
from bayesviz.progress import Interruption, listening

SWEEP_CPU_SECONDS = 4.0  # Only the thread's own processor time counts, so a busy server does not cut sweeps short.

# A sweep pauses while single pictures are being computed. Once its pauses add up to TOTAL_PAUSE_SECONDS, it waits at
# most FRAME_PAUSE_SECONDS before each further frame, so that it still finishes.
TOTAL_PAUSE_SECONDS = 0.6
FRAME_PAUSE_SECONDS = 0.03

# A new sweep is skipped if this many are running or waiting. Built-in data and uploads are counted separately.
MAX_SWEEPS = 4
MAX_SWEEPS_FOR_PREFETCH = 2

# A prefetch is also skipped if many sweeps have started recently. This rate takes about a tenth of a core.
MAX_RECENT_SWEEPS = 15
RECENT_SECONDS = 10

Item = TypeVar("Item")


class _Queue:
    def __init__(self, slots: int) -> None:
        self.slots = threading.Semaphore(slots)
        self.sweeps: set[Hashable] = set()  # those that are running or waiting


_built_in_queue, _upload_queue = _Queue(slots=2), _Queue(slots=1)  # Built-in data never waits for an upload.
_recent_sweeps: TTLCache[object, None] = TTLCache(MAX_RECENT_SWEEPS, RECENT_SECONDS)
_lock = threading.Lock()


class _OutOfTime(Interruption):
    """A sweep has used up its processor time."""


def within_time_limit(steps: Iterable[Item], seconds: float) -> Iterator[Item]:
    """Yield the first step, and then as many as fit into `seconds` of processor time.

    Before each step, this pauses for any single picture that a visitor is waiting to see.
    """
    deadline, steps = time.thread_time() + seconds, iter(steps)
    pause_left = wait_for_urgent_work(TOTAL_PAUSE_SECONDS)

    def check_time(progress: str) -> None:
        if time.thread_time() > deadline:
            raise _OutOfTime

    yield from islice(steps, 1)
    with suppress(_OutOfTime, StopIteration):
        while True:
            pause_left = wait_for_urgent_work(max(pause_left, FRAME_PAUSE_SECONDS))
            with listening(check_time):  # The time is checked whenever the step reports its progress.
                step = next(steps)
            yield step


@remember
def sweep(lesson: Lesson, settings: Settings, name: str, language: Language) -> bytes:
    """Return the packed frames along the slider `name`. The frontend asks separately for any value that is left out."""
    with (_upload_queue if settings.upload else _built_in_queue).slots:
        return pack(within_time_limit(frames_along(lesson, settings, name), SWEEP_CPU_SECONDS), language)


def sweep_unless_busy(lesson: Lesson, settings: Settings, name: str, language: Language, prefetch: bool) -> bytes:
    """Return the packed frames, or b"" if the server is too busy to start a new sweep."""
    key = (lesson, settings.key, name, language)
    running = (_upload_queue if settings.upload else _built_in_queue).sweeps
    with _lock:
        if key not in running and not is_remembered(sweep, lesson, settings, name, language):
            max_running = MAX_SWEEPS_FOR_PREFETCH if prefetch else MAX_SWEEPS
            if len(running) >= max_running or (prefetch and len(_recent_sweeps) >= MAX_RECENT_SWEEPS):
                return b""
            running.add(key)
            _recent_sweeps[object()] = None
    try:
        return sweep(lesson, settings, name, language)
    finally:
        running.discard(key)
