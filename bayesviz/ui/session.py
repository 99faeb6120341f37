"""The little that a visitor has besides the link. It stays in that visitor's session."""

import streamlit as st

from bayesviz.data.upload import Upload

FILES_KEPT = 3


def left_at() -> dict[str, dict[str, str]]:
    """The latest query of each lesson visited."""
    return st.session_state.setdefault("left_at", {})


def uploads() -> dict[str, Upload]:
    """By fingerprint, the newest last."""
    return st.session_state.setdefault("uploads", {})


def keep(upload: Upload) -> None:
    kept = uploads()
    kept.pop(upload.fingerprint, None)
    kept[upload.fingerprint] = upload
    while len(kept) > FILES_KEPT:
        del kept[next(iter(kept))]
