"""The server's state for each visitor: their uploaded files and their running jobs.

The files are only copies. The browser keeps the originals, and sends them again if the server has dropped them.
"""

import threading
import time
from collections.abc import Hashable
from functools import partial
from typing import Any

import msgspec

from bayesviz.data.upload import UploadStore, forget_closed_uploads
from bayesviz.engine.course import Course
from bayesviz.engine.link import Link
from bayesviz.engine.page import is_cached
from bayesviz.engine.replies import BuildPage, reply_to
from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.hosts import sweep_queue
from bayesviz.hosts.handlers import CallHandlers
from bayesviz.hosts.jobs import BUSY_MESSAGE, IDLE_TIMEOUT_SECONDS, Worker
from bayesviz.hosts.scheduling import run_in_slot, urgent_work
from bayesviz.kit.settings import Uploads
from bayesviz.kit.sliders import Range
from bayesviz.language.languages import Language
from bayesviz.language.messages import quoted, say, translated
from bayesviz.progress import Unfinished

# A visitor's files are dropped after this long without a call. A hidden tab can ping only once a minute.
FILE_TIMEOUT_SECONDS = 90
EXPIRY_INTERVAL_SECONDS = 1
MAX_VISITS = 5_000
# These limit the background jobs of all visitors together. Exports and whole lectures take the most memory.
# In the lecture editor, "covers" asks for the slides' thumbnails, and "preview" for their rendered notes.
_file_slots = threading.Semaphore(32)
_export_slots = threading.Semaphore(2)
_preview_slots = threading.Semaphore(2)
_SLOTS_BY_SLOW_CALL = {"use-file": _file_slots, "covers": _file_slots, "preview": _preview_slots}
_SLOTS_BY_SLOW_CALL |= dict.fromkeys(("export", "open-lecture", "export-lecture"), _export_slots)


class Visit:
    """One open page of the app, or one notebook widget."""

    def __init__(self, uploads: Uploads | None = None) -> None:
        self.store, self.last_seen = UploadStore(), time.monotonic()
        self.store.files.update(uploads or {})
        self._call_worker, self._page_worker = Worker(), Worker()

    def run(self, course: Course, kind: str, details: Any, language: Language, prefetch: bool = False) -> Any:
        """Answer one of `protocol.CALLS`. Slow work raises Unfinished, and repeating the call polls for its result."""
        # The key tells a repeated call, which polls a running job, from a new one.
        key = course, kind, language, hash(msgspec.json.encode(details, enc_hook=str))
        if kind == "page":
            schedule = partial(self._compute_page, key, language)
            with urgent_work():
                return reply_to(course, details["slug"], details, self.store.files, language, schedule)
        if kind == "sweep":
            return self._slider_frames(course, details, language, prefetch)
        if kind == "leave":
            self.end()
        if kind in ("ping", "leave"):
            return {}
        work = partial(CallHandlers(course, self.store, language).run, kind, details)
        slots = _SLOTS_BY_SLOW_CALL.get(kind)
        return translated(self._call_worker.result(key, work, slots) if slots else work(), language)

    def _compute_page(self, key: Hashable, language: Language, link: Link, work: BuildPage) -> protocol.Page:
        """A page that uses a file may take long, so it runs as a background job."""
        if is_cached(link, language):
            return work()
        settings_with_file = next((each for each in link.all_settings if each.upload), None)
        # `run_in_slot` has slots of its own, which limit how many pages are being computed at any moment.
        work = partial(run_in_slot, settings_with_file or link.settings, work)
        if not settings_with_file:
            return work()
        # The costly steps do not depend on the sliders, so jobs that differ only in a slider are in one group.
        # A new job lets a running one of its group finish, and reuses those steps, instead of cancelling it.
        sliders = [name for name, control in link.settings.controls.items() if isinstance(control, Range)]
        group = link.settings.without(*sliders).key
        return self._page_worker.result((key, *link.missing_files()), work, _file_slots, group)

    def _slider_frames(self, course: Course, request: protocol.SweepRequest, language: Language, prefetch: bool) -> Any:
        """Return the pictures at all values of one slider. `prefetch` says that nobody is waiting for them yet."""
        lesson, name = course.parse_link(request["lesson"])[0], request["name"]
        # The slider's own value is left out, so that visitors at all of its values share one cached result.
        settings = lesson.read(request["other_values"], self.store.files)[0].without(name)
        if not isinstance(slider := settings.controls.get(name), Range):
            raise InputError(say("This lesson has no setting called {names}.", names=quoted(name)))
        header: protocol.Sweep = {
            "scope": course.sweep_cache_key(lesson, settings),
            "default_stop": slider.write(getattr(settings, name)),  # the slider's value if the URL gives none
        }
        return {**header, "frames": sweep_queue.sweep_unless_busy(lesson, settings, name, language, prefetch)}

    def end(self) -> None:
        self._call_worker.cancel()
        self._page_worker.cancel()
        self.store.clear()


def expire_visits(now: float) -> None:
    """End each visit whose browser has gone silent without sending a "leave" call."""
    with _visits_lock:
        for token, visit in list(_visits.items()):
            if now > visit.last_seen + (FILE_TIMEOUT_SECONDS if visit.store.is_in_use() else IDLE_TIMEOUT_SECONDS):
                _visits.pop(token).end()
    forget_closed_uploads()  # Work on a file may have finished, and been cached, after its visitor left.


def _keep_expiring() -> None:
    while True:
        time.sleep(EXPIRY_INTERVAL_SECONDS)
        expire_visits(time.monotonic())


_visits: dict[str, Visit] = {}
_visits_lock = threading.Lock()
_expiry_thread = threading.Thread(target=_keep_expiring, daemon=True)


def get_or_create_visit(token: str) -> Visit:
    """The token is random, and only the visitor's own page knows it."""
    with _visits_lock:
        if not _expiry_thread.is_alive():
            _expiry_thread.start()
        if token not in _visits and len(_visits) >= MAX_VISITS:
            raise Unfinished(BUSY_MESSAGE)
        visit = _visits[token] = _visits.get(token) or Visit()
        visit.last_seen = time.monotonic()
        return visit
