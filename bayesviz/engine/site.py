"""Builds the site, which is the app around a lesson's picture: the home page, the lecture editor and the navigation.

A page `shows_lesson` if it shows a lesson or a slide, unlike the home page and the lecture editor.
"""

from bayesviz.engine.course import Course
from bayesviz.engine.lecture import editor_setup
from bayesviz.engine.link import Presentation
from bayesviz.engine.page import cover
from bayesviz.engine.replies import frontend_setup
from bayesviz.engine.slides import is_text_slide_link
from bayesviz.engine.urls import HOME, LECTURE
from bayesviz.errors import LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.settings import parse_query
from bayesviz.language.languages import Language, native_names
from bayesviz.language.messages import say, translated


def _summary(course: Course, lesson: Lesson) -> protocol.LessonSummary:
    return {
        "slug": lesson.slug,
        "number": course.number_of(lesson),
        "name": lesson.name,
        "question": lesson.question,
        "steps": len(lesson.story),
    }


def contents(course: Course) -> protocol.Contents:
    """Return the course's table of contents."""
    parts = [(part, [_summary(course, course.lessons[slug]) for slug in slugs]) for part, slugs in course.parts.items()]
    return {"parts": parts}


def _cover(lesson: Lesson, language: Language) -> str | protocol.Failure:
    """Return the serialised picture for a lesson's card on the home page, or the reason why it cannot be drawn."""
    try:
        return cover(lesson, lesson.read(parse_query(lesson.opening))[0], language)
    except LessonError as error:
        return {"problem": str(error)}


def _home(course: Course, language: Language) -> protocol.Home:
    covers = {slug: _cover(lesson, language) for slug, lesson in course.lessons.items()}
    return {**contents(course), "title": course.title, "has_lectures": bool(course.lectures), "covers": covers}


def empty_site(language: Language, problem: str = "") -> protocol.Site:
    """Return a page that shows nothing except the `problem`, if there is one."""
    return {
        "setup": frontend_setup(language),
        "languages": native_names(),
        "title": "bayesviz",
        "problem": translated(problem, language),
        "shows_lesson": False,
    }


def site_at(course: Course, path: str, values: protocol.Query, language: Language) -> protocol.Site:
    """Describe the page at HOME, LECTURE or a lesson's slug. At LECTURE, `values` choose the editor or a slide."""
    site = empty_site(language)
    if path == HOME:
        title, site["home"] = course.title, _home(course, language)
    elif path == LECTURE:
        title = say("Lecture")
        presentation, errors = Presentation.read(values)
        site["shows_lesson"] = bool(presentation.slide or is_text_slide_link(values))
        if not site["shows_lesson"]:
            site["editor_setup"] = editor_setup(course)
        if "slide" in errors:
            site["problem"] = say("The link names no scene. {fault}", fault=errors["slide"])
    else:
        lesson = course.parse_link(path)[0]
        title = lesson.name
        next_lesson = course.next_lesson(lesson)
        site["shows_lesson"] = True
        site["course_position"] = {
            "number": course.number_of(lesson),
            "last": len(course.lessons),
            "next_lesson": _summary(course, next_lesson) if next_lesson else None,
        }
    site["title"] = say("{title} · bayesviz", title=title)
    return translated(site, language)
