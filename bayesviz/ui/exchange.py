"""One turn between the stage and Python: read the request, answer it, and send a sweep after the answer."""

import json
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import nullcontext
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

import streamlit as st

from bayesviz.cache import is_remembered
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lesson import Lesson
from bayesviz.stage.sharing import share
from bayesviz.stage.sweeps import sweep
from bayesviz.stage.turns import is_busy
from bayesviz.stage.view import View, view
from bayesviz.ui import session
from bayesviz.ui.components import mount

# One sweep at a time, for all visitors: however many are wanted, pictures get their share of the processor.
_sweeper = ThreadPoolExecutor(1, "sweep")
_under_way: set[Future[bytes]] = set()


@dataclass(frozen=True)
class Request:
    """What the stage asked for. On a first visit, or after Back, the address alone is the request."""

    values: dict[str, str]
    id: str = ""
    base: dict[str, str] | None = None  # the values that the hand changed to reach these
    moving: bool = False
    sweep: dict[str, Any] | None = None
    share: str = ""  # the address of the page, as the browser knows it
    address: dict[str, str] = field(default_factory=dict)

    @classmethod
    def current(cls) -> "Request":
        address = st.query_params.to_dict()
        sent = st.session_state.get("stage", {}).get("request") or {"values": address}
        return cls(**sent, address=address)

    def link(self, lesson: Lesson[Any, Any]) -> Link:
        values = self.values
        if self.id and values.get("data") == "file" and "file" not in values:
            values = values | session.latest_reading()  # the menu brings back a file from any lesson
        upload = session.uploads().get(values.get("file", ""))
        # A slip of the hand leaves a control as it was. In a new link or scene there is no such earlier value.
        continued = self.id and self.values.get("slide") == self.address.get("slide")
        link = Link.read(lesson, values, upload, self.address if continued else None)
        return link if self.base is None else link.following(self.base)


def hold() -> None:
    """Keep the stage as it is, for want of an answer."""
    st.container(key="waiting")
    mount("stage", {}, on_request_change=lambda: None)


def answer(request: Request, link: Link, extra: dict[str, Any]) -> View:
    """Show the stage, and make the address bar hold its state."""
    # Once the stage is there, it shows progress itself.
    with st.container(key="waiting"), nullcontext() if request.id else st.spinner("Computing…", show_time=True):
        shown = view(link)
    query = link.query
    if not request.moving and query != request.address:
        st.query_params.from_dict(query)
    # A notice stays until something is changed, although its cause has left the address bar.
    if link.notices or st.session_state.get("noticed", ("", []))[0] != link.text:
        st.session_state.noticed = link.text, shown.stage["notices"]
    data = shown.stage | extra | {"answers": request.id, "run": token_hex(4), "notices": st.session_state.noticed[1]}
    if request.share:
        data["share"] = share(request.share, link)
    mount("stage", data, on_request_change=lambda: None)
    return shown


def send_sweep(request: Request, link: Link, shown: View) -> None:
    """Last in a run, so that nothing waits for it."""
    sliders = {each["name"]: each for each in shown.stage["controls"] if each["kind"] == "slider"}
    if not request.sweep or (name := request.sweep["name"]) not in sliders:
        return
    others, slider = link.settings.without(name), link.settings.controls[name]
    if not is_remembered(sweep, link.lesson, others, name):
        if request.sweep["unasked"] and (_under_way or is_busy()):
            return
        _await(_sweeper.submit(sweep, link.lesson, others, name))
    about = {"scope": shown.stage["scope"], "name": name, "others": link.query}
    about["unset"] = slider.write(getattr(others, name))
    mount("courier", json.dumps(about).encode() + b"\n" + sweep(link.lesson, others, name))


def _await(work: Future[bytes]) -> None:
    _under_way.add(work)
    work.add_done_callback(_under_way.discard)
    try:
        while not wait([work], timeout=0.015).done:
            st.session_state.get("stage")  # here Streamlit ends the run if a newer request has come
    finally:
        work.cancel()
