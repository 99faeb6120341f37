"""Work that may outlast a request. It goes on in a thread for as long as its visitor keeps asking after it."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any

from bayesviz.language.messages import say
from bayesviz.progress import Abandoned, Unfinished, watched

WAIT = 0.4  # seconds that a request waits for the result, before it is told how far the work is
FORSAKEN = 5  # seconds without a request, after which the work stops
WAITING = say("Waiting for other visitors…")


class Job:
    def __init__(self, key: Hashable, kin: Hashable, work: Callable[[], Any], places: threading.Semaphore) -> None:
        """Without a free place there is no job, as a queue of them would hold memory without bound."""
        if not places.acquire(blocking=False):
            raise Unfinished(WAITING)
        self.key, self.kin, self.doing, self.unwanted = key, kin, say("Computing"), threading.Event()
        self._outcome, self._asked_at = Future[Any](), time.monotonic()
        self.thread = threading.Thread(target=self._run, args=(work, places), daemon=True)
        self.thread.start()

    def _run(self, work: Callable[[], Any], places: threading.Semaphore) -> None:
        try:
            with watched(self._watch):
                self._outcome.set_result(work())
        except Exception as error:
            self._outcome.set_exception(error)
        self.unwanted.wait(FORSAKEN)  # A result holds memory too, so it keeps its place until it is fetched.
        self._outcome = Future()
        places.release()

    def _watch(self, doing: str) -> None:
        if self.unwanted.is_set() or time.monotonic() > self._asked_at + FORSAKEN:
            self.unwanted.set()
            raise Abandoned
        self.doing = doing or self.doing

    def outcome(self) -> Future[Any]:
        """It is given once, since the next call may find other files. Raises Unfinished if it does not come soon."""
        outcome, self._asked_at = self._outcome, time.monotonic()
        if not wait([outcome], WAIT).done:
            raise Unfinished(say("{doing}…", doing=self.doing))
        self.unwanted.set()
        return outcome


class Worker:
    """One job at a time. Asking for the same again joins it, and asking for another abandons it."""

    def __init__(self) -> None:
        self._job: Job | None = None
        self._lock = threading.Lock()

    def result(self, key: Hashable, work: Callable[[], Any], places: threading.Semaphore, kin: Hashable = None) -> Any:
        """Raises Unfinished until it is there. Jobs of one `kin` share their costly steps, so those are let finish."""
        while True:
            with self._lock:
                if not self._job or not self._job.thread.is_alive():
                    self._job = Job(key, kin, work, places)
                job, is_wanted = self._job, not self._job.unwanted.is_set()
            if is_wanted and job.key == key:
                return job.outcome().result()
            if is_wanted and kin and job.kin == kin:
                job.outcome()
            # The next job starts only once this one has stopped, or one hasty visitor could take all the places.
            job.unwanted.set()
            job.thread.join(WAIT)
            if job.thread.is_alive():
                raise Unfinished(say("{doing}…", doing=say("Computing")))

    def abandon(self) -> None:
        if self._job:
            self._job.unwanted.set()
