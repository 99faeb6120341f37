"""The engine's entry point: `reply_to` turns the browser's request into the page to show."""

import logging
from collections.abc import Callable
from functools import cache

from bayesviz.data.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from bayesviz.engine.course import AS_LEFT, Course
from bayesviz.engine.glossary import TERMS
from bayesviz.engine.lecture import OWN_LECTURE, SlidePosition, built_in_lecture, read_slide, story_as_lecture
from bayesviz.engine.link import Link, Presentation
from bayesviz.engine.page import page_of, text_page
from bayesviz.engine.slides import is_text_slide_link
from bayesviz.engine.urls import LECTURE
from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import assets, protocol
from bayesviz.kit.faults import lesson_errors
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.palette import SHAPES, TONES
from bayesviz.kit.settings import Uploads
from bayesviz.language.grammar import NUMBER_GRAMMAR
from bayesviz.language.languages import ENGLISH, Language
from bayesviz.language.messages import say, translated

BuildPage = Callable[[], protocol.Page]
# A host passes one of these to decide when a page is computed. It may raise Unfinished until the page is ready.
Schedule = Callable[[Link, BuildPage], protocol.Page]


def reply_to(
    course: Course,
    path: str,
    request: protocol.Request,
    uploads: Uploads | None = None,
    language: Language = ENGLISH,
    schedule: Schedule = lambda link, build_page: build_page(),
) -> protocol.Reply | protocol.Failure:
    """Return the page for a request, or the reason why there is none. `path` is a lesson's slug, or LECTURE."""
    values = request["values"]
    try:
        if path == LECTURE:
            position = _lecture_slide(course, request)
        else:
            lesson = course.parse_link(path)[0]
            position = _story_step(course, lesson, values)
            if AS_LEFT in values:
                values = course.resume_query(lesson, dict(request.get("visited_lessons", [])))
        # A link that only names a slide or a step opens it with the settings that were saved for it.
        opens_slide = position and request["base"] is None and values.keys() <= {"slide", "lecture", "step"}
        if path == LECTURE and not (position and position.slide["link"]):
            return {"page": text_page(values | {"present": "1"} if opens_slide else values, language, position)}
        lesson, opening_query = position.initial_link(course) if position else course.parse_link(path)
        if opens_slide:
            values = opening_query
        # `base` is the query before the visitor's change. If it equals `values`, nothing has changed, unless a table
        # (a grid) was edited. Swapping two identical rows, for example, leaves all the values as they were.
        edits = request.get("grid_edits")
        before = None if request["base"] == values and not edits else request["base"]
        with lesson_errors():
            link = Link.read(lesson, values, uploads, before, edits)
            return {"page": schedule(link, lambda: page_of(course, link, language, position))}
    except (InputError, LessonError) as error:
        if isinstance(error, LessonError):
            logging.getLogger(__name__).exception("A lesson failed.")
        return {"problem": translated(str(error), language)}


def _story_step(course: Course, lesson: Lesson, values: protocol.Query) -> SlidePosition | None:
    """Return the step of the lesson's story (its guided tour) that the values name, or None if there is none."""
    step = Presentation.read(values)[0].step
    return story_as_lecture(course, lesson).position(step) if 1 <= step <= len(lesson.story) else None


def _lecture_slide(course: Course, request: protocol.Request) -> SlidePosition | None:
    if is_text_slide_link(request["values"]):
        return None
    presentation = Presentation.read(request["values"])[0]
    slide = request.get("slide")
    number = presentation.slide
    if presentation.lecture != OWN_LECTURE:
        return built_in_lecture(course, presentation.lecture).position(number)
    if not slide:
        raise InputError(
            say(
                "This link is to scene {number} of a lecture of your own, and this browser has no such scene. Open the "
                "lecture’s file to go on.",
                number=number,
            )
        )
    return SlidePosition(
        read_slide(course, slide, number), number, slide["slide_count"], OWN_LECTURE, slide["next_title"]
    )


@cache
def frontend_setup(language: Language) -> protocol.Setup:
    """Return what the browser code needs before it can show any page: colours, number formats and translations."""
    messages = [] if language is ENGLISH else assets.messages()
    file_limits = say(
        "Up to {size} MB, {rows:,} rows and {columns} columns. Only you see it. You can also drop it on the picture.",
        size=MAX_BYTES // 2**20,
        rows=MAX_ROWS,
        columns=MAX_COLUMNS,
    )
    return {
        "tones": TONES,
        "shapes": list(SHAPES),
        "number_grammar": NUMBER_GRAMMAR,
        "file_limits": translated(file_limits, language),
        "language": language.code,
        "number_separators": language.decimal_mark + language.group_mark,
        "translations": {message: language.wording((message,)) for message in messages},
        "glossary": translated(TERMS, language),
    }
