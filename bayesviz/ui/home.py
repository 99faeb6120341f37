"""The home page: what this is, and a card for each lesson."""

from typing import Any

import streamlit as st

from bayesviz.cache import remember
from bayesviz.lessons.course import LESSONS, PARTS
from bayesviz.lessons.lesson import Frame, Lesson
from bayesviz.stage.view import encoded
from bayesviz.ui import chrome
from bayesviz.ui.components import mount


@remember
def _cover(lesson: Lesson[Any, Any]) -> str:
    return encoded(Frame("", [lesson.frame_at(lesson.settings()).panels[lesson.cover]]))


def show() -> None:
    chrome.begin("bayesviz: see Bayesian learning")
    st.title("See Bayesian learning", anchor=False)
    chrome.prose(
        "Every lesson opens on a worked example. Drag its slider and the picture moves; scroll down for the table "
        "and the working. If you know fractions, start with the urns and follow the path. The address bar always "
        "holds what you see, so any picture can be sent as a link."
    )
    st.page_link("pages/lecture.py", label="**Teaching? Give the 90-minute lecture, or make your own →**")
    for part, lessons in PARTS.items():
        st.header(part, anchor=False)
        with st.container(horizontal=True):
            for lesson in lessons:
                with st.container(border=True, width=300, height="stretch", key=f"card-{lesson.slug}", gap="xsmall"):
                    mount("cover", _cover(lesson), key=f"cover-{lesson.slug}")
                    chrome.link_to(lesson, f"**{list(LESSONS).index(lesson.slug) + 1}. {lesson.name}**")
                    chrome.prose(lesson.question)
