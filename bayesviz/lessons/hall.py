"""How a lesson is shown, as against what it shows. These settings are part of every lesson's link."""

from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import urlencode

from bayesviz.data.upload import Upload
from bayesviz.errors import InputError, quoted
from bayesviz.exact import fraction
from bayesviz.lessons.controls import LAST_SEED, Choice, Count, Switch, Text
from bayesviz.lessons.lesson import Lesson, Scene
from bayesviz.lessons.quiz import problem
from bayesviz.lessons.settings import LONGEST_LINK, Query, Settings, parse_query
from bayesviz.lessons.wording import listed


class Guess(Text):
    def read(self, text: str) -> str:
        if text:
            fraction(text, "A guess")
        return text


class Hall(Settings):
    present = Switch("Present", False)
    show = Text("Controls shown while presenting, joined by points", "", longest=400)
    predict = Switch("Hide the answer until there is a guess", False)
    guess = Guess("The viewer’s guess", "")
    practice = Count("The number of a practice problem", 0, (0, LAST_SEED))
    pin = Text("The query of the pinned result, after a question mark", "", longest=LONGEST_LINK)
    lecture = Choice("Lecture", "shipped", {"shipped": "shipped", "own": "own"})
    slide = Count("Scene of the lecture", 0, (0, 1_000))

    @property
    def asking(self) -> bool:
        return bool(self.predict or self.practice) and not self.guess


@dataclass(frozen=True)
class Link:
    """A whole link, read. `notices` has a sentence for each part that was not applied."""

    lesson: Lesson[Any, Any]
    settings: Settings
    hall: Hall
    notices: dict[str, str]

    @classmethod
    def read(
        cls, lesson: Lesson[Any, Any], query: Query, upload: Upload | None = None, before: Query | None = None
    ) -> Self:
        before = before or {}
        query, notices = _within_limit(query, before)
        settings, bad_settings = lesson.settings.read(query, upload, before)
        hall, bad_hall = Hall.read(query, None, before)
        if lesson.exercise and hall.guess and not 0 <= fraction(hall.guess) <= 1:
            bad_hall["guess"] = (
                f"A probability is from 0 to 1, so not {quoted(hall.guess)}. For per cent, add the % sign."
            )
            hall = hall.without("guess")
        if hall.practice and lesson.exercise and not settings.chosen and not before:
            settings = problem(lesson, hall.practice)
        if unknown := [quoted(name) for name in query if name not in settings.controls | hall.controls]:
            notices[""] = f"This lesson has no setting called {listed(unknown)}."
        return cls(lesson, settings, hall, notices | bad_settings | bad_hall)

    @property
    def query(self) -> dict[str, str]:
        return self.settings.query | self.hall.query

    @property
    def text(self) -> str:
        return f"{self.lesson.slug}?{urlencode(self.query)}".removesuffix("?")

    def scene(self) -> Scene:
        return self.lesson.scene_at(self.settings)

    def following(self, earlier: Query) -> Self:
        """This link as reached by hand from an earlier one."""
        try:
            settings = self.settings.following(self.lesson.settings.read(earlier, self.settings.upload)[0])
        except InputError:  # the earlier settings were impossible, so they meant nothing
            return self
        return replace(self, settings=settings)

    def portable(self) -> Self:
        """Without its place in a lecture, which only this visitor may have, and without this visitor's guess."""
        return replace(self, hall=self.hall.without("lecture", "slide", "guess"))

    def pinned(self) -> Settings:
        query = parse_query(self.hall.pin.removeprefix("?"))
        return self.lesson.settings.read(query, self.settings.upload)[0]


def _within_limit(query: Query, before: Query) -> tuple[dict[str, str], dict[str, str]]:
    """Drop the longest new values until the link fits."""
    kept = dict(query)
    notices: dict[str, str] = {}
    excess = len(urlencode(kept, errors="replace")) - LONGEST_LINK
    for name in sorted(query, key=lambda name: (query[name] == before.get(name), -len(name + query[name]))):
        if excess <= 0:
            break
        excess -= len(urlencode({name: kept.pop(name)}, errors="replace"))
        if name in before and before[name] != query[name]:
            kept[name] = before[name]
            excess += len(urlencode({name: kept[name]}))
        if len(notices) < 5:
            notices[name] = (
                f"{quoted(name)} was not applied: a link holds at most {LONGEST_LINK:,} bytes. Shorten it, or upload "
                f"a large table as a file."
            )
    return kept, notices
