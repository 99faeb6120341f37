"""How a lesson is shown, as against what it shows. These settings are part of every lesson's link."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import urlencode

from bayesviz.errors import InputError
from bayesviz.language.messages import listed, quoted
from bayesviz.language.reading import fraction
from bayesviz.lessons.controls import LAST_SEED, Choice, Count, Switch, Text
from bayesviz.lessons.lesson import Lesson, Scene
from bayesviz.lessons.quiz import problem
from bayesviz.lessons.settings import LONGEST_LINK, Query, Settings, Uploads, parse_query


class Guess(Text):
    def read(self, text: str) -> str:
        if text:
            fraction(text, "It")
        return text


class Hall(Settings):
    present = Switch("Present", False)
    show = Text("Controls shown while presenting", "", longest=400)
    predict = Switch("Hide the answer until there is a guess", False)
    guess = Guess("Your guess", "")
    practice = Count("The number of a practice problem", 0, (0, LAST_SEED))
    answered = Switch("The problem’s answer has been shown", False)
    pin = Text("The pinned result", "", longest=LONGEST_LINK)  # its query, after a question mark
    lecture = Choice("Lecture", "shipped", {"shipped": "shipped", "own": "own"})
    slide = Count("Scene of the lecture", 0, (0, 1_000))

    @property
    def asking(self) -> bool:
        return bool(self.predict or self.practice) and not (self.guess or self.answered)


@dataclass(frozen=True)
class Link:
    """A whole link, read. `notices` has a sentence for each part that was not applied."""

    lesson: Lesson[Any, Any]
    settings: Settings
    hall: Hall
    notices: dict[str, str]
    pinned: Settings | None = None

    @classmethod
    def read(
        cls, lesson: Lesson[Any, Any], query: Query, uploads: Uploads | None = None, before: Query | None = None
    ) -> Self:
        """With `before`, the query was reached by hand from that one, and a slip leaves its control as it was."""
        kept, too_long = _within_limit(query, before or {})
        settings, faults = lesson.settings.read(kept, uploads, before)
        hall, hall_faults = Hall.read(kept, None, before)
        if lesson.exercise and hall.guess and not 0 <= fraction(hall.guess) <= 1:
            hall_faults["guess"] = "A probability is from 0 to 1. For per cent, add the % sign."
            hall = hall.without("guess")
        if before is not None:
            with suppress(InputError):  # the earlier settings were impossible, so they meant nothing
                settings = settings.following(lesson.settings.read(before, uploads)[0])
        elif hall.practice and lesson.exercise and not (settings.chosen or hall.answered):
            settings = problem(lesson, hall.practice)
        notices = {}
        for name, fault in (faults | hall_faults | too_long).items():
            if owner := next((each for each in (settings, hall) if name in each.controls), None):
                given = quoted(f"{name}={query[name]}" if before is None else query[name])
                notices[name] = f"{owner.label_of(name)}: {given} was not applied. {fault}"
        if unknown := [quoted(name) for name in query if name not in settings.controls | hall.controls]:
            notices[""] = f"This lesson has no setting called {listed(unknown)}."
        pinned = lesson.settings.read(parse_query(hall.pin.removeprefix("?")), uploads)[0] if hall.pin else None
        return cls(lesson, settings, hall, notices, pinned)

    @property
    def query(self) -> dict[str, str]:
        return self.settings.query | self.hall.query

    @property
    def text(self) -> str:
        return f"{self.lesson.slug}?{urlencode(self.query)}".removesuffix("?")

    def scene(self) -> Scene:
        return self.lesson.scene_at(self.settings)

    def disclosure(self, what: str) -> str:
        """How much of a visitor's files is in `what`, which is made from this link."""
        return " ".join(dict.fromkeys(each.disclosure(what) for each in (self.settings, self.pinned) if each)).strip()

    def missing(self) -> list[str]:
        """The fingerprints of files that the link needs, and that are not at hand."""
        lacking = (each.fingerprint() for each in (self.settings, self.pinned) if each and not each.upload)
        return list(filter(None, lacking))

    def portable(self) -> Self:
        """Without its place in a lecture, which only this visitor may have, and without this visitor's guess."""
        return replace(self, hall=self.hall.without("lecture", "slide", "guess"))


def _within_limit(query: Query, before: Query) -> tuple[dict[str, str], dict[str, str]]:
    """Drop the longest new values until the link fits."""
    kept = dict(query)
    faults: dict[str, str] = {}
    excess = len(urlencode(kept, errors="replace")) - LONGEST_LINK
    for name in sorted(query, key=lambda name: (query[name] == before.get(name), -len(name + query[name]))):
        if excess <= 0:
            break
        excess -= len(urlencode({name: kept.pop(name)}, errors="replace"))
        if name in before and before[name] != query[name]:
            kept[name] = before[name]
            excess += len(urlencode({name: kept[name]}))
        faults[name] = f"A link holds at most {LONGEST_LINK:,} bytes. Shorten it, or upload a large table as a file."
    return kept, faults
