"""A course as one run of a page shows it."""

import re
from dataclasses import dataclass
from html import escape
from typing import Any

import streamlit as st

from bayesviz.engine.course import AS_LEFT, LANG, Course
from bayesviz.language.languages import ENGLISH, Language, language_of
from bayesviz.language.messages import translated

HOME = ""


def linked_language() -> dict[str, str]:
    """The part of the address that names a language. Links to other pages carry it on."""
    language = language_of(st.query_params.get(LANG))
    return {LANG: language.code} if language else {}


def visitors_language(usual: str) -> Language:
    """The link's, the visitor's last choice, the app's `usual` one, or the browser's."""
    tags = st.query_params.get(LANG), st.session_state.get("chosen_language"), usual, st.context.locale
    return next(filter(None, map(language_of, tags)), ENGLISH)


@dataclass(frozen=True)
class Site:
    course: Course
    pages: dict[str, Any]  # what st.page_link takes, by address
    language: Language

    def said(self, text: str) -> str:
        return translated(text, self.language)

    def markdown(self, text: str) -> str:
        """Where Streamlit reads Markdown, an author's words stay as they are."""
        return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", self.said(text))

    def link(self, address: str, label: str, bold: bool = False) -> None:
        """A lesson opens as this visitor left it."""
        label, query = self.markdown(label), {AS_LEFT: "1"} if address in self.course.lessons else {}
        st.page_link(
            self.pages[address], label=f"**{label}**" if bold else label, query_params=query | linked_language()
        )

    def prose(self, text: str) -> None:
        st.html(f'<p class="bv-text">{escape(self.said(text))}</p>')

    def alert(self, text: str) -> None:
        st.error(self.markdown(text))
