"""What surrounds every page: its style, and the ways to other pages."""

from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from bayesviz.lessons.course import LESSONS, PARTS, after, resumed
from bayesviz.lessons.lesson import Lesson
from bayesviz.ui import session
from bayesviz.ui.components import mount
from bayesviz.ui.thrift import be_thrifty

_ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
_STYLE = f"<style>{Path(__file__).with_name('page.css').read_text(encoding='utf-8')}</style>"


def begin(title: str, slug: str = "") -> None:
    be_thrifty()
    st.set_page_config(title, _ICON, layout="wide")
    st.html(_STYLE)
    mount("early")  # the browser fetches Plotly while Python computes
    session.recall_places(slug)


def prose(text: str, heading: str = "") -> None:
    """Plain text, safe for users' words."""
    st.html(f'<div class="bv-prose">{f"<h2>{escape(heading)}</h2>" * bool(heading)}<p>{escape(text)}</p></div>')


def alert(text: str) -> None:
    """Unlike st.error, this reads no Markdown in users' words."""
    st.html(f'<p class="bv-alert" role="alert">{escape(text)}</p>')


def link_to(lesson: Lesson[Any, Any], label: str) -> None:
    """A link that opens a lesson as this visitor left it."""
    st.page_link(f"pages/{lesson.slug}.py", label=label, query_params=resumed(lesson, session.places()))


@st.fragment
def navigation(lesson: Lesson[Any, Any] | None = None) -> None:
    with st.container(horizontal=True, key="navigation", vertical_alignment="center"):
        st.page_link("app.py", label="**bayesviz**")
        place = f"Lesson {list(LESSONS).index(lesson.slug) + 1} of {len(LESSONS)}" if lesson else "Lessons"
        menu = st.popover(place, type="tertiary", on_change="rerun", key=f"menu-{lesson and lesson.slug}")
        if menu.open:
            for part, lessons in PARTS.items():
                menu.caption(part)
                with menu.container(gap=None):
                    for each in lessons:
                        link_to(each, each.name)
            with menu:
                st.page_link("pages/lecture.py", label="**Lectures**")
        if following := lesson and after(lesson):
            link_to(following, f"Next: {following.name} →")
