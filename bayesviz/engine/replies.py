"""From a request to its reply."""

import logging
from collections.abc import Callable
from functools import cache

from bayesviz.engine.course import AS_LEFT, Course
from bayesviz.engine.glossary import TERMS
from bayesviz.engine.lecture import OWN, Place, read_slide, shipped, story_of
from bayesviz.engine.link import Link, Presentation
from bayesviz.engine.page import page_of
from bayesviz.engine.scenes import is_shared_text, text_page
from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import assets, protocol
from bayesviz.kit.faults import lesson_errors
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.palette import SHAPES, TONES
from bayesviz.kit.settings import Uploads
from bayesviz.language.languages import ENGLISH, Language
from bayesviz.language.messages import say, translated

LECTURE = "lecture"  # the address at which a lecture is given
Work = Callable[[], protocol.Page]
Schedule = Callable[[Link, Work], protocol.Page]  # does the work when its turn comes; raises Unfinished until then


def opening(values: protocol.Query) -> protocol.Request:
    """The request of an address alone."""
    return {"values": values, "base": None}


def reply_to(
    course: Course,
    address: str,
    request: protocol.Request,
    uploads: Uploads | None = None,
    language: Language = ENGLISH,
    schedule: Schedule = lambda link, work: work(),
) -> protocol.Reply | protocol.Failure:
    """`address` is a lesson's slug, or LECTURE."""
    values = request["values"]
    try:
        place = _scene(course, request) if address == LECTURE else _step(course, course.parse_link(address)[0], values)
        if AS_LEFT in values and address != LECTURE:
            values = course.resumed(course.parse_link(address)[0], dict(request.get("places", [])))
        turned = place and request["base"] is None and values.keys() <= {"slide", "lecture", "step"}
        if address == LECTURE and not (place and place.slide["link"]):
            return {"page": text_page(values | {"present": "1"} if turned else values, language, place)}
        lesson, first = place.opening(course) if place else course.parse_link(address)
        if turned:
            values = first
        edits = request.get("grid_edits")  # with equal rows, these can leave every cell as it was
        before = None if request["base"] == values and not edits else request["base"]
        with lesson_errors():
            link = Link.read(lesson, values, uploads, before, edits)
            return {"page": schedule(link, lambda: page_of(course, link, language, place))}
    except InputError as error:
        return {"problem": translated(str(error), language)}
    except LessonError as error:
        logging.getLogger(__name__).exception("A lesson failed.")
        return {"problem": translated(str(error), language)}


def _step(course: Course, lesson: Lesson, values: protocol.Query) -> Place | None:
    """A step that the story lacks leaves the full page, with a notice."""
    step = Presentation.read(values)[0].step
    return story_of(course, lesson).place(step) if 1 <= step <= len(lesson.story) else None


def _scene(course: Course, request: protocol.Request) -> Place | None:
    if is_shared_text(request["values"]):
        return None
    presentation, slide = Presentation.read(request["values"])[0], request.get("slide")
    if presentation.lecture != OWN:
        return shipped(course, presentation.lecture).place(presentation.slide)
    if not slide:
        raise InputError(
            say(
                "This link is to scene {number} of a lecture of your own, and this browser has no such scene. Open the "
                "lecture’s file to go on.",
                number=presentation.slide,
            )
        )
    number = presentation.slide
    return Place(read_slide(course, slide, number), number, slide["last"], OWN, slide["following"])


@cache
def setup(language: Language) -> protocol.Setup:
    words = {} if language is ENGLISH else {message: language.wording((message,)) for message in assets.messages()}
    return {
        "tones": TONES,
        "shapes": list(SHAPES),
        "language": language.code,
        "marks": language.decimal_mark + language.group_mark,
        "words": words,
        "terms": translated(TERMS, language),
    }
