"""The page of any lesson."""

from typing import Any

import streamlit as st

from bayesviz.lessons.course import LESSONS, after
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lesson import Lesson
from bayesviz.stage.turns import urgently
from bayesviz.stage.view import View
from bayesviz.ui import chrome, session
from bayesviz.ui.exchange import Request, answer, send_sweep


def show(slug: str) -> None:
    lesson = LESSONS[slug]
    chrome.begin(f"{lesson.name} · bayesviz", slug)
    request = Request.current()
    link = request.link(lesson)
    session.leave_at(slug, link.query)
    play(request, link, {})


def play(request: Request, link: Link, extra: dict[str, Any]) -> None:
    """The stage, with `extra` in its view, and all that stands around it."""
    with urgently():
        shown = _page(request, link, extra)
    if shown:
        send_sweep(request, link, shown)


def _page(request: Request, link: Link, extra: dict[str, Any]) -> View | None:
    lesson = link.lesson
    # Containers keep the stage's place in the page, and so its state, whatever comes and goes around it.
    with st.container(key="above"):
        if not link.hall.present:
            chrome.navigation(None if link.hall.slide else lesson)
    shown = answer(request, link, extra)
    with st.container(key="below"):
        if shown and not link.hall.present and "quiz" not in shown.stage:
            _explanation(lesson, shown)
    return shown


def _explanation(lesson: Lesson[Any, Any], shown: View) -> None:
    st.html(shown.tables or "<div></div>")
    for number, step in enumerate(shown.working):
        chrome.prose(step.sentence, "" if number else "The working")
        if step.latex:
            st.latex(step.latex, width="content")
    chrome.prose(lesson.idea, "The idea")
    chrome.prose(lesson.mistake, "A common mistake")
    if following := after(lesson):
        chrome.link_to(following, f"**Next: {following.question}** →")
    else:
        st.page_link("app.py", label="**That is the whole course. Back to the start** →")
