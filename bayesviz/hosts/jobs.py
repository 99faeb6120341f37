"""Background jobs, for work that may take longer than one request.

A job runs in its own thread. The browser polls for the result by repeating its call, and the job is cancelled once
the browser stops polling. `slots` is a semaphore that all visitors share, and limits how many jobs exist at once.
"""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any

from bayesviz.language.messages import say
from bayesviz.progress import Cancelled, Unfinished, listening

POLL_WAIT_SECONDS = 0.4  # A request waits this long for the result, and then gets a progress message instead.
IDLE_TIMEOUT_SECONDS = 5  # A job is cancelled if nobody has polled it for this long.
BUSY_MESSAGE = say("Waiting for other visitors…")


class Job:
    """Work in its own thread. A result takes memory too, so the job holds one of the `slots` until it is fetched."""

    def __init__(self, key: Hashable, group: Hashable, work: Callable[[], Any], slots: threading.Semaphore) -> None:
        if not slots.acquire(blocking=False):  # Jobs are not queued, because a queue could grow without limit.
            raise Unfinished(BUSY_MESSAGE)
        self.key, self.group = key, group
        self.progress = say("Computing")
        self.cancelled = threading.Event()
        self._future = Future[Any]()
        self._polled_at = time.monotonic()
        self.thread = threading.Thread(target=self._run, args=(work, slots), daemon=True)
        self.thread.start()

    def _run(self, work: Callable[[], Any], slots: threading.Semaphore) -> None:
        try:
            with listening(self._at_checkpoint):
                self._future.set_result(work())
        except Exception as error:
            self._future.set_exception(error)
        self.cancelled.wait(IDLE_TIMEOUT_SECONDS)  # `poll` also sets this event, once it has handed out the result.
        self._future = Future()  # This frees the result.
        slots.release()

    def _at_checkpoint(self, progress: str) -> None:
        """Called now and then from within the work, with a progress message that may be empty."""
        if self.cancelled.is_set() or time.monotonic() > self._polled_at + IDLE_TIMEOUT_SECONDS:
            self.cancelled.set()
            raise Cancelled
        self.progress = progress or self.progress

    def poll(self) -> Future[Any]:
        """Return the finished future, or raise Unfinished if the work does not end soon.

        The result is handed out only once, because the visitor's files may have changed by the next call.
        """
        future, self._polled_at = self._future, time.monotonic()
        if not wait([future], POLL_WAIT_SECONDS).done:
            raise Unfinished(say("{doing}…", doing=self.progress))
        self.cancelled.set()
        return future


class Worker:
    """Runs one job at a time for one visitor, so that a single visitor cannot take all the slots."""

    def __init__(self) -> None:
        self._job: Job | None = None
        self._lock = threading.Lock()

    def result(self, key: Hashable, work: Callable[[], Any], slots: threading.Semaphore, group: Hashable = None) -> Any:
        """Return the result of `work`, or raise Unfinished if it is not ready yet.

        A call with the same `key` polls the running job, and a call with another key replaces that job. Jobs of one
        `group` share their costly steps through the cache, so the running job is allowed to finish first.
        """
        while True:
            with self._lock:
                if not self._job or not self._job.thread.is_alive():
                    self._job = Job(key, group, work, slots)
                job, is_active = self._job, not self._job.cancelled.is_set()
            if is_active and job.key == key:
                return job.poll().result()
            if is_active and group and job.group == group:
                job.poll()
            job.cancelled.set()
            job.thread.join(POLL_WAIT_SECONDS)
            if job.thread.is_alive():
                raise Unfinished(say("{doing}…", doing=say("Computing")))

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled.set()
