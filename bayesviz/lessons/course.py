"""The lessons, in the order of the course."""

from typing import Any

from bayesviz.lessons import apples, boundaries, urns
from bayesviz.lessons.lesson import Lesson

PARTS: dict[str, list[Lesson[Any, Any]]] = {
    "Bayes’ rule": [urns.LESSON],
    "Learning as choosing a hypothesis": [apples.LESSON],
    "Classifiers": [boundaries.LESSON],
}
LESSONS = {lesson.slug: lesson for part in PARTS.values() for lesson in part}


def after(lesson: Lesson[Any, Any]) -> Lesson[Any, Any] | None:
    course = [*LESSONS.values(), None]
    return course[course.index(lesson) + 1]
