"""Drawing a class's problems from a lesson, so that they differ for as long as they can."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any
from urllib.parse import urlencode

from numpy.random import RandomState

from bayesviz.errors import InputError
from bayesviz.kit.faults import check_scene
from bayesviz.kit.lesson import Lesson, drawn_scene
from bayesviz.kit.scene import Scene
from bayesviz.kit.view import View
from bayesviz.language.messages import joined, quoted, say

PATIENCE = 300  # repeats in a row, after which an exercise counts as having no new problem left
STORY_TRIES = 15
NUMBERS = 10**9  # of problems: too many to find one's own by trying them in the app


@dataclass(frozen=True)
class Problem:
    exercise: str  # its slug,
    name: str  # and its name
    number: int
    link: str
    scene: Scene

    @classmethod
    def of(cls, lesson: Lesson, view: View[Any, Any], number: int) -> "Problem":
        settings = lesson.problem(view, number)
        check_scene(scene := drawn_scene(view, settings))
        link = f"{lesson.slug}?{urlencode(settings.query | {'practice': number})}"
        return cls(view.slug or lesson.slug, view.question, number, link, scene)

    @property
    def statement(self) -> str:
        """All that a student is told, to compare problems by."""
        return repr((self.scene.setup, self.scene.given, self.scene.answer.question))

    @property
    def story(self) -> str:
        """Its first sentence, without the numbers."""
        return re.sub(r"\d", "", self.scene.setup.partition(". ")[0].removesuffix("."))


def _chosen(lesson: Lesson, only: Collection[str]) -> list[View[Any, Any]]:
    views = {view.slug or lesson.slug: view for view in lesson.posing}
    if unknown := [slug for slug in only if slug not in views]:
        raise InputError(
            say("This lesson has no exercise {name}. It has {names}.", name=quoted(unknown[0]), names=joined(views))
        )
    # Tabs may share an exercise, which must not stand twice on a sheet.
    distinct: dict[tuple[str, ...], View[Any, Any]] = {}
    for view in (views[slug] for slug in only or views):
        distinct.setdefault(tuple(Problem.of(lesson, view, number).statement for number in (1, 2, 3)), view)
    return list(distinct.values())


def _in_a_new_story(problems: Iterator[Problem], sheet: Sequence[Problem]) -> Problem | None:
    """The first whose story is not yet on the sheet, if one comes soon. Or else any."""
    told, problem = {each.story for each in sheet}, None
    for problem in islice(problems, STORY_TRIES):
        if problem.story not in told:
            break
    return problem


def different_problems(
    lesson: Lesson,
    students: int,
    each: int,
    seed: int,
    only: Collection[str] = (),
    on_progress: Callable[[int], None] = lambda found: None,
) -> list[Problem]:
    """`each` for one student after another, or fewer if the lesson has no more. `only` names exercises to draw from.

    The exercises take turns, each until it has run out. `on_progress` is told how many problems there are so far.
    """
    rng, waiting = RandomState(seed), deque(_chosen(lesson, only))
    problems: list[Problem] = []
    seen: set[str] = set()
    while waiting and len(problems) < students * each:
        on_progress(len(problems))
        view = waiting.popleft()
        drawn = (Problem.of(lesson, view, int(rng.randint(1, NUMBERS))) for _ in range(PATIENCE))
        sheet = problems[len(problems) // each * each :]
        if problem := _in_a_new_story((new for new in drawn if new.statement not in seen), sheet):
            problems.append(problem)
            seen.add(problem.statement)
            waiting.append(view)
    return problems
