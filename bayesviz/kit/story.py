"""A story walks a student through a lesson. It is given as a lecture is, with a scene for each step."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any
from urllib.parse import urlencode

from bayesviz.kit.settings import parse_query


@dataclass(frozen=True)
class Challenge:
    """To be solved by hand. `is_met` is given the view's result, and `answer` is a query that meets it."""

    is_met: Callable[[Any], bool]
    hint: str
    solution: str  # shown on success too
    answer: str


@dataclass(frozen=True)
class StoryStep:
    title: str
    text: str
    query: str = ""
    _: KW_ONLY
    show: Sequence[str] = ()  # the settings that can be changed, and "buttons"; the first slider leads
    panels: Sequence[int] = ()  # by their numbers from 0; otherwise all
    hide: Sequence[str] = ()  # parts or tones of marks, and "headline"
    challenge: Challenge | None = None

    def link(self, slug: str) -> str:
        shown = {"show": self.show, "panels": map(str, self.panels), "hide": self.hide}
        query = parse_query(self.query) | {name: text for name, each in shown.items() if (text := ".".join(each))}
        return f"{slug}?{urlencode(query)}"
