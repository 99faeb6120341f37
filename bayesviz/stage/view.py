"""All that a page shows for one link, ready to send."""

from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bayesviz.cache import remember
from bayesviz.errors import InputError
from bayesviz.lessons.controls import LAST_SEED
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import Lecture
from bayesviz.lessons.lesson import Answer, Frame, Lesson, Step
from bayesviz.lessons.quiz import problem, verdict
from bayesviz.lessons.settings import Settings, parse_query
from bayesviz.stage.markup import tables_html
from bayesviz.stage.packing import pack
from bayesviz.stage.turns import turn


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
def _presets(lesson: Lesson[Any, Any]) -> dict[str, Any]:
    groups = {"prompts": lesson.prompts, "examples": lesson.examples}
    return {
        group: [(label, lesson.settings.read(parse_query(link))[0].query) for label, link in presets.items()]
        for group, presets in groups.items()
    }


@remember
def _open_view(lesson: Lesson[Any, Any], settings: Settings) -> View:
    with turn(settings):
        return _computed_view(lesson, settings)


def _computed_view(lesson: Lesson[Any, Any], settings: Settings) -> View:
    actions = []
    with suppress(InputError):
        actions = [(label, settings.but(**changes).query) for label, changes in lesson.actions(settings).items()]
    stage = {
        "lesson": lesson.slug,
        "title": lesson.question,
        "picture": lesson.picture,
        "frame": encoded(lesson.frame_at(settings)),
        "controls": settings.describe(),
        "actions": actions,
        **_presets(lesson),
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
    return encoded(lesson.frame_at(settings))


@remember
def _problem(lesson: Lesson[Any, Any], seed: int) -> dict[str, str]:
    return problem(lesson, seed).query | {"practice": str(seed)}


def _presented(stage: dict[str, Any], shown: list[str]) -> dict[str, Any]:
    controls = [each | {"rare": False} for each in stage["controls"] if each.get("lead") or each["name"] in shown]
    return {"controls": controls, "actions": stage["actions"] * ("buttons" in shown), "prompts": []}


def view(link: Link) -> View:
    lesson, settings, hall = link.lesson, link.settings, link.hall
    shown = _open_view(lesson, settings)
    kept = hall.without("predict", "guess", "practice").query  # what a preset leaves as it is
    stage = shown.stage | {
        "values": link.query,
        "scope": f"{lesson.slug} {settings.upload.fingerprint if settings.upload else ''}",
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
        hidden = {
            "frame": _sketch(lesson, settings),
            "controls": [],
            "actions": [],
            "prompts": [],
            "picture": "What is given.",
        }
        return View(stage | hidden | {"quiz": shown.quiz})
    if hall.guess and shown.answer:
        stage["verdict"] = verdict(hall.guess, shown.answer)
    if hall.pin:
        stage["ghost"] = _ghost(lesson, link.pinned())
    return replace(shown, stage=stage)


def slide_view(lecture: Lecture, number: int) -> dict[str, Any]:
    """What a scene of a lecture adds to its lesson's view."""
    slide, last = lecture.slides[number - 1], len(lecture.slides)
    neighbours = {"previous": number - 1, "next": number + 1}
    return {
        "title": slide.title or lecture.opening(number)[0].question,
        "remark": slide.note,
        "place": f"{number} / {last}",
        "reset": lecture.opening(number)[1],
        "turns": {way: lecture.opening(n)[1] for way, n in neighbours.items() if 1 <= n <= last},
    }
