"""A scene or a whole lecture as one HTML file, with the stage and each lead slider's sweep inside."""

import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import Any

from bayesviz.data.upload import Upload
from bayesviz.exact import both
from bayesviz.exports.document import document, working_html
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import Lecture
from bayesviz.stage import assets
from bayesviz.stage.sweeps import frames_along
from bayesviz.stage.view import slide_view, view

SECONDS = 20  # for one sweep; a slider whose sweep is cut short gets fewer stops


def _scene(link: Link, extra: Mapping[str, Any]) -> tuple[dict[str, Any], str]:
    """What the stage needs, and the tables and working that stand below it."""
    link = replace(link, hall=link.hall.but(present=True).without("show", "guess"), notices={})
    shown = view(replace(link, hall=link.hall.without("predict", "practice")))
    extra = {**extra, "offline": True, "values": link.query, "practice": None}
    scene: dict[str, Any] = {"view": shown.stage | extra, "answer": shown.answer and both(shown.answer.value)}
    if link.hall.asking and shown.quiz:
        scene["hidden"] = view(link).stage | extra
    scope = ""
    for lead in shown.stage["controls"]:
        scene["sweep"] = b64encode(frames_along(link.lesson, link.settings, lead["name"], SECONDS)).decode()
        scope = f"What follows is for “{lead['label']}” at {dict(lead['stops'])[lead['value']]}."
    return (
        scene,
        f'<article hidden><p class="scope">{escape(scope)}</p>{shown.tables}{working_html(shown.working)}</article>',
    )


def _file(title: str, scenes: list[tuple[dict[str, Any], str]]) -> str:
    plotly = "data:application/gzip;base64," + b64encode(assets.packed_plotly()).decode()
    stored = json.dumps({"scenes": [scene for scene, _ in scenes], "plotly": plotly}).replace("<", "\\u003c")
    return document(
        title,
        f'<main><div id="stage"></div>{"".join(article for _, article in scenes)}</main>\n'
        f'<script type="application/json" id="scenes">{stored}</script>\n<script '
        f'type="module">{assets.bundle("offline.js")}</script>',
    )


def to_html(link: Link) -> str:
    return _file(link.lesson.question, [_scene(link.portable(), {})])


def lecture_html(lecture: Lecture, uploads: Mapping[str, Upload]) -> str:
    numbers = range(1, len(lecture.slides) + 1)
    return _file(lecture.title, [_scene(lecture.link(n, uploads), slide_view(lecture, n)) for n in numbers])
