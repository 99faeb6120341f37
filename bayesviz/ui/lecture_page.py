"""The lecture page: its editor, or with `slide` in the link, the lecture being given."""

from dataclasses import replace

import streamlit as st

from bayesviz.errors import InputError
from bayesviz.lessons.hall import Hall
from bayesviz.lessons.lecture import shipped
from bayesviz.stage.view import slide_view
from bayesviz.ui import chrome, lecture_editor, lesson_page, session
from bayesviz.ui.exchange import Request, hold


def show() -> None:
    chrome.begin("Lecture · bayesviz")
    request = Request.current()
    hall, notices = Hall.read(request.values)
    if not hall.slide:
        lecture_editor.show(notices.get("slide", ""))
        return
    lecture = session.lecture() if hall.lecture == "own" else shipped()
    try:
        lesson, opening = lecture.opening(hall.slide)
    except InputError as error:
        # After a restart the tab is about to hand the lecture back, so the stage must stay.
        st.container(key="above")
        hold()
        with st.container(key="below"):
            chrome.alert(
                str(error) if lecture.slides else "This link belongs to a lecture of your own. Open its file to go on."
            )
            st.page_link("pages/lecture.py", label="Lectures →")
        return
    if not request.id and request.values.keys() <= {"slide", "lecture"}:
        request = replace(request, values=opening)
    lesson_page.play(request, request.link(lesson), slide_view(lecture, hall.slide))
