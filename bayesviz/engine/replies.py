"""The engine's entry point: `reply_to` turns the browser's request into the page to show."""

import logging
from collections.abc import Callable

from bayesviz.engine.course import RESUME_PARAMETER, Course
from bayesviz.engine.lecture import OWN_LECTURE, SlidePosition, built_in_lecture, read_slide, story_as_lecture
from bayesviz.engine.link import Link, Presentation
from bayesviz.engine.page import build_page, text_page
from bayesviz.engine.slides import is_text_slide_link
from bayesviz.engine.urls import LECTURE
from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.author_errors import lesson_errors
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.settings import Uploads
from bayesviz.language.languages import ENGLISH, Language
from bayesviz.language.messages import say, translated

BuildPage = Callable[[], protocol.Page]
# The caller passes one of these to decide when a page is computed. It may raise Unfinished until the page is ready.
Schedule = Callable[[Link, BuildPage], protocol.Page]


def reply_to(
    course: Course,
    path: str,
    request: protocol.Request,
    uploads: Uploads | None = None,
    language: Language = ENGLISH,
    schedule: Schedule = lambda link, build: build(),
) -> protocol.Reply | protocol.Failure:
    """Return the page for a request, or the reason why there is none. `path` is a lesson's slug, or LECTURE."""
    try:
        values = request["values"]  # the URL's query
        if path == LECTURE:
            position = _lecture_slide(course, request)
        else:
            lesson = course.parse_link(path)[0]
            position = _story_step(course, lesson, values)
            if RESUME_PARAMETER in values:  # Reopen the lesson as the visitor left it.
                values = course.resume_query(lesson, dict(request.get("visited_lessons", [])))
        before, edits = request["base"], request.get("grid_edits")  # the query before the change, and edits of tables
        # A link that only names a slide or a step opens it with the settings that were saved for it.
        opens_slide = position and before is None and values.keys() <= {"slide", "lecture", "step"}
        if path == LECTURE and not (position and position.slide["link"]):  # There is no lesson to show.
            return {"page": text_page(values | {"present": "1"} if opens_slide else values, language, position)}
        if position:
            lesson, saved_values = position.initial_link(course)
            values = saved_values if opens_slide else values
        if before == values and not edits:  # An edit, such as swapping two equal rows, may leave the values the same.
            before = None
        with lesson_errors():
            link = Link.read(lesson, values, uploads, before, edits)
            return {"page": schedule(link, lambda: build_page(course, link, language, position))}
    except (InputError, LessonError) as error:
        if isinstance(error, LessonError):
            logging.getLogger(__name__).exception("A lesson failed.")
        return {"problem": translated(str(error), language)}


def _story_step(course: Course, lesson: Lesson, values: protocol.Query) -> SlidePosition | None:
    """Return the step of the lesson's guided tour that the values name, or None if there is none."""
    step = Presentation.read(values)[0].step
    return story_as_lecture(course, lesson).position(step) if 1 <= step <= len(lesson.story) else None


def _lecture_slide(course: Course, request: protocol.Request) -> SlidePosition | None:
    if is_text_slide_link(request["values"]):
        return None
    presentation = Presentation.read(request["values"])[0]
    number = presentation.slide
    if presentation.lecture != OWN_LECTURE:
        return built_in_lecture(course, presentation.lecture).position(number)
    if not (slide := request.get("slide")):  # Only the browser has the visitor's own lecture.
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
