"""A lecture: links in order, each with a title and a note, and the file that holds them."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self

from bayesviz.errors import InputError
from bayesviz.lessons.course import parse_link
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lesson import Lesson
from bayesviz.lessons.settings import Uploads

FORMAT, VERSION = "bayesviz lecture", 1
MOST_SLIDES, MOST_BYTES = 200, 2_000_000
LONGEST = {"title": 120, "note": 500, "link": 8_000}
LIMITS = LONGEST | {"scenes": MOST_SLIDES, "bytes": MOST_BYTES}  # for the browser, which edits lectures


@dataclass(frozen=True)
class Slide:
    title: str
    note: str
    link: str

    @classmethod
    def read(cls, scene: Any, number: int) -> Self:
        slide = cls(*(_text(scene, name, f"Scene {number}") for name in LONGEST))
        try:
            parse_link(slide.link)
        except InputError as error:
            raise InputError(f"Scene {number} is damaged. {error}") from None
        return slide


@dataclass(frozen=True)
class Place:
    """A scene as the `number`th of `last`, counting from 1. Giving it needs no more of its lecture."""

    slide: Slide
    number: int
    last: int
    own: bool

    def address(self, number: int) -> dict[str, str]:
        return {"slide": str(number)} | ({"lecture": "own"} if self.own else {})

    def opening(self) -> tuple[Lesson[Any, Any], dict[str, str]]:
        """The lesson and the query with which the scene opens."""
        lesson, query = parse_link(self.slide.link)
        query.pop("lecture", None)
        return lesson, query | {"present": "1"} | self.address(self.number)


@dataclass(frozen=True)
class Lecture:
    title: str = "My lecture"
    slides: tuple[Slide, ...] = ()
    own: bool = True

    def __post_init__(self) -> None:
        if len(self.slides) > MOST_SLIDES:
            raise InputError(f"A lecture holds at most {MOST_SLIDES} scenes, and this one has {len(self.slides):,}.")

    def place(self, number: int) -> Place:
        if not 1 <= number <= len(self.slides):
            raise InputError(f"This lecture has {len(self.slides)} scenes, so there is no scene {number}.")
        return Place(self.slides[number - 1], number, len(self.slides), self.own)

    def links(self, uploads: Uploads) -> dict[int, Link]:
        """By the number of their scene."""
        return {n: Link.read(*self.place(n).opening(), uploads) for n in range(1, len(self.slides) + 1)}

    def content(self) -> dict[str, Any]:
        """What its file holds, as JSON."""
        return {"format": FORMAT, "version": VERSION, "title": self.title, "scenes": list(map(asdict, self.slides))}

    @classmethod
    def read(cls, file: bytes | str, own: bool = True) -> Self:
        if len(file) > MOST_BYTES:
            raise InputError("The file is over 2 MB, too large to be a lecture.")
        try:
            content = json.loads(file)
        except json.JSONDecodeError as error:
            raise InputError(
                f"The file is damaged, or is not a lecture: it stops making sense in line {error.lineno}."
            ) from None
        except (ValueError, RecursionError):
            raise InputError("The file is damaged, or is not a lecture: it is not JSON text in UTF-8.") from None
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise InputError("The file is not a bayesviz lecture.")
        version, scenes = content.get("version"), content.get("scenes")
        if isinstance(version, int) and version > VERSION:
            raise InputError(f"The lecture was saved by a newer bayesviz, in format {version}. Upgrade to open it.")
        if version != VERSION or not isinstance(scenes, list):
            raise InputError("The lecture is damaged: its version or its list of scenes is missing.")
        slides = tuple(Slide.read(scene, number) for number, scene in enumerate(scenes, 1))
        return cls(_text(content, "title", "The lecture"), slides, own)


def _text(entry: Any, name: str, where: str) -> str:
    text = entry.get(name, "") if isinstance(entry, dict) else None
    if not isinstance(text, str) or len(text) > LONGEST[name]:
        raise InputError(f"{where} is damaged: its {name} must be text of at most {LONGEST[name]:,} characters.")
    return text.encode(errors="replace").decode()


@cache
def shipped() -> Lecture:
    return Lecture.read((files("bayesviz.lessons") / "urns-to-overfitting.json").read_bytes(), own=False)
