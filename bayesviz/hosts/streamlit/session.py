"""What a Streamlit session holds: its visit, and where the visitor has been."""

import streamlit as st

from bayesviz.hosts.streamlit import EDITION
from bayesviz.hosts.streamlit.components import mount
from bayesviz.hosts.visit import Visit
from bayesviz.kit.settings import Query


@st.cache_resource(scope="session", on_release=Visit.end, show_spinner=False)
def _visit(edition: str) -> Visit:
    return Visit()


def visit() -> Visit:
    """New code starts a new visit, whose browser sends its files again."""
    return _visit(EDITION)


def places() -> dict[str, Query]:
    """The query at which each lesson was left, the latest last."""
    return st.session_state.setdefault("places", {})


def leave_at(slug: str, query: Query) -> None:
    st.session_state.places = {other: each for other, each in places().items() if other != slug} | {slug: query}


def recall_places(slug: str) -> None:
    """Have the tab tell a new session where its visitor has been, other than on this page."""

    def recall() -> None:
        told = dict(st.session_state.recall["places"] or [])
        known = places()
        st.session_state.places = {lesson: query for lesson, query in told.items() if lesson not in known} | known

    mount("recall", [*places(), slug], on_places_change=recall)
