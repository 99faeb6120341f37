"""The little that a visitor has besides the link. It stays in that visitor's session."""

from contextlib import suppress

import streamlit as st

from bayesviz.data.upload import Upload
from bayesviz.errors import InputError
from bayesviz.lessons.lecture import Lecture
from bayesviz.ui.components import mount

FILES_KEPT = 3


def left_at() -> dict[str, dict[str, str]]:
    """The latest query of each lesson visited."""
    return st.session_state.setdefault("left_at", {})


def uploads() -> dict[str, Upload]:
    """By fingerprint, the newest last."""
    return st.session_state.setdefault("uploads", {})


def latest_reading() -> dict[str, str]:
    """The part of a link that names the newest file and says how to read it."""
    return st.session_state.get("reading", {})


def keep(upload: Upload, reading: dict[str, str]) -> None:
    st.session_state.reading = reading
    kept = uploads()
    kept.pop(upload.fingerprint, None)
    kept[upload.fingerprint] = upload
    while len(kept) > FILES_KEPT:
        del kept[next(iter(kept))]


def lecture() -> Lecture:
    return st.session_state.get("lecture", Lecture())


def set_lecture(lecture: Lecture) -> None:
    st.session_state.lecture = lecture


def guard_lecture() -> None:
    """Leave a copy of the lecture with the browser's tab, which offers it back to a session that has none."""

    def restore() -> None:
        if "lecture" not in st.session_state:
            with suppress(InputError):
                set_lecture(Lecture.read(str(st.session_state.keeper["restore"])))

    copy = lecture().write() if "lecture" in st.session_state else None
    mount("keeper", {"lecture": copy}, on_restore_change=restore)
