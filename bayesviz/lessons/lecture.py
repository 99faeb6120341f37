"""A lecture: links in order, each with a title and a note, and the file that holds them."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self

from bayesviz.data.upload import Upload
from bayesviz.errors import InputError
from bayesviz.lessons.course import parse_link
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lesson import Lesson

FORMAT, VERSION = "bayesviz lecture", 1
MOST_SLIDES, MOST_BYTES = 200, 2_000_000
LONGEST = {"title": 120, "note": 500, "link": 8_000}


@dataclass(frozen=True)
class Slide:
    title: str
    note: str
    link: str


@dataclass(frozen=True)
class Lecture:
    title: str = "My lecture"
    slides: tuple[Slide, ...] = ()
    own: bool = True

    def __post_init__(self) -> None:
        if len(self.slides) > MOST_SLIDES:
            raise InputError(f"A lecture holds at most {MOST_SLIDES} scenes, and this would have {len(self.slides):,}.")

    def opening(self, number: int) -> tuple[Lesson[Any, Any], dict[str, str]]:
        """The lesson and the query with which a scene opens. Scenes count from 1."""
        if not 1 <= number <= len(self.slides):
            raise InputError(f"This lecture has {len(self.slides)} scenes, so there is no scene {number}.")
        lesson, query = parse_link(self.slides[number - 1].link)
        query.pop("lecture", None)
        return lesson, query | {"present": "1", "slide": str(number)} | ({"lecture": "own"} if self.own else {})

    def link(self, number: int, uploads: Mapping[str, Upload]) -> Link:
        lesson, query = self.opening(number)
        return Link.read(lesson, query, uploads.get(query.get("file", "")))

    def write(self) -> str:
        content = {"format": FORMAT, "version": VERSION, "title": self.title, "scenes": list(map(asdict, self.slides))}
        return json.dumps(content, ensure_ascii=False, indent=2) + "\n"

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
        return cls(
            _text(content, "title", "The lecture"), tuple(_slide(scene, n) for n, scene in enumerate(scenes, 1)), own
        )


def _text(entry: Any, name: str, where: str) -> str:
    text = entry.get(name, "") if isinstance(entry, dict) else None
    if not isinstance(text, str) or len(text) > LONGEST[name]:
        raise InputError(f"{where} is damaged: its {name} must be text of at most {LONGEST[name]:,} characters.")
    return text.encode(errors="replace").decode()


def _slide(scene: Any, number: int) -> Slide:
    slide = Slide(*(_text(scene, name, f"Scene {number}") for name in LONGEST))
    try:
        parse_link(slide.link)
    except InputError as error:
        raise InputError(f"Scene {number} is damaged. {error}") from None
    return slide


@cache
def shipped() -> Lecture:
    return Lecture.read((files("bayesviz.lessons") / "urns-to-overfitting.json").read_bytes(), own=False)
