"""Mounts the browser code as a Streamlit component, and relays its calls where the HTTP routes are blocked."""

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
from bayesviz.hosts.calls import BUILD_ID, EncodedAnswer, submit_relayed
from bayesviz.hosts.course_file import served_course
from bayesviz.hosts.streamlit import Website

LOADER = (assets.WEB / "hosts/streamlit-loader.js").read_text(encoding="utf-8")
MAX_RELAYED_CALLS = 8  # One visitor may have this many calls running at a time.
RELAY_WAIT_SECONDS = 0.1  # One run of `relay` waits this long for an answer.


@cached({}, condition=threading.Condition())  # The component is registered once, even if two threads ask together.
def _component() -> Callable[..., Any]:
    return st.components.v2.component(f"bayesviz_{BUILD_ID}", js=LOADER, isolate_styles=False)


def mount(path: str, course_build_id: str, site: protocol.Site) -> None:
    """Start the browser code at a path such as "urns". `site` is all that it needs before its first picture."""
    data: protocol.PageLoad = {
        "id": token_hex(8),  # This keeps Streamlit from replacing a repeated message with a cached copy.
        "slug": path,
        "build": BUILD_ID,  # the version of our code
        "course_build": course_build_id,  # the version of a lecturer's own lessons, or ""
        "site": site,
    }
    _component()(key="page", data=data)


@st.fragment
def relay(website: Website) -> None:
    """Answer the browser's calls through Streamlit's own connection. `website` says which course is served.

    Each run of this fragment gets a list of the browser's pending calls, and sends back at most one answer. The answer
    is the call's id, a space and the body. If none is ready, a random id makes the browser ask again.
    """
    # Streamlit keeps what the component sent under the component's key, "relay".
    calls = msgspec.convert(st.session_state.get("relay", {}).get("calls") or [], list[protocol.RelayedCall])
    started: dict[str, Future[EncodedAnswer]] = st.session_state.get("started_calls", {})
    get_course = partial(served_course, website.file, website.beside)
    st.session_state.started_calls = futures = {
        each["id"]: started.get(each["id"]) or submit_relayed(each, get_course) for each in calls[:MAX_RELAYED_CALLS]
    }
    wait(futures.values(), RELAY_WAIT_SECONDS, FIRST_COMPLETED)
    answers = (f"{call_id} ".encode() + future.result().body for call_id, future in futures.items() if future.done())
    _component()(key="relay", data=next(answers, f"{token_hex(4)} ".encode()), on_calls_change=lambda: None)
