"""The lessons, in the order of the course."""

from collections.abc import Mapping
from typing import Any

from bayesviz.errors import InputError
from bayesviz.language.messages import quoted
from bayesviz.lessons import (
    apples,
    base_rates,
    boundaries,
    dependence,
    estimation,
    naive_bayes,
    overfitting,
    sampling,
    text,
    urns,
    voting,
)
from bayesviz.lessons.lesson import Lesson
from bayesviz.lessons.settings import Query, parse_query

PARTS: dict[str, list[Lesson[Any, Any]]] = {
    "Bayes’ rule": [urns.LESSON, base_rates.LESSON, estimation.LESSON],
    "Learning as choosing a hypothesis": [apples.LESSON, voting.LESSON, sampling.LESSON],
    "Classifiers": [boundaries.LESSON, overfitting.LESSON],
    "Naive Bayes": [naive_bayes.LESSON, text.LESSON, dependence.LESSON],
}
LESSONS = {lesson.slug: lesson for part in PARTS.values() for lesson in part}


def after(lesson: Lesson[Any, Any]) -> Lesson[Any, Any] | None:
    course = [*LESSONS.values(), None]
    return course[course.index(lesson) + 1]


def resumed(lesson: Lesson[Any, Any], places: Mapping[str, Query]) -> dict[str, str]:
    """The query at which a visitor left a lesson, with what it shares taken from the lesson where they last had that.

    `places` has the query of each lesson visited, the latest last.
    """
    query = dict(places.get(lesson.slug, {}))
    sharing = [slug for slug in places if LESSONS[slug].shares is lesson.shares]
    if not lesson.shares or not sharing or sharing[-1] == lesson.slug:
        return query
    shared, latest = lesson.shares.controls, places[sharing[-1]]
    changed = [name for name in shared if query.get(name) != latest.get(name)]
    stale = {other for name in changed for other in lesson.settings.controls[name].resets}
    own = {name: text for name, text in query.items() if name not in shared and name not in stale}
    return own | {name: text for name, text in latest.items() if name in shared}


def parse_link(link: str) -> tuple[Lesson[Any, Any], dict[str, str]]:
    """The lesson and the query of a whole address, or of a bare one such as urns?draws=rr."""
    path, _, query = link.strip().partition("#")[0].partition("?")
    slug = path.rstrip("/").rpartition("/")[2]
    if slug not in LESSONS:
        raise InputError(f"There is no lesson {quoted(slug)}. The lessons are {', '.join(LESSONS)}.")
    return LESSONS[slug], {name: text for name, text in parse_query(query).items() if not name.startswith("embed")}
