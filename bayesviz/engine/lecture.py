"""A lecture: links in order, each with a title and notes, and the file that holds them."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlencode

from bayesviz.cache import remember
from bayesviz.data import reading
from bayesviz.engine.course import Course
from bayesviz.engine.link import FIRST_LECTURE, LONGEST_NOTE, LONGEST_TITLE, Link
from bayesviz.engine.notes import escaped
from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.settings import Uploads
from bayesviz.language.messages import Passage, listed, plural, quoted, say, sentences

FORMAT, VERSION = "bayesviz lecture", 2
MAX_SLIDES, MAX_BYTES = 200, 10_000_000  # the file has room for that many scenes, each with all its parts full
MAX_VALUES = 500_000  # Once parsed, 10 MB of tiny values would take 200 MB. A full lecture has about a thousand.
LIMITS: protocol.LectureLimits = {
    "title": LONGEST_TITLE,
    "note": LONGEST_NOTE,
    "speaker": 2_000,
    "link": 10_000,  # above the limit of a query, as the same query can be spelt with more escapes
    "scenes": MAX_SLIDES,
    "bytes": MAX_BYTES,
    "full": say("A lecture holds at most {most} scenes.", most=MAX_SLIDES),
}
PACKAGE = Path(__file__).parents[1]  # the lectures within it are ours, and so in the catalogues
OWN, STORY = "own", "story"  # in the place of a shipped lecture's name
LONGEST_PLAIN_NOTE = 2_000  # in version 1. Backslashes can double it, and LONGEST_NOTE has room for that.
LECTURE_KEYS = ("format", "version", "title", "scenes")
SCENE_KEYS = ("title", "note", "speaker", "link")


@dataclass(frozen=True)
class Place:
    """A scene as the `number`th of `last`, counting from 1. Giving it needs no more of its lecture."""

    slide: protocol.Slide
    number: int
    last: int
    lecture: str
    following: str = ""  # the title of the next scene

    def address(self, number: int) -> dict[str, str] | None:
        if not 1 <= number <= self.last:
            return None
        if self.lecture == STORY:
            return {"step": str(number)}
        return {"slide": str(number)} | ({} if self.lecture == FIRST_LECTURE else {"lecture": self.lecture})

    def opening(self, course: Course) -> tuple[Lesson, dict[str, str]]:
        """The lesson and the query with which the scene opens."""
        if not self.slide["link"]:
            raise InputError(say("Scene {number} is text alone, and has no picture.", number=self.number))
        lesson, query = course.parse_link(self.slide["link"])
        query = {name: text for name, text in query.items() if name not in ("lecture", "step", "title", "note")}
        return lesson, query | {"present": "1"} | (self.address(self.number) or {})


@dataclass(frozen=True)
class Lecture:
    course: Course
    title: str = ""
    slides: tuple[protocol.Slide, ...] = ()
    name: str = OWN

    def place(self, number: int) -> Place:
        if not 1 <= number <= len(self.slides):
            raise InputError(
                plural(
                    "This lecture has {n} scene, so there is no scene {number}.",
                    "This lecture has {n} scenes, so there is no scene {number}.",
                    len(self.slides),
                    number=number,
                )
            )
        following = self.slides[number]["title"] if number < len(self.slides) else ""
        return Place(self.slides[number - 1], number, len(self.slides), self.name, following)

    def links(self, uploads: Uploads) -> dict[int, Link]:
        """By the number of their scene. One of text alone has none."""
        pictured = [number for number, slide in enumerate(self.slides, 1) if slide["link"]]
        return {number: Link.read(*self.place(number).opening(self.course), uploads) for number in pictured}

    def content(self) -> protocol.LectureFile:
        return {"format": FORMAT, "version": VERSION, "title": self.title, "scenes": list(self.slides)}

    @classmethod
    def read(cls, course: Course, file: bytes | str, name: str = OWN) -> Self:
        if len(file) > MAX_BYTES:
            raise InputError(say("The file is over 10 MB, too large to be a lecture."))
        data = file.encode() if isinstance(file, str) else file
        if data.count(b",") + data.count(b"[") + data.count(b"{") > MAX_VALUES:
            raise InputError(say("The file holds too many values to be a lecture."))
        try:
            content = json.loads(file)
        except json.JSONDecodeError as error:
            raise InputError(
                say(
                    "The file is damaged, or is not a lecture: it stops making sense in line {line}.", line=error.lineno
                )
            ) from None
        except (ValueError, RecursionError):
            raise InputError(say("The file is damaged, or is not a lecture: it is not JSON text in UTF-8.")) from None
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise InputError(say("The file is not a bayesviz lecture."))
        version, scenes = content.get("version"), content.get("scenes")
        if isinstance(version, int) and version > VERSION:
            raise InputError(
                say(
                    "The lecture was saved by a newer bayesviz, in format {version}. Upgrade to open it.",
                    version=version,
                )
            )
        if version not in (1, VERSION) or not isinstance(scenes, list):
            raise InputError(say("The lecture is damaged: its version or its list of scenes is missing."))
        if len(scenes) > MAX_SLIDES:
            raise InputError(
                say(
                    "A lecture holds at most {most} scenes, and this one has {scenes:,}.",
                    most=MAX_SLIDES,
                    scenes=len(scenes),
                )
            )
        _check_keys(content, LECTURE_KEYS, say("The lecture is damaged."))
        for number, scene in enumerate(scenes, 1):
            _check_keys(scene, SCENE_KEYS, say("Scene {number} is damaged.", number=number))
        slides = tuple(read_slide(course, scene, number, version) for number, scene in enumerate(scenes, 1))
        return cls(course, _text(content, "title", LIMITS["title"]), slides, name)


def read_slide(course: Course, scene: Any, number: int, version: int = VERSION) -> protocol.Slide:
    """In version 1, every scene has a link, and its note is plain text."""
    try:
        link = _text(scene, "link", LIMITS["link"])
        if version == 1:
            note = escaped(_text(scene, "note", LONGEST_PLAIN_NOTE))
        else:
            note = _text(scene, "note", LIMITS["note"])
        if link or version == 1:
            course.parse_link(link)
        title, speaker = _text(scene, "title", LIMITS["title"]), _text(scene, "speaker", LIMITS["speaker"])
        return {"title": title, "note": note, "speaker": speaker, "link": link}
    except InputError as error:
        raise type(error)(say("Scene {number} is damaged. {fault}", number=number, fault=str(error))) from None


def _check_keys(entry: Any, known: tuple[str, ...], heading: str) -> None:
    """Every part may be left out, so what stands under a misspelt key would be dropped without a word."""
    keys = listed(map(quoted, known))
    if not isinstance(entry, dict):
        raise InputError(sentences(heading, say("It must be a JSON object, with any of the keys {keys}.", keys=keys)))
    for key in entry:
        if key not in known:
            fault = say("It has an unknown key, {key}. The keys are {keys}.", key=quoted(key), keys=keys)
            raise InputError(sentences(heading, fault))


def _text(entry: dict[str, Any], name: str, longest: int) -> str:
    text = entry.get(name, "")
    if not isinstance(text, str) or len(text) > longest:
        raise InputError(
            say("Its {name} must be text of at most {most:,} characters.", name=quoted(name), most=longest)
        )
    return text.encode(errors="replace").decode()


@remember
def shipped(course: Course, name: str) -> Lecture:
    """A lecture that comes with a course."""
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
    return replace(lecture, title=Passage(lecture.title), slides=tuple(map(_translatable, lecture.slides)))


def _translatable(slide: protocol.Slide) -> protocol.Slide:
    title, note, speaker = Passage(slide["title"]), Passage(slide["note"]), Passage(slide["speaker"])
    return {**slide, "title": title, "note": note, "speaker": speaker}


def story_of(course: Course, lesson: Lesson) -> Lecture:
    if not lesson.story:
        raise InputError(say("This lesson has no story."))
    slides = (
        protocol.Slide(title=step.title, note=step.text, speaker="", link=step.link(lesson.slug))
        for step in lesson.story
    )
    return Lecture(course, lesson.question, tuple(slides), STORY)


def _offered(lecture: Lecture) -> protocol.Shipped:
    return {
        "file": lecture.content(),
        "summary": plural("{n} scene, ready to give.", "{n} scenes, ready to give.", len(lecture.slides)),
        "start": urlencode(lecture.place(1).address(1) or {}),
    }


def editing(course: Course) -> protocol.Editing:
    return {
        "blank": Lecture(course).content(),
        "shipped": [_offered(shipped(course, name)) for name in course.lectures],
        "limits": LIMITS,
        "most_file_bytes": reading.MAX_BYTES,
    }
