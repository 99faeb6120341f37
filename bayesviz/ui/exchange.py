"""One turn between the stage and Python: read the request, answer it, and send a sweep after the answer."""

import json
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import nullcontext
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

import streamlit as st

from bayesviz.cache import is_remembered
from bayesviz.exports import LABELS
from bayesviz.lessons.controls import Range
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import LIMITS
from bayesviz.lessons.lesson import Lesson
from bayesviz.stage.jobs import Unfinished
from bayesviz.stage.sweeps import sweep
from bayesviz.stage.turns import is_busy
from bayesviz.stage.view import View, view
from bayesviz.ui import session
from bayesviz.ui.components import mount
from bayesviz.ui.errands import Result

# One sweep at a time, for all visitors: however many are wanted, pictures get their share of the processor.
_sweeper = ThreadPoolExecutor(1, "sweep")
_under_way: dict[Future[bytes], Hashable] = {}  # with what each is the sweep of


@dataclass(frozen=True)
class Request:
    """What the stage asked for. On a first visit, or after Back, the address alone is the request."""

    values: dict[str, str] = field(default_factory=dict)
    id: str = ""
    base: dict[str, str] | None = None  # the values that the hand changed to reach these; None for a new address
    moving: bool = False
    sweep: dict[str, Any] | None = None
    scene: dict[str, Any] | None = None  # of the visitor's own lecture, with the number of the `last`
    errand: dict[str, Any] | None = None
    address: dict[str, str] = field(default_factory=dict)
    done: Result | None = None  # the errand's result

    @classmethod
    def current(cls, component: str = "stage") -> "Request":
        """Its errand is run at once, as that may bring the file that its link needs."""
        address = st.query_params.to_dict()
        sent = st.session_state.get(component, {}).get("request") or {"values": address}
        return cls(
            **sent, address=address, done=session.current().errands.run(sent.get("errand")) if "id" in sent else None
        )

    def link(self, lesson: Lesson[Any, Any]) -> Link:
        before = None if self.base == self.values else self.base
        return Link.read(lesson, self.values, session.current().errands.shelf.files, before)

    def reply(self, data: dict[str, Any], component: str = "stage") -> None:
        envelope = {"answers": self.id, "done": self.done, "run": token_hex(4)}
        mount(component, data | envelope, on_request_change=lambda: None)


def _view(link: Link) -> View:
    """A file may take long. Its costly steps do not depend on the sliders, so moving one lets them run to their end."""
    painter = session.current().painter
    if not any(each and each.upload for each in (link.settings, link.pinned)):
        painter.abandon()
        return view(link)
    sliders = [name for name, control in link.settings.controls.items() if isinstance(control, Range)]
    key = link.settings.key, link.hall.key, str(link.notices), str(link.missing())
    return painter.result(key, lambda: view(link), kin=link.settings.without(*sliders).key)


def answer(request: Request, link: Link, extra: dict[str, Any]) -> View | None:
    """Show the stage, and make the address bar hold its state. Or tell it how far its picture is."""
    # Once the stage is there, it shows progress itself.
    try:
        with st.container(key="waiting"), nullcontext() if request.id else st.spinner("Computing…", show_time=True):
            shown = _view(link)
    except Unfinished as progress:
        request.reply({"address": request.address, "working": str(progress)})
        return None
    query = link.query
    if not request.moving and query != request.address:
        st.query_params.from_dict(query)
    # A notice stays until something is changed, although its cause has left the address bar.
    if link.notices or st.session_state.get("noticed", ("", []))[0] != link.text:
        st.session_state.noticed = link.text, shown.stage["notices"]
    request.reply(shown.stage | extra | {"notices": st.session_state.noticed[1], "takeaway": _takeaway(link)})
    return shown


def _takeaway(link: Link) -> dict[str, Any] | None:
    if link.hall.present:
        return None
    return {
        "formats": list(LABELS.items()),
        "disclosure": link.disclosure("an export"),
        "limits": LIMITS,
    }


def send_sweep(request: Request, link: Link, shown: View) -> None:
    """Last in a run, so that nothing waits for it."""
    sliders = {each["name"]: each for each in shown.stage["controls"] if each["kind"] == "slider"}
    if not request.sweep or (name := request.sweep["name"]) not in sliders:
        return
    others, slider = link.settings.without(name), link.settings.controls[name]
    if not is_remembered(sweep, link.lesson, others, name):
        key, begun = (others.key, name), list(_under_way.values())
        if request.sweep["unasked"] and key not in begun and (begun or is_busy()):
            return
        _await(_sweeper.submit(sweep, link.lesson, others, name), key)
    about = {"scope": shown.stage["scope"], "name": name, "others": link.query}
    about["unset"] = slider.write(getattr(others, name))
    mount("courier", json.dumps(about).encode() + b"\n" + sweep(link.lesson, others, name))


def _await(work: Future[bytes], key: Hashable) -> None:
    _under_way[work] = key
    work.add_done_callback(_under_way.pop)
    try:
        while not wait([work], timeout=0.015).done:
            st.session_state.get("stage")  # here Streamlit ends the run if a newer request has come
    finally:
        work.cancel()
