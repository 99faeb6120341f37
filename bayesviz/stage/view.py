"""All that a page shows for one link, ready to send."""

from base64 import b64encode
from dataclasses import dataclass, replace
from typing import Any

from bayesviz.cache import remember
from bayesviz.errors import InputError
from bayesviz.lessons.controls import LAST_SEED
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import Place
from bayesviz.lessons.lesson import Answer, Frame, Lesson, Step
from bayesviz.lessons.quiz import problem, verdict
from bayesviz.lessons.settings import Settings, parse_query
from bayesviz.lessons.tabular import Tabular
from bayesviz.stage import own_data
from bayesviz.stage.markup import tables_html
from bayesviz.stage.packing import pack
from bayesviz.stage.turns import in_turn


@dataclass(frozen=True)
class View:
    stage: dict[str, Any]
    tables: str = ""
    working: tuple[Step, ...] = ()
    answer: Answer | None = None
    quiz: dict[str, str] | None = None


def encoded(frame: Frame) -> str:
    return b64encode(pack(frame)).decode()


@remember
def _examples(lesson: Lesson[Any, Any]) -> list[tuple[str, dict[str, str]]]:
    return [(label, lesson.settings.read(parse_query(link))[0].query) for label, link in lesson.examples.items()]


@remember
def _open_view(lesson: Lesson[Any, Any], settings: Settings) -> View:
    return in_turn(settings, lambda: _computed_view(lesson, settings))


def _computed_view(lesson: Lesson[Any, Any], settings: Settings) -> View:
    stage = {
        "lesson": lesson.slug,
        "title": lesson.question,
        "picture": lesson.picture,
        "frame": encoded(lesson.frame_at(settings)),
        "controls": settings.describe(),
        "actions": list(lesson.actions_at(settings).items()),
        "prompts": list(lesson.prompts_at(settings).items()),
        "examples": _examples(lesson),
        "file": own_data.describe(settings) if isinstance(settings, Tabular) and settings.takes_table() else None,
        "losses": own_data.losses(settings) if isinstance(settings, Tabular) else "",
    }
    try:
        scene = lesson.scene_at(settings)
    except InputError:  # the frame's headline says what is wrong
        return View(stage)
    quiz = {"setup": scene.setup, "given": tables_html(scene.given), "question": scene.answer.question}
    return View(stage, tables_html(scene.tables), tuple(scene.working), scene.answer, quiz)


@remember
def _sketch(lesson: Lesson[Any, Any], settings: Settings) -> str:
    return encoded(Frame("", lesson.sketch(lesson.compute(settings))))


@remember
def _ghost(lesson: Lesson[Any, Any], settings: Settings) -> str:
    return encoded(in_turn(settings, lambda: lesson.frame_at(settings)))


@remember
def _problem(lesson: Lesson[Any, Any], seed: int) -> dict[str, str]:
    return problem(lesson, seed).query | {"practice": str(seed)}


def _presented(stage: dict[str, Any], shown: list[str]) -> dict[str, Any]:
    controls = [each | {"rare": False} for each in stage["controls"] if each.get("lead") or each["name"] in shown]
    actions = stage["actions"] if "buttons" in shown else []
    file = stage["file"] if stage["file"] and stage["file"]["wanted"] and "preview" not in stage["file"] else None
    return {"controls": controls, "actions": actions, "prompts": [], "examples": [], "file": file}


def view(link: Link) -> View:
    lesson, settings, hall = link.lesson, link.settings, link.hall
    shown = _open_view(lesson, settings)
    kept = hall.without("predict", "guess", "practice", "answered").query  # what an example leaves as it is
    stage = shown.stage | {
        "values": link.query,
        "link": link.portable().text,
        "missing": link.missing(),
        "scope": f"{lesson.slug} {settings.upload.fingerprint if settings.upload else ''}",
        "place": f"Problem {hall.practice}" if hall.practice and lesson.exercise else "",
        "kept": kept,
        "reset": {},
        "pin": f"?{settings.link}",
        "practice": lesson.exercise and kept | _problem(lesson, hall.practice % LAST_SEED + 1),
        "notices": list(link.notices.values()),
        "refused": [name for name in link.notices if name in settings.controls],
    }
    if hall.present:
        stage |= _presented(stage, hall.show.split("."))
    if hall.asking and shown.quiz:
        # Nothing that holds the answer leaves the server.
        hidden: dict[str, Any] = {
            "frame": _sketch(lesson, settings),
            "controls": [],
            "actions": [],
            "prompts": [],
            "examples": [],
            "file": None,
            "picture": "What is given.",
        }
        return View(stage | hidden | {"quiz": shown.quiz})
    if hall.guess and shown.answer:
        stage["verdict"] = verdict(hall.guess, shown.answer)
    if link.pinned:
        stage["ghost"] = _ghost(lesson, link.pinned)
    return replace(shown, stage=stage)


def slide_view(place: Place) -> dict[str, Any]:
    """What a scene of a lecture adds to its lesson's view."""
    lesson, opening = place.opening()
    neighbours = {"previous": place.number - 1, "next": place.number + 1}
    return {
        "title": place.slide.title or lesson.question,
        "remark": place.slide.note,
        "place": f"{place.number} / {place.last}",
        "reset": opening,
        "turns": {way: place.address(n) for way, n in neighbours.items() if 1 <= n <= place.last},
    }


@remember
def cover(lesson: Lesson[Any, Any], settings: Settings) -> str:
    """One panel, for a card."""
    panels = in_turn(settings, lambda: lesson.frame_at(settings)).panels
    return encoded(Frame("", panels[lesson.cover :][:1] or panels[:1]))
