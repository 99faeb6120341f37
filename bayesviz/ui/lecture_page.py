"""The lecture page: its editor, or with `slide` in the link, the lecture being given."""

from dataclasses import replace

import streamlit as st

from bayesviz.data.reading import MOST_BYTES
from bayesviz.errors import InputError
from bayesviz.lessons.hall import Hall
from bayesviz.lessons.lecture import LIMITS, Place, Slide, shipped
from bayesviz.stage.view import slide_view
from bayesviz.ui import chrome, lesson_page
from bayesviz.ui.exchange import Request


def show() -> None:
    chrome.begin("Lecture · bayesviz")
    request = Request.current()
    hall, faults = Hall.read(request.values)
    if not hall.slide:
        _editor(faults.get("slide", ""))
    elif hall.lecture == "own" and not request.id:
        _hold(request)  # the browser has the lecture, and will ask with the scene in hand
    else:
        try:
            _give(request, _own_place(request, hall.slide) if hall.lecture == "own" else shipped().place(hall.slide))
        except InputError as error:
            _hold(request, str(error))


def _editor(fault: str) -> None:
    chrome.navigation()
    st.title("Lectures", anchor=False)
    with st.container(key="below"):
        if fault:
            chrome.alert(f"The link names no scene. {fault}")
    Request.current("editor").reply({"shipped": shipped().content(), "limits": LIMITS | {"file": MOST_BYTES}}, "editor")


def _own_place(request: Request, number: int) -> Place:
    if not request.scene:
        raise InputError(
            f"This link is to scene {number} of a lecture of your own, and this browser has no such scene. "
            "Open the lecture’s file to go on."
        )
    return Place(Slide.read(request.scene, number), number, request.scene["last"], own=True)


def _give(request: Request, place: Place) -> None:
    lesson, opening = place.opening()
    if request.base is None and request.values.keys() <= {"slide", "lecture"}:
        request = replace(request, values=opening)
    lesson_page.play(request, request.link(lesson), slide_view(place))


def _hold(request: Request, problem: str = "") -> None:
    """Keep the stage in its place, with no new picture."""
    st.container(key="above")
    st.container(key="waiting")
    request.reply({"address": request.address})
    with st.container(key="below"):
        if problem:
            chrome.alert(problem)
            st.page_link("pages/lecture.py", label="Lectures →")
