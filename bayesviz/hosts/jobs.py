"""Work that may outlast a request. It goes on in a thread for as long as its visitor keeps asking after it."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any

from bayesviz.data.upload import forget_closed
from bayesviz.language.messages import say
from bayesviz.progress import Abandoned, Unfinished, watched

WAIT = 0.4  # seconds that a request waits for the result, before it is told how far the work is
FORSAKEN = 5  # seconds without a request, after which the work stops
WAITING = say("Waiting for other visitors…")


class Job:
    def __init__(self, key: Hashable, work: Callable[[], Any], places: threading.Semaphore) -> None:
        """Without a free place there is no job, as a queue of them would hold memory without bound."""
        if not places.acquire(blocking=False):
            raise Unfinished(WAITING)
        self.key, self.doing, self.outcome = key, say("Computing"), Future[Any]()
        self._wanted_until = time.monotonic() + FORSAKEN
        threading.Thread(target=self._run, args=(work, places), daemon=True).start()

    def _run(self, work: Callable[[], Any], places: threading.Semaphore) -> None:
        try:
            with watched(self._watch):
                self.outcome.set_result(work())
        except Exception as error:
            self.outcome.set_exception(error)
        finally:
            places.release()
            forget_closed()  # Its visitor may have left meanwhile.

    def _watch(self, doing: str) -> None:
        if time.monotonic() > self._wanted_until:
            raise Abandoned
        self.doing = doing or self.doing

    def is_done(self) -> bool:
        """Waits a little for that."""
        self._wanted_until = time.monotonic() + FORSAKEN
        return bool(wait([self.outcome], WAIT).done)

    def was_abandoned(self) -> bool:
        return self.outcome.done() and isinstance(self.outcome.exception(), Abandoned)

    def abandon(self) -> None:
        self._wanted_until = 0


class Worker:
    """One job at a time. Asking for the same again joins it, and asking for another abandons it."""

    def __init__(self) -> None:
        self._job: Job | None = None
        self._kin: Hashable = None
        self._lock = threading.Lock()

    def result(self, key: Hashable, work: Callable[[], Any], places: threading.Semaphore, kin: Hashable = None) -> Any:
        """Raises Unfinished until it is there. Jobs of one `kin` share their costly steps, so those are let finish."""
        if kin and kin == self._kin and (earlier := self._job) and earlier.key != key and not earlier.is_done():
            raise Unfinished(say("{doing}…", doing=earlier.doing))
        with self._lock:
            if not (job := self._job) or job.key != key or job.was_abandoned():
                self.abandon()
                job = self._job = Job(key, work, places)
                self._kin = kin
        if not job.is_done() or job.was_abandoned():
            raise Unfinished(say("{doing}…", doing=job.doing))
        with self._lock:
            if self._job is job:
                self._job = None  # A result is given once, since the next call may find other files.
        return job.outcome.result()

    def abandon(self) -> None:
        if job := self._job:
            job.abandon()
        self._job = None
