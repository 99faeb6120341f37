"""A scene or a lecture as one HTML file, which holds the frontend and the engine's replies along each lead slider."""

import json
import zlib
from base64 import b64encode
from dataclasses import replace

from bayesviz.engine.course import Course
from bayesviz.engine.lecture import Lecture, Place
from bayesviz.engine.link import Link
from bayesviz.engine.markup import html
from bayesviz.engine.packing import pack
from bayesviz.engine.page import explanation, page_of, scene_if_any
from bayesviz.engine.replies import setup
from bayesviz.engine.scenes import text_page
from bayesviz.engine.sweeps import frames_along, stops_along
from bayesviz.errors import InputError
from bayesviz.frontend import assets, protocol
from bayesviz.hosts.sweeper import paced
from bayesviz.kit.settings import Settings, Uploads
from bayesviz.language.languages import ENGLISH, Language
from bayesviz.language.messages import say
from bayesviz.progress import with_progress

SECONDS = 20  # for one slider's frames, and again for its tables; what is not ready by then is left out
SCRIPT_URL = "data:text/javascript;base64,"


def _base64(content: bytes) -> str:
    return b64encode(content).decode()


def _scene(course: Course, link: Link, language: Language, place: Place | None = None) -> protocol.OfflineSlide:
    link = link.with_guesses()
    presentation = link.presentation.with_values(present=True).without("guess")
    link = replace(link, presentation=presentation, notices={})
    page = page_of(course, replace(link, presentation=presentation.with_values(answered=True)), language, place)
    hidden = page_of(course, link, language, place) if presentation.asking else None

    def explained(settings: Settings) -> str:
        if presentation.step:
            return ""  # it would give the story away
        return explanation(link.view, scene_if_any(link.lesson, settings), language, link.disclosure(say("this page")))

    page["values"], page["html"] = link.query, explained(link.settings)
    page["controls"], page["actions"] = [each for each in page["controls"] if each["lead"]], []
    page["editable"] = [lead["name"] for lead in page["controls"]]
    challenge = link.lesson.story[presentation.step - 1].challenge if presentation.step else None
    sweep, tables, met = b"", b"", []
    for lead in page["controls"]:
        sweep = pack(paced(frames_along(link.lesson, link.settings, lead["name"]), SECONDS), language)
        stops = list(stops_along(link.settings, lead["name"]))
        tables = zlib.compress(json.dumps({stop: explained(there) for stop, there in paced(stops, SECONDS)}).encode())
        met = [stop for stop, there in stops if challenge and link.lesson.meets(challenge, there)]
    return {"page": page, "hidden": hidden, "sweep": _base64(sweep), "html": _base64(tables), "met": met}


def _text_scene(place: Place, language: Language) -> protocol.OfflineSlide:
    return {"page": text_page({"present": "1"}, language, place), "hidden": None, "sweep": "", "html": "", "met": []}


def _file(title: str, scenes: list[protocol.OfflineSlide], language: Language) -> str:
    stored: protocol.Stored = {"setup": setup(language), "scenes": scenes, "plotly": _base64(assets.packed_plotly())}
    modules = {path: SCRIPT_URL + _base64(source.encode()) for path, source in assets.bare_modules().items()}
    return html("offline.html", language, title=title, style=assets.page_style(), stored=stored, modules=modules)


def scene_html(course: Course, link: Link, language: Language) -> str:
    alone = replace(link, presentation=link.presentation.without("lecture", "slide", "step"))
    return _file(link.presentation.title or link.view.question, [_scene(course, alone, language)], language)


def lecture_html(lecture: Lecture, uploads: Uploads, language: Language = ENGLISH, speaker_notes: bool = False) -> str:
    """The file may go to students, so it holds the speaker's notes only on request."""
    if not lecture.slides:
        raise InputError(say("A lecture needs at least one scene."))
    links = lecture.links(uploads)
    for number, link in links.items():
        try:
            link.check()
        except InputError as error:
            raise InputError(say("Scene {number}: {fault}", number=number, fault=str(error))) from None
    scenes = []
    for number in with_progress(range(1, len(lecture.slides) + 1), say("Making the offline page")):
        place, shown = lecture.place(number), links.get(number)
        scenes.append(_scene(lecture.course, shown, language, place) if shown else _text_scene(place, language))
    if not speaker_notes:
        for scene in scenes:
            for page in filter(None, (scene["page"], scene["hidden"])):
                page["speaker_notes"] = None
    return _file(lecture.title, scenes, language)
