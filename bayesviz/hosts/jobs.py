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
FORSAKEN = 20  # seconds without a request, after which the work stops


class Job:
    def __init__(self, key: Hashable, work: Callable[[], Any]) -> None:
        self.key, self.doing, self.outcome = key, say("Computing"), Future[Any]()
        self._wanted_until = time.monotonic() + FORSAKEN
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], Any]) -> None:
        try:
            with watched(self._watch):
                self.outcome.set_result(work())
        except Exception as error:
            self.outcome.set_exception(error)
        finally:
            forget_closed()  # its visitor may have left meanwhile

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

    def result(self, key: Hashable, work: Callable[[], Any], kin: Hashable = None) -> Any:
        """Raises Unfinished until it is there. Jobs of one `kin` share their costly steps, so those are let finish."""
        if kin and kin == self._kin and (earlier := self._job) and earlier.key != key and not earlier.is_done():
            raise Unfinished(say("{doing}…", doing=earlier.doing))
        with self._lock:
            if not self._job or self._job.key != key or self._job.was_abandoned():
                self.abandon()
                self._job, self._kin = Job(key, work), kin
            job = self._job
        if not job.is_done() or job.was_abandoned():
            raise Unfinished(say("{doing}…", doing=job.doing))
        return job.outcome.result()

    def abandon(self) -> None:
        if self._job:
            self._job.abandon()
        self._job = None
