"""The home page: what this is, and a card for each lesson."""

import streamlit as st

from bayesviz.lessons.course import LESSONS, PARTS
from bayesviz.stage.view import cover
from bayesviz.ui import chrome
from bayesviz.ui.components import mount


def show() -> None:
    chrome.begin("bayesviz: see Bayesian learning")
    st.title("See Bayesian learning", anchor=False)
    chrome.prose(
        "Drag a slider and the picture moves; scroll down for the table and the working. If you know fractions, "
        "start with the urns and follow the numbers. The address bar holds what you see, so any picture is a link."
    )
    st.page_link("pages/lecture.py", label="**Teaching? Give a 90-minute lecture →**")
    path = st.container(horizontal=True, key="path")
    for part, lessons in PARTS.items():
        with path.container():
            st.header(part, anchor=False)
            for lesson in lessons:
                with st.container(border=True, key=f"card-{lesson.slug}", gap=None):
                    mount("cover", cover(lesson, lesson.settings()), key=f"cover-{lesson.slug}")
                    chrome.link_to(lesson, f"**{list(LESSONS).index(lesson.slug) + 1}. {lesson.name}**")
                    chrome.prose(lesson.question)
