"""The lessons, in the order of the course."""

from typing import Any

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
