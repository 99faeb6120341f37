"""Mounting the browser code as a Streamlit component, and relaying its calls where the routes do not answer."""

import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from secrets import token_hex
from typing import Any

import msgspec
import streamlit as st
from cachetools import cached

from bayesviz.frontend import assets, protocol
from bayesviz.hosts.calls import BUILD, Answer, submit_relayed
from bayesviz.hosts.course_file import course_of
from bayesviz.hosts.streamlit import Website

LOADER = (assets.WEB / "hosts/streamlit-loader.js").read_text(encoding="utf-8")
MAX_RELAYED = 8  # calls at a time


@cached({}, condition=threading.Condition())
def _component() -> Callable[..., Any]:
    return st.components.v2.component(f"bayesviz_{BUILD}", js=LOADER, isolate_styles=False)


def mount(address: str, edition: str, site: protocol.Site) -> None:
    run: protocol.Run = {"id": token_hex(8), "address": address, "build": BUILD, "course": edition, "site": site}
    _component()(key="page", data=run)


@st.fragment
def relay(site: Website) -> None:
    """The browser lists all its open calls at each run, and gets one answer, or none if that takes long."""
    calls = msgspec.convert(st.session_state.get("relay", {}).get("calls") or [], list[protocol.Relayed])
    begun: dict[str, Future[Answer]] = st.session_state.get("relayed", {})
    course = partial(course_of, site.file, site.beside)
    st.session_state.relayed = futures = {
        each["id"]: begun.get(each["id"]) or submit_relayed(each, course) for each in calls[:MAX_RELAYED]
    }
    wait(futures.values(), 0.1, FIRST_COMPLETED)
    answers = (f"{call} ".encode() + future.result().body for call, future in futures.items() if future.done())
    _component()(key="relay", data=next(answers, f"{token_hex(4)} ".encode()), on_calls_change=lambda: None)
