"""Parses a link, such as "urns?draws=rr&present=1", into its lesson, the settings, and the options for presenting."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import urlencode

from bayesviz.data.options import ReadKeywords
from bayesviz.engine.upload_status import UploadStatus
from bayesviz.engine.urls import join_url
from bayesviz.errors import InputError
from bayesviz.kit.columns import with_guesses
from bayesviz.kit.controls import MAX_SEED, TYPED, Switch, Text
from bayesviz.kit.data_source import data_of, fingerprint_of
from bayesviz.kit.exercise import ExerciseSettings
from bayesviz.kit.frame import Frame
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.scene import Scene
from bayesviz.kit.settings import GridEdits, Query, Settings, Uploads, parse_query
from bayesviz.kit.sliders import Count
from bayesviz.kit.view import View
from bayesviz.language.messages import joined, listed, quoted, say, sentences

DEFAULT_LECTURE = "shipped"  # the first built-in lecture, which a link need not name
MAX_QUERY_BYTES = 7_800  # With the host and path in front, a URL stays under nginx's limit of 8,000 bytes.
MAX_TITLE_LENGTH, MAX_NOTE_LENGTH = 120, 4_000
# keys of the two notices that are not about one setting: an unknown name, and a game or edits that a change has reset
UNKNOWN_NAME, DROPPED_WORK = "", "dropped"


class Presentation(Settings):
    """The values of a link that say how a lesson is shown, such as presenter mode or a quiz. A “scene” is a slide."""

    present = Switch(say("Present"), False)
    # Each of the next three is a list with dots between its items.
    show = Text(say("Controls shown while presenting"), "", longest=400)
    panels = Text(say("Panels shown while presenting"), "")
    hide = Text(say("Parts of the picture left out while presenting"), "")
    title = Text(say("Title of the scene"), "", longest=MAX_TITLE_LENGTH)
    note = Text(say("Note of the scene"), "", longest=MAX_NOTE_LENGTH)
    predict = Switch(say("Hide the answer until there is a guess"), False)
    guess = Text(say("Your guess"), "")
    practice = Count(say("The number of a practice problem"), 0, (0, MAX_SEED))
    answered = Switch(say("The problem’s answer has been shown"), False)
    pin = Text(say("The pinned result"), "", longest=MAX_QUERY_BYTES)  # The value is "?" and a query.
    lecture = Text(say("Lecture"), DEFAULT_LECTURE, longest=40)  # "own" is the visitor's lecture.
    slide = Count(say("Scene of the lecture"), 0, (0, 1_000))
    step = Count(say("Step of the story"), 0, (0, 1_000))  # The story is the lesson's guided tour.

    @property
    def hides_answer(self) -> bool:
        """Whether the answer is hidden until the visitor makes a guess."""
        return bool(self.predict or self.practice) and not (self.guess or self.answered)


@dataclass(frozen=True)
class Link:
    """A parsed link.

    `notices` has a sentence for each value of the query that was not applied, by the value's name. `pinned` holds the
    settings of an earlier result that the visitor keeps in the picture for comparison.
    """

    lesson: Lesson
    settings: Settings
    presentation: Presentation
    notices: dict[str, str]
    pinned: Settings | None = None

    @classmethod
    def read(
        cls,
        lesson: Lesson,
        query: Query,
        uploads: Uploads | None = None,
        before: Query | None = None,
        grid_edits: GridEdits | None = None,
    ) -> Self:
        """Parse a query.

        `before` is the query before the visitor's latest change, and a bad value falls back to it. `grid_edits` says
        which rows and columns that change added to or removed from editable tables.
        """
        kept, too_long = _shorten_query(query, before or {})
        settings, errors = lesson.read(kept, uploads, before)
        presentation, presentation_errors = Presentation.read(kept, None, before)
        view = lesson.view_of(settings)
        if not presentation.present:
            presentation = presentation.without("title", "note")
        if presentation.step > len(lesson.story):
            presentation_errors["step"] = say("The story of this lesson has no such step.")
            presentation = presentation.without("step")
        requested = settings
        is_unsolved_problem = presentation.practice and view.exercise and not presentation.answered
        if before is not None:
            applied = {name: edit for name, edit in (grid_edits or {}).items() if name not in errors | too_long}
            with suppress(InputError):  # The earlier settings were invalid, so there is nothing to keep.
                settings = lesson.after_change(settings, lesson.read(before, uploads)[0], applied)
        elif is_unsolved_problem and settings.key == lesson.defaults(view).key:
            settings = lesson.problem(view, presentation.practice)  # The link gives only the problem's number.
        notices = {}
        if dropped := lesson.change_notice(settings, requested):
            notices[DROPPED_WORK] = dropped
        for name, error in (errors | presentation_errors | too_long).items():
            if owner := next((each for each in (settings, presentation) if name in each.controls), None):
                # The prefix TYPED only tells a visitor's text from an example's, so it is not shown.
                given = quoted(f"{name}={query[name]}" if before is None else query[name].removeprefix(TYPED))
                notices[name] = not_applied_notice(owner.label_of(name), given, error)
        if unknown := [quoted(name) for name in query if name not in settings.controls | presentation.controls]:
            notices[UNKNOWN_NAME] = say("This lesson has no setting called {names}.", names=listed(unknown))
        if "exercise" in query and lesson.exercises and not isinstance(settings, ExerciseSettings):
            notices[UNKNOWN_NAME] = say(
                "This lesson has no exercise {name}. It has {names}.",
                name=quoted(query["exercise"]),
                names=joined(lesson.exercises),
            )
        pinned = None
        if presentation.pin and not isinstance(settings, ExerciseSettings):
            pinned = lesson.read(parse_query(presentation.pin.removeprefix("?")), uploads)[0]
        return cls(lesson, settings, presentation, notices, pinned)

    @property
    def query(self) -> dict[str, str]:
        return self.settings.query | self.presentation.query

    @property
    def text(self) -> str:
        return join_url(self.lesson.slug, self.query)

    @property
    def all_settings(self) -> list[Settings]:
        """The current settings, and the pinned ones if there are any."""
        return [self.settings, self.pinned] if self.pinned else [self.settings]

    @property
    def view(self) -> View[Any, Any]:
        return self.lesson.view_of(self.settings)

    @property
    def introduction(self) -> str:
        """The text above the picture.

        It is left out in a quiz, which has its own, and for a presenter, who says it aloud. A word problem keeps it
        while presenting, since its answer means nothing without it.
        """
        is_presented = self.presentation.present and not isinstance(self.settings, ExerciseSettings)
        return "" if is_presented or self.presentation.hides_answer else self.view.problem_at(self.settings)

    def frame(self) -> Frame:
        """Return the picture and its headline."""
        return self.lesson.frame_at(self.settings)

    def scene(self) -> Scene:
        """Return the worked solution."""
        return self.lesson.scene_at(self.settings)

    def privacy_notice(self, output: str) -> str:
        """Say how much of the visitor's files is revealed by an `output` of this link, such as "an export"."""
        return sentences(*dict.fromkeys(UploadStatus(each).privacy_notice(output) for each in self.all_settings))

    def missing_files(self) -> list[str]:
        """Return the fingerprints (short hashes) of the files that the link needs and this visitor does not have."""
        return [file for each in self.all_settings if not each.upload and (file := fingerprint_of(each))]

    def check(self) -> None:
        """Raise InputError if a value was not applied or there is no picture, since an export must be reliable."""
        if self.notices:
            raise InputError(sentences(*self.notices.values()))
        if self.missing_files():
            raise InputError(say("It was made from a file, which is not here. Choose that file again."))
        if not (frame := self.frame()).is_worth_showing:
            raise InputError(sentences(frame.headline, *self.questions()[:1]))

    def questions(self) -> list[str]:
        """Return the questions on how to parse the uploaded file, each with what to add to the link to answer it."""

        def as_query(options: ReadKeywords) -> str:
            return f"&{urlencode(data_of(self.settings).file.query_for(options))}"

        return [each.with_options(as_query) for each in UploadStatus(self.settings).questions]

    def with_guesses(self) -> Self:
        """Write the columns that were guessed for a file into the link and its pinned settings, if there is room."""
        settings = with_guesses(self.settings)
        pinned = self.pinned
        presentation = self.presentation
        if pinned and pinned.upload:
            pinned = with_guesses(pinned)
            presentation = presentation.with_values(pin=f"?{pinned.link}")
        if settings is self.settings and pinned is self.pinned:
            return self
        link = replace(self, settings=settings, pinned=pinned, presentation=presentation)
        return link if len(urlencode(link.query, errors="replace")) <= MAX_QUERY_BYTES else self

    def for_sharing(self) -> Self:
        """Return the link without its slide's number, title and note, and without this visitor's guess."""
        return replace(self, presentation=self.presentation.without("lecture", "slide", "title", "note", "guess"))


def raise_first_error(settings: Settings, errors: dict[str, str]) -> None:
    """Raise InputError if `Settings.read` has returned any errors."""
    for name, error in errors.items():
        raise InputError(say("{label}: {fault}", label=settings.label_of(name), fault=error))


def not_applied_notice(label: str, text: str, error: str) -> str:
    return say("{label}: {text} was not applied. {fault}", label=label, text=text, fault=error)


def _shorten_query(query: Query, before: Query) -> tuple[dict[str, str], dict[str, str]]:
    """Drop the longest new values until the link fits. Return the query and a message for each dropped value."""
    kept = dict(query)
    errors: dict[str, str] = {}
    excess = len(urlencode(kept, errors="replace")) - MAX_QUERY_BYTES
    longest_first = sorted(query, key=lambda name: -len(name + query[name]))
    for name in sorted(longest_first, key=lambda name: query[name] == before.get(name)):  # Unchanged values go last.
        if excess <= 0:
            break
        excess -= len(urlencode({name: kept.pop(name)}, errors="replace"))
        if name in before and before[name] != query[name]:
            kept[name] = before[name]
            excess += len(urlencode({name: kept[name]}))
        errors[name] = say(
            "A link holds at most {most:,} bytes. Shorten it, or upload a large table as a file.", most=MAX_QUERY_BYTES
        )
    return kept, errors
