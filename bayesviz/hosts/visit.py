"""One visitor at a live host. All that is held for them is a copy, which their browser can give again."""

import threading
import time
from collections.abc import Hashable
from functools import partial
from typing import Any

import msgspec

from bayesviz.data.upload import UploadStore, forget_closed
from bayesviz.engine import sweeps
from bayesviz.engine.course import Course
from bayesviz.engine.link import Link
from bayesviz.engine.page import is_ready
from bayesviz.engine.replies import Work, reply_to
from bayesviz.frontend import protocol
from bayesviz.hosts import sweeper
from bayesviz.hosts.jobs import FORSAKEN, WAITING, Worker
from bayesviz.hosts.tasks import Tasks
from bayesviz.hosts.turns import in_turn, urgently
from bayesviz.kit.controls import Range
from bayesviz.kit.settings import Uploads
from bayesviz.language.languages import Language
from bayesviz.language.messages import translated
from bayesviz.progress import Unfinished

ABSENT = 90  # seconds without a call, after which files are dropped; a hidden tab can ping only once a minute
MAX_VISITS = 5_000
# Jobs that all visitors together may have under way. Exports and whole lectures hold the most memory.
_file_jobs, _exports, _previews = threading.Semaphore(32), threading.Semaphore(2), threading.Semaphore(2)
_SLOW_TASKS = {"use-file": _file_jobs, "covers": _file_jobs, "preview": _previews}
_SLOW_TASKS |= dict.fromkeys(("export", "open-lecture", "export-lecture"), _exports)


class Visit:
    def __init__(self, uploads: Uploads | None = None) -> None:
        self.store, self.seen = UploadStore(), time.monotonic()
        self.store.files.update(uploads or {})
        self._tasks, self._painter = Worker(), Worker()

    def run(self, course: Course, kind: str, details: Any, language: Language, prefetch: bool = False) -> Any:
        """The result of a call of the protocol. Slow work raises Unfinished, and the same call then joins it."""
        key = course, kind, language, hash(msgspec.json.encode(details, enc_hook=str))
        if kind == "page":
            schedule = partial(self._schedule, key, language)
            with urgently():
                return reply_to(course, details["address"], details, self.store.files, language, schedule)
        if kind == "sweep":
            return self._sweep(course, details, language, prefetch)
        if kind == "leave":
            self.end()
        if kind in ("ping", "leave"):
            return {}
        work = partial(Tasks(course, self.store, language).run, kind, details)
        return translated(self._tasks.result(key, work, _SLOW_TASKS[kind]) if kind in _SLOW_TASKS else work(), language)

    def _schedule(self, key: Hashable, language: Language, link: Link, work: Work) -> protocol.Page:
        """A file may take long. Its costly steps do not depend on the sliders, so moving one lets them run on."""
        if is_ready(link, language):
            return work()
        with_file = next((each for each in (link.settings, link.pinned) if each and each.upload), None)
        work = partial(in_turn, with_file or link.settings, work)
        if not with_file:
            return work()
        sliders = [name for name, control in link.settings.controls.items() if isinstance(control, Range)]
        return self._painter.result((key, *link.missing()), work, _file_jobs, kin=link.settings.without(*sliders).key)

    def _sweep(self, course: Course, wish: protocol.SweepRequest, language: Language, prefetch: bool) -> dict[str, Any]:
        lesson, others = sweeps.read(course, wish, self.store.files)
        frames = sweeper.frames(lesson, others, wish["name"], language, prefetch)
        return {**sweeps.describe(course, lesson, others, wish["name"]), "frames": frames}

    def end(self) -> None:
        self._tasks.abandon()
        self._painter.abandon()
        self.store.clear()


def expire(now: float) -> None:
    """End the visits of those who have gone without a word."""
    with _visits_lock:
        for token, visit in list(_visits.items()):
            if now > visit.seen + (ABSENT if visit.store.is_in_use() else FORSAKEN):
                _visits.pop(token).end()
    forget_closed()  # Work on a file may have ended after its visitor left.


def _keep_expiring() -> None:
    while True:
        time.sleep(1)
        expire(time.monotonic())


_visits: dict[str, Visit] = {}
_visits_lock, _expiry = threading.Lock(), threading.Thread(target=_keep_expiring, daemon=True)


def visit_of(token: str) -> Visit:
    """Only the visitor's own page knows their token."""
    with _visits_lock:
        if not _expiry.is_alive():
            _expiry.start()
        if token not in _visits and len(_visits) >= MAX_VISITS:
            raise Unfinished(WAITING)
        visit = _visits[token] = _visits.get(token) or Visit()
        visit.seen = time.monotonic()
        return visit
