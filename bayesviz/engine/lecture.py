"""Defines lectures, and reads them from their JSON files.

A lecture is a list of slides. Each slide has a title, notes and usually the URL of a lesson. The pages and the saved
file call a slide a "scene". A lesson's story, which is its guided tour, is shown as a lecture too.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from bayesviz.cache import remember
from bayesviz.engine.course import Course
from bayesviz.engine.link import DEFAULT_LECTURE, MAX_NOTE_LENGTH, MAX_TITLE_LENGTH, Link
from bayesviz.engine.notes import escape_markdown
from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.settings import Uploads
from bayesviz.language.messages import StoredMessage, listed, plural, quoted, say, sentences

FORMAT, VERSION = "bayesviz lecture", 2
MAX_SLIDES = 200
MAX_FILE_BYTES = 10_000_000  # enough for MAX_SLIDES slides with every field at its maximum length
MAX_JSON_VALUES = 500_000  # Once parsed, 10 MB of tiny values would take 200 MB. A full lecture has about a thousand.
LIMITS: protocol.LectureLimits = {
    "title": MAX_TITLE_LENGTH,
    "note": MAX_NOTE_LENGTH,
    "speaker": 2_000,  # the speaker's notes, which the audience does not see
    "link": 10_000,  # more than a URL's query may have, because the same query can be written with more escapes
    "slides": MAX_SLIDES,
    "bytes": MAX_FILE_BYTES,
    "max_slides_message": say("A lecture holds at most {most} scenes.", most=MAX_SLIDES),
}
PACKAGE = Path(__file__).parents[1]  # Lectures inside the package are ours, so they have translations.
# In links, these name the visitor's own lecture and a lesson's story. Any other name is that of a built-in lecture.
OWN_LECTURE, STORY_LECTURE = "own", "story"
MAX_VERSION_1_NOTE_LENGTH = 2_000  # Such notes are plain text. Escaping for Markdown can double their length.
LECTURE_KEYS = ("format", "version", "title", "scenes")
SLIDE_KEYS = ("title", "note", "speaker", "link")


@dataclass(frozen=True)
class SlidePosition:
    """A slide and its position in a lecture, counting from 1. This is all that is needed to show the slide."""

    slide: protocol.Slide
    number: int
    slide_count: int
    lecture: str  # the lecture's name in links
    next_title: str = ""

    def query_for(self, number: int) -> dict[str, str] | None:
        """Return the query that opens a slide of the same lecture, or None if there is no such slide."""
        if not 1 <= number <= self.slide_count:
            return None
        if self.lecture == STORY_LECTURE:
            return {"step": str(number)}
        return {"slide": str(number)} | ({} if self.lecture == DEFAULT_LECTURE else {"lecture": self.lecture})

    def initial_link(self, course: Course) -> tuple[Lesson, dict[str, str]]:
        """Return the lesson and the URL query with which the slide opens, in presentation mode."""
        if not self.slide["link"]:
            raise InputError(say("Scene {number} is text alone, and has no picture.", number=self.number))
        lesson, query = course.parse_link(self.slide["link"])
        query = {name: text for name, text in query.items() if name not in ("lecture", "step", "title", "note")}
        return lesson, query | {"present": "1"} | (self.query_for(self.number) or {})


@dataclass(frozen=True)
class Lecture:
    course: Course
    title: str = ""
    slides: tuple[protocol.Slide, ...] = ()
    name: str = OWN_LECTURE

    def position(self, number: int) -> SlidePosition:
        if not 1 <= number <= len(self.slides):
            raise InputError(
                plural(
                    "This lecture has {n} scene, so there is no scene {number}.",
                    "This lecture has {n} scenes, so there is no scene {number}.",
                    len(self.slides),
                    number=number,
                )
            )
        next_title = self.slides[number]["title"] if number < len(self.slides) else ""
        return SlidePosition(self.slides[number - 1], number, len(self.slides), self.name, next_title)

    def links(self, uploads: Uploads) -> dict[int, Link]:
        """Return each slide's link by the slide's number. Slides that have only text are left out."""
        numbers = [number for number, slide in enumerate(self.slides, 1) if slide["link"]]
        return {number: Link.read(*self.position(number).initial_link(self.course), uploads) for number in numbers}

    def content(self) -> protocol.LectureFile:
        """Return the lecture in the form in which it is saved."""
        return {"format": FORMAT, "version": VERSION, "title": self.title, "scenes": list(self.slides)}

    @classmethod
    def read(cls, course: Course, file: bytes | str, name: str = OWN_LECTURE) -> Self:
        """Parse a saved lecture. Raises InputError, with a message for the user, if the file is not valid."""
        content = _parse_json(file)
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise InputError(say("The file is not a bayesviz lecture."))
        version, entries = content.get("version"), content.get("scenes")
        if isinstance(version, int) and version > VERSION:
            raise InputError(
                say(
                    "The lecture was saved by a newer bayesviz, in format {version}. Upgrade to open it.",
                    version=version,
                )
            )
        if version not in (1, VERSION) or not isinstance(entries, list):
            raise InputError(say("The lecture is damaged: its version or its list of scenes is missing."))
        if (count := len(entries)) > MAX_SLIDES:
            raise InputError(
                say(
                    "A lecture holds at most {most} scenes, and this one has {scenes:,}.", most=MAX_SLIDES, scenes=count
                )
            )
        _check_keys(content, LECTURE_KEYS, say("The lecture is damaged."))
        for number, entry in enumerate(entries, 1):
            _check_keys(entry, SLIDE_KEYS, say("Scene {number} is damaged.", number=number))
        slides = tuple(read_slide(course, entry, number, version) for number, entry in enumerate(entries, 1))
        return cls(course, _text_field(content, "title", LIMITS["title"]), slides, name)


def check_slides(links: Mapping[int, Link], check: Callable[[Link], None] = Link.check) -> None:
    """Check the link of each slide, and add the slide's number to the message of the first InputError."""
    for number, link in links.items():
        try:
            check(link)
        except InputError as error:
            raise InputError(say("Scene {number}: {fault}", number=number, fault=str(error))) from None


def _parse_json(file: bytes | str) -> Any:
    if len(file) > MAX_FILE_BYTES:
        raise InputError(say("The file is over 10 MB, too large to be a lecture."))
    data = file.encode() if isinstance(file, str) else file
    if data.count(b",") + data.count(b"[") + data.count(b"{") > MAX_JSON_VALUES:
        raise InputError(say("The file holds too many values to be a lecture."))
    try:
        return json.loads(file)
    except json.JSONDecodeError as error:
        raise InputError(
            say("The file is damaged, or is not a lecture: it stops making sense in line {line}.", line=error.lineno)
        ) from None
    except (ValueError, RecursionError):
        raise InputError(say("The file is damaged, or is not a lecture: it is not JSON text in UTF-8.")) from None


def read_slide(course: Course, entry: Any, number: int, version: int = VERSION) -> protocol.Slide:
    """Validate one slide. In version 1 of the format, every slide has a link, and its note is plain text."""
    try:
        link = _text_field(entry, "link", LIMITS["link"])
        if version == 1:
            note = escape_markdown(_text_field(entry, "note", MAX_VERSION_1_NOTE_LENGTH))
        else:
            note = _text_field(entry, "note", LIMITS["note"])
        if link or version == 1:
            course.parse_link(link)
        title = _text_field(entry, "title", LIMITS["title"])
        speaker = _text_field(entry, "speaker", LIMITS["speaker"])
        return {"title": title, "note": note, "speaker": speaker, "link": link}
    except InputError as error:
        raise type(error)(say("Scene {number} is damaged. {fault}", number=number, fault=str(error))) from None


def _check_keys(entry: Any, known: tuple[str, ...], heading: str) -> None:
    """Refuse unknown keys. Every key is optional, so the text under a misspelt key would otherwise vanish silently."""
    keys = listed(map(quoted, known))
    if not isinstance(entry, dict):
        raise InputError(sentences(heading, say("It must be a JSON object, with any of the keys {keys}.", keys=keys)))
    for key in entry:
        if key not in known:
            error = say("It has an unknown key, {key}. The keys are {keys}.", key=quoted(key), keys=keys)
            raise InputError(sentences(heading, error))


def _text_field(entry: dict[str, Any], name: str, max_length: int) -> str:
    text = entry.get(name, "")
    if not isinstance(text, str) or len(text) > max_length:
        raise InputError(
            say("Its {name} must be text of at most {most:,} characters.", name=quoted(name), most=max_length)
        )
    return text.encode(errors="replace").decode()  # JSON allows half of a surrogate pair, but UTF-8 does not.


@remember
def built_in_lecture(course: Course, name: str) -> Lecture:
    """Load one of the lectures that come with a course."""
    if not course.lectures:
        raise InputError(say("No lecture comes with this course."))
    if name not in course.lectures:
        raise InputError(
            say(
                "There is no lecture {name}. The lectures are {names}.",
                name=quoted(name),
                names=listed(course.lectures),
            )
        )
    lecture = Lecture.read(course, course.lectures[name].read_bytes(), name)
    if not course.lectures[name].is_relative_to(PACKAGE):
        return lecture
    return replace(lecture, title=StoredMessage(lecture.title), slides=tuple(map(_translatable, lecture.slides)))


def _translatable(slide: protocol.Slide) -> protocol.Slide:
    title, note, speaker = (StoredMessage(text) for text in (slide["title"], slide["note"], slide["speaker"]))
    return {**slide, "title": title, "note": note, "speaker": speaker}


def story_as_lecture(course: Course, lesson: Lesson) -> Lecture:
    """Return a lesson's story as a lecture with one slide for each step."""
    if not lesson.story:
        raise InputError(say("This lesson has no story."))
    slides = (
        protocol.Slide(title=step.title, note=step.text, speaker="", link=step.link(lesson.slug))
        for step in lesson.story
    )
    return Lecture(course, lesson.question, tuple(slides), STORY_LECTURE)
