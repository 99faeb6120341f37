"""What the server holds for one visitor. All of it is a copy, which their browser can give again."""

from dataclasses import dataclass, field

import streamlit as st

from bayesviz.lessons.course import LESSONS
from bayesviz.lessons.settings import Query
from bayesviz.stage.jobs import Worker
from bayesviz.ui.components import mount
from bayesviz.ui.errands import Errands


@dataclass(frozen=True)
class Visit:
    """What goes as soon as the visitor does."""

    errands: Errands = field(default_factory=Errands)
    painter: Worker = field(default_factory=Worker)  # makes the pictures of files

    def end(self) -> None:
        self.errands.worker.abandon()
        self.painter.abandon()
        self.errands.shelf.clear()


@st.cache_resource(scope="session", on_release=Visit.end, show_spinner=False)
def current() -> Visit:
    return Visit()


def places() -> dict[str, Query]:
    """The query at which each lesson was left, the latest last."""
    return st.session_state.setdefault("places", {})


def leave_at(slug: str, query: Query) -> None:
    st.session_state.places = {other: each for other, each in places().items() if other != slug} | {slug: query}


def recall_places(slug: str) -> None:
    """Have the tab tell a new session where its visitor has been, other than on this page."""

    def recall() -> None:
        told = {lesson: query for lesson, query in st.session_state.recall["places"] or [] if lesson in LESSONS}
        known = places()
        st.session_state.places = {lesson: query for lesson, query in told.items() if lesson not in known} | known

    mount("recall", [*places(), slug], on_places_change=recall)
