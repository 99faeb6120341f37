"""A story is a guided tour through a lesson. The engine shows it like a lecture, with a slide for each step."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any
from urllib.parse import urlencode

from bayesviz.kit.settings import parse_query


@dataclass(frozen=True)
class Challenge:
    """A goal to reach with the controls. `is_met` tests the view's result, and `answer` is a query that passes."""

    is_met: Callable[[Any], bool]
    hint: str
    solution: str  # an explanation in words, shown when the student asks for it, and when they succeed
    answer: str


@dataclass(frozen=True)
class StoryStep:
    """One step of a story: its text, and the lesson's picture at the settings of `query`."""

    title: str
    text: str
    query: str = ""
    _: KW_ONLY
    # The names of the controls to show, of which the first slider is the main one. "buttons" adds the tab's buttons.
    show: Sequence[str] = ()
    panels: Sequence[int] = ()  # the numbers, from 0, of the panels to show; by default all
    # The lines, dots and so on to leave out, by the name of their group (`part`) or else of their colour (`tone`).
    # "headline" leaves out the sentence above the picture.
    hide: Sequence[str] = ()
    challenge: Challenge | None = None

    def link(self, slug: str) -> str:
        shown = {"show": self.show, "panels": map(str, self.panels), "hide": self.hide}
        query = parse_query(self.query) | {name: text for name, each in shown.items() if (text := ".".join(each))}
        return f"{slug}?{urlencode(query)}"
