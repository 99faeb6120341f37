"""The lessons, in the order of the course."""

from typing import Any

from bayesviz.errors import InputError, quoted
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
from bayesviz.lessons.settings import parse_query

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


def parse_link(link: str) -> tuple[Lesson[Any, Any], dict[str, str]]:
    """The lesson and the query of a whole address, or of a bare one such as urns?draws=rr."""
    path, _, query = link.strip().partition("#")[0].partition("?")
    slug = path.rstrip("/").rpartition("/")[2]
    if slug not in LESSONS:
        raise InputError(f"There is no lesson {quoted(slug)}. The lessons are {', '.join(LESSONS)}.")
    return LESSONS[slug], {name: text for name, text in parse_query(query).items() if not name.startswith("embed")}
