"""Taking a scene away: as a file, or into a lecture."""

from dataclasses import replace
from functools import partial

import streamlit as st

from bayesviz.errors import InputError
from bayesviz.exports import FORMATS
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import LONGEST, Slide
from bayesviz.ui import chrome, session

LABELS = {".html": "Offline page", ".csv": "Tables as CSV", ".tex": "LaTeX", ".json": "JSON", ".py": "Python script"}


@st.fragment
def takeaway(link: Link, has_scene: bool) -> None:
    box = st.expander("Export, or add to a lecture", on_change="rerun", key="takeaway")
    if not box.open:
        return
    with box:
        with st.container(horizontal=True):
            for suffix, export in FORMATS.items():
                st.download_button(
                    LABELS[suffix],
                    partial(export, link),
                    link.lesson.slug + suffix,
                    on_click="ignore",
                    disabled=not has_scene,
                )
        chrome.prose("For the figure as SVG or PNG, and for a QR code, press Share above the picture.")
        with st.form("scene", border=False):
            title = st.text_input("Title of the scene", link.lesson.question, max_chars=LONGEST["title"])
            note = st.text_area("Note, shown under the title", max_chars=LONGEST["note"], height=70)
            if st.form_submit_button("Add to my lecture"):
                _add(Slide(title, note, link.portable().text))
        if slides := session.lecture().slides:
            st.page_link("pages/lecture.py", label=f"My lecture: {len(slides)} so far →")


def _add(slide: Slide) -> None:
    lecture = session.lecture()
    try:
        session.set_lecture(replace(lecture, slides=(*lecture.slides, slide)))
    except InputError as error:
        chrome.alert(str(error))
    else:
        st.rerun()  # the whole page, so that the tab's copy of the lecture is renewed
