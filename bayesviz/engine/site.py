"""What surrounds a picture in the app: the home page, the lecture editor, and the ways from lesson to lesson."""

from bayesviz.engine.course import Course
from bayesviz.engine.lecture import editing
from bayesviz.engine.link import Presentation
from bayesviz.engine.page import cover
from bayesviz.engine.replies import LECTURE, setup
from bayesviz.engine.scenes import is_shared_text
from bayesviz.errors import LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.settings import parse_query
from bayesviz.language.languages import Language, own_names
from bayesviz.language.messages import say, translated

HOME = ""


def _entry(course: Course, lesson: Lesson) -> protocol.Entry:
    return {
        "slug": lesson.slug,
        "number": course.number_of(lesson),
        "name": lesson.name,
        "question": lesson.question,
        "steps": len(lesson.story),
    }


def contents(course: Course) -> protocol.Contents:
    parts = [(part, [_entry(course, course.lessons[slug]) for slug in slugs]) for part, slugs in course.parts.items()]
    return {"parts": parts}


def _cover(lesson: Lesson, language: Language) -> str | protocol.Failure:
    try:
        return cover(lesson, lesson.read(parse_query(lesson.opening))[0], language)
    except LessonError as error:
        return {"problem": str(error)}


def _home(course: Course, language: Language) -> protocol.Home:
    covers = {slug: _cover(lesson, language) for slug, lesson in course.lessons.items()}
    return {**contents(course), "title": course.title, "has_lectures": bool(course.lectures), "covers": covers}


def bare_site(language: Language, problem: str = "") -> protocol.Site:
    """A page with nothing but the `problem`."""
    return {
        "setup": setup(language),
        "languages": own_names(),
        "title": "bayesviz",
        "problem": translated(problem, language),
        "has_frontend": False,
    }


def site_at(course: Course, address: str, values: protocol.Query, language: Language) -> protocol.Site:
    """Only at the address of lectures do the `values` count: without a scene, it is the editor's."""
    site = bare_site(language)
    if address == HOME:
        title, site["home"] = course.title, _home(course, language)
    elif address == LECTURE:
        title, (presentation, faults) = say("Lecture"), Presentation.read(values)
        site["has_frontend"] = bool(presentation.slide or is_shared_text(values))
        if not site["has_frontend"]:
            site["editing"] = editing(course)
        if "slide" in faults:
            site["problem"] = say("The link names no scene. {fault}", fault=faults["slide"])
    else:
        lesson = course.parse_link(address)[0]
        title, following, site["has_frontend"] = lesson.name, course.after(lesson), True
        site["place"] = {
            "number": course.number_of(lesson),
            "last": len(course.lessons),
            "following": _entry(course, following) if following else None,
        }
    site["title"] = say("{title} · bayesviz", title=title)
    return translated(site, language)
