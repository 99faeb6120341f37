"""Putting a lecture in order, saving it and opening it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from bayesviz.errors import InputError
from bayesviz.exports.page import lecture_html
from bayesviz.lessons.lecture import LONGEST, Lecture, Slide, shipped
from bayesviz.lessons.wording import counted
from bayesviz.ui import chrome, session


def show(notice: str) -> None:
    chrome.navigation()
    st.title("Lectures", anchor=False)
    if problem := notice or st.session_state.pop("lecture_problem", ""):
        chrome.alert(problem)
    chrome.prose(
        "A lecture is a row of scenes. Page Down and Page Up step through them, as a clicker does, and the arrow keys "
        "move the slider."
    )
    chrome.prose(f"{counted(len(shipped().slides), 'scene')}, ready to give.", shipped().title)
    with st.container(horizontal=True, vertical_alignment="center"):
        _uses(shipped(), "this lecture")
        st.button("Add its scenes to mine", on_click=_append, args=(shipped(),))
    lecture = session.lecture()
    chrome.prose(
        "Set up a scene in any lesson, and choose “Export, or add to a lecture” under its picture. "
        "The lecture lasts as long as this tab, so save it.",
        "Your lecture",
    )
    if lecture.slides:
        key = _key("title")
        st.text_input(
            "Title of the lecture", lecture.title, max_chars=LONGEST["title"], key=key, on_change=_retitle, args=(key,)
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            _uses(lecture, "my lecture")
        for position, slide in enumerate(lecture.slides):
            _row(position, slide, len(lecture.slides))
    _opener()


def _key(name: str) -> str:
    """Widgets get new keys when scenes move, so that none keeps the text of the scene that stood there."""
    return f"lecture-{st.session_state.get('arrangement', 0)}-{name}"


def _rearrange(lecture: Lecture) -> None:
    session.set_lecture(lecture)
    st.session_state.arrangement = st.session_state.get("arrangement", 0) + 1


def _uses(lecture: Lecture, which: str) -> None:
    st.page_link("pages/lecture.py", label=f"**▶ Give {which}**", query_params=lecture.opening(1)[1])
    st.download_button(f"Save {which}", lecture.write, "lecture.json", on_click="ignore")
    export = partial(lecture_html, lecture, dict(session.uploads()))
    st.download_button(f"Export {which} as one offline page", export, "lecture.html", on_click="ignore")


def _row(position: int, slide: Slide, slides: int) -> None:
    number = position + 1
    with st.container(border=True, horizontal=True, vertical_alignment="bottom"):
        for name, width in (("title", 300), ("note", 480)):
            key = _key(f"{name}-{position}")
            st.text_input(
                f"{name.title()} of scene {number}",
                getattr(slide, name),
                max_chars=LONGEST[name],
                key=key,
                width=width,
                on_change=_edit,
                args=(position, name, key),
            )
        st.button(
            "Up", key=_key(f"up-{position}"), on_click=_move, args=(position, position - 1), disabled=position == 0
        )
        st.button(
            "Down",
            key=_key(f"down-{position}"),
            on_click=_move,
            args=(position, position + 1),
            disabled=number == slides,
        )
        st.button("Remove", key=_key(f"remove-{position}"), on_click=_move, args=(position, None))
        st.page_link("pages/lecture.py", label="Show", query_params=session.lecture().opening(number)[1])


def _retitle(key: str) -> None:
    session.set_lecture(replace(session.lecture(), title=st.session_state[key]))


def _edit(position: int, name: str, key: str) -> None:
    slides = list(session.lecture().slides)
    slides[position] = replace(slides[position], **{name: st.session_state[key]})
    session.set_lecture(replace(session.lecture(), slides=tuple(slides)))


def _move(position: int, target: int | None) -> None:
    slides = list(session.lecture().slides)
    slide = slides.pop(position)
    if target is not None:
        slides.insert(target, slide)
    _rearrange(replace(session.lecture(), slides=tuple(slides)))


def _append(other: Lecture) -> None:
    mine = session.lecture()
    try:
        _rearrange(Lecture(mine.title if mine.slides else other.title, mine.slides + other.slides))
    except InputError as error:
        st.session_state.lecture_problem = str(error)


def _opener() -> None:
    file = st.file_uploader("Open a saved lecture", key=_key("file"), max_upload_size=2)
    if not file:
        return
    try:
        opened = Lecture.read(file.getvalue())
    except InputError as error:
        chrome.alert(str(error))
        return
    if not session.lecture().slides:
        _rearrange(opened)
        st.rerun()
    with st.container(horizontal=True):
        st.button("Add its scenes after mine", on_click=_append, args=(opened,))
        st.button("Replace my lecture with it", on_click=_rearrange, args=(opened,))
