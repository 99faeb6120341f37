"""What surrounds every page: its style, and the ways to other pages."""

from pathlib import Path

import streamlit as st

from bayesviz.engine.course import LANG, language_named
from bayesviz.engine.replies import LECTURE
from bayesviz.errors import InputError
from bayesviz.hosts.streamlit.components import mount
from bayesviz.hosts.streamlit.memory import save_memory
from bayesviz.hosts.streamlit.site import HOME, Site, linked_language
from bayesviz.kit.lesson import Lesson
from bayesviz.language.languages import own_names
from bayesviz.language.messages import say

_ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")


def _choose_language() -> None:
    st.session_state.chosen_language = st.session_state.page["choice"]


def begin(site: Site, title: str) -> None:
    save_memory()
    st.set_page_config(site.said(title), _ICON, layout="wide")
    st.html(f"<style>{_STYLE}</style>")
    menu = {"language": site.language.code, "names": own_names(), "label": site.said(say("Language"))}
    mount("page", {**menu, "linked": bool(linked_language())}, on_choice_change=_choose_language)
    if tag := st.query_params.get(LANG):
        try:
            language_named(tag)
        except InputError as error:
            site.alert(str(error))


@st.fragment
def navigation(site: Site, lesson: Lesson | None = None) -> None:
    course, place = site.course, say("Lessons")
    if lesson:
        place = say("Lesson {number} of {last}", number=course.number_of(lesson), last=len(course.lessons))
    with st.container(horizontal=True, key="navigation", vertical_alignment="center"):
        site.link(HOME, "bayesviz", bold=True)
        menu = st.popover(
            site.markdown(place), type="tertiary", on_change="rerun", key=f"menu-{lesson and lesson.slug}"
        )
        if menu.open:
            for part, slugs in course.parts.items():
                menu.caption(site.markdown(part))
                with menu.container(gap=None):
                    for slug in slugs:
                        site.link(slug, course.lessons[slug].name)
            with menu:
                site.link(LECTURE, say("Lectures"), bold=True)
        if following := lesson and course.after(lesson):
            site.link(following.slug, say("Next: {lesson} →", lesson=following.name))


def onward(site: Site, lesson: Lesson | None) -> None:
    with st.container(key="onward"):
        if not lesson:
            site.link(LECTURE, say("Lectures →"))
        elif following := site.course.after(lesson):
            site.link(following.slug, say("Next: {lesson} →", lesson=following.question), bold=True)
        else:
            site.link(HOME, say("That is the whole course. Back to the start →"), bold=True)
