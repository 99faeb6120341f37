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
    """Work in a thread of its own. A result holds memory too, so the job keeps its place until that is fetched."""

    def __init__(self, key: Hashable, kin: Hashable, work: Callable[[], Any], places: threading.Semaphore) -> None:
        if not places.acquire(blocking=False):  # A queue of jobs would hold memory without bound.
            raise Unfinished(WAITING)
        self.key, self.kin, self.doing, self.unwanted = key, kin, say("Computing"), threading.Event()
        self._outcome, self._asked_at = Future[Any](), time.monotonic()
        self.thread = threading.Thread(target=self._run, args=(work, places), daemon=True)
        self.thread.start()

    def _run(self, work: Callable[[], Any], places: threading.Semaphore) -> None:
        try:
            with watched(self._at_checkpoint):
                self._outcome.set_result(work())
        except Exception as error:
            self._outcome.set_exception(error)
        self.unwanted.wait(FORSAKEN)
        self._outcome = Future()  # This lets go of the result.
        places.release()

    def _at_checkpoint(self, doing: str) -> None:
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
    """One job at a time, so that a hasty visitor cannot take all the places."""

    def __init__(self) -> None:
        self._job: Job | None = None
        self._lock = threading.Lock()

    def result(self, key: Hashable, work: Callable[[], Any], places: threading.Semaphore, kin: Hashable = None) -> Any:
        """Raises Unfinished until it is there. The same `key` joins the job under way, and another one replaces it."""
        while True:
            with self._lock:
                if not self._job or not self._job.thread.is_alive():
                    self._job = Job(key, kin, work, places)
                job, is_wanted = self._job, not self._job.unwanted.is_set()
            if is_wanted and job.key == key:
                return job.outcome().result()
            if is_wanted and kin and job.kin == kin:
                job.outcome()  # Jobs of one `kin` share their costly steps, so the old one may finish first.
            job.unwanted.set()
            job.thread.join(WAIT)
            if job.thread.is_alive():
                raise Unfinished(say("{doing}…", doing=say("Computing")))

    def abandon(self) -> None:
        if self._job:
            self._job.unwanted.set()
