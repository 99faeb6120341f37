"""A scene or a whole lecture as one HTML file, with the stage and each lead slider's sweep inside."""

import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import Any

from bayesviz.errors import InputError
from bayesviz.exports.document import document, working_html
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import Lecture
from bayesviz.lessons.settings import Uploads
from bayesviz.progress import stepwise
from bayesviz.stage import assets
from bayesviz.stage.sweeps import frames_along
from bayesviz.stage.view import slide_view, view

SECONDS = 20  # for one sweep; a slider whose sweep is cut short gets fewer stops


def _scene(link: Link, extra: Mapping[str, Any]) -> tuple[dict[str, Any], str]:
    """What the stage needs, and the tables and working that stand below it."""
    link = replace(link, hall=link.hall.but(present=True).without("show", "guess"), notices={})
    shown = view(replace(link, hall=link.hall.without("predict", "practice")))
    extra = {**extra, "offline": True, "values": link.query, "practice": None}
    scene: dict[str, Any] = {"view": shown.stage | extra, "answer": shown.answer and shown.answer.text}
    if link.hall.asking and shown.quiz:
        scene["hidden"] = view(link).stage | extra
    scope = ""
    for lead in shown.stage["controls"]:
        scene["sweep"] = b64encode(frames_along(link.lesson, link.settings, lead["name"], SECONDS)).decode()
        scope = f"What follows is for “{lead['label']}” at {dict(lead['stops'])[lead['value']]}."
    below = f'<p class="scope">{escape(scope)}</p>{shown.tables}{working_html(shown.working)}'
    return scene, f"<article hidden>{below}<p>{escape(link.disclosure('this page'))}</p></article>"


def _file(title: str, scenes: list[tuple[dict[str, Any], str]]) -> str:
    plotly = "data:application/gzip;base64," + b64encode(assets.packed_plotly()).decode()
    stored = json.dumps({"scenes": [scene for scene, _ in scenes], "plotly": plotly}).replace("<", "\\u003c")
    return document(
        title,
        f'<main><div id="stage"></div>{"".join(article for _, article in scenes)}</main>\n'
        f'<script type="application/json" id="scenes">{stored}</script>\n<script '
        f'type="module">{assets.bundle("offline.js")}</script>',
    )


def check(link: Link, where: str = "") -> None:
    """An export is made in order to be relied on, so one with a part left out or left empty is refused."""
    if link.notices:
        raise InputError(where + " ".join(link.notices.values()))
    if link.missing():
        raise InputError(f"{where}It was made from a file, which is not here. Choose that file again.")
    if not (frame := link.lesson.frame_at(link.settings)).panels:
        raise InputError(where + frame.headline)


def to_html(link: Link) -> str:
    return _file(link.lesson.question, [_scene(link.portable(), {})])


def lecture_html(lecture: Lecture, uploads: Uploads) -> str:
    if not lecture.slides:
        raise InputError("A lecture needs at least one scene.")
    links = lecture.links(uploads)
    for number, link in links.items():
        check(link, f"Scene {number}: ")
    scenes = stepwise(links.items(), "Making the offline page")
    return _file(lecture.title, [_scene(link, slide_view(lecture.place(number))) for number, link in scenes])
