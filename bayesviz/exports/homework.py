"""Draws random homework problems from a lesson's exercises, so that no two students get the same problem.

A sheet is one student's problems. An exercise is a `View`, the class that also describes a lesson's tabs.
"""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from numpy.random import RandomState

from bayesviz.engine.urls import join_url
from bayesviz.errors import InputError
from bayesviz.kit.lesson import Lesson, cached_scene
from bayesviz.kit.output_checks import check_scene
from bayesviz.kit.scene import Scene
from bayesviz.kit.view import View
from bayesviz.language.messages import joined, quoted, say

MAX_REPEATS = 300  # After this many duplicates in a row, an exercise counts as having no new problems left.
MAX_SCENARIO_TRIES = 15  # This many problems are tried in search of a scenario that is new to the sheet.
MAX_PROBLEM_NUMBER = 10**9  # This is too many seeds for students to find their problem's solution by trying them.


@dataclass(frozen=True)
class Problem:
    exercise: str  # the exercise's name in URLs
    title: str  # the exercise's name, as students see it
    number: int  # the seed of the problem's random values
    link: str
    solution: Scene  # the problem's statement and its worked solution

    @classmethod
    def of(cls, lesson: Lesson, view: View[Any, Any], number: int) -> "Problem":
        settings = lesson.problem(view, number)
        check_scene(solution := cached_scene(view, settings))
        link = join_url(lesson.slug, settings.query | {"practice": str(number)})
        return cls(view.slug or lesson.slug, view.question, number, link, solution)

    @property
    def statement(self) -> str:
        """Everything that a student is given. Two problems with the same statement are duplicates."""
        return repr((self.solution.setup, self.solution.given, self.solution.answer.question))

    @property
    def scenario(self) -> str:
        """The first sentence without its numbers, which identifies the situation that a word problem describes."""
        return re.sub(r"\d", "", self.solution.setup.partition(". ")[0].removesuffix("."))


def _select_exercises(lesson: Lesson, only: Collection[str]) -> list[View[Any, Any]]:
    views = {view.slug or lesson.slug: view for view in lesson.practice_views}
    if unknown := [slug for slug in only if slug not in views]:
        raise InputError(
            say("This lesson has no exercise {name}. It has {names}.", name=quoted(unknown[0]), names=joined(views))
        )
    # Two views may offer the same exercise, which must not appear twice on a sheet. A few samples reveal that.
    distinct: dict[tuple[str, ...], View[Any, Any]] = {}
    for view in (views[slug] for slug in only or views):
        distinct.setdefault(tuple(Problem.of(lesson, view, number).statement for number in (1, 2, 3)), view)
    return list(distinct.values())


def _prefer_new_scenario(problems: Iterator[Problem], sheet: Sequence[Problem]) -> Problem | None:
    """Return the first problem whose scenario is not on the sheet yet. After a few tries, settle for any problem."""
    used, problem = {other.scenario for other in sheet}, None
    for problem in islice(problems, MAX_SCENARIO_TRIES):
        if problem.scenario not in used:
            break
    return problem


def distinct_problems(
    lesson: Lesson,
    students: int,
    per_student: int,
    seed: int,
    only: Collection[str] = (),
    on_progress: Callable[[int], None] = lambda found: None,
) -> list[Problem]:
    """Return `per_student` problems for one student after another, or fewer if the lesson runs out.

    The exercises take turns until they have no new problems left. `only` names the exercises to use, and `on_progress`
    is called with the number of problems found so far.
    """
    rng = RandomState(seed)
    queue = deque(_select_exercises(lesson, only))
    problems: list[Problem] = []
    seen: set[str] = set()
    while queue and len(problems) < students * per_student:
        on_progress(len(problems))
        view = queue.popleft()
        candidates = (Problem.of(lesson, view, int(rng.randint(1, MAX_PROBLEM_NUMBER))) for _ in range(MAX_REPEATS))
        full_sheets = len(problems) // per_student
        sheet = problems[full_sheets * per_student :]
        if problem := _prefer_new_scenario((new for new in candidates if new.statement not in seen), sheet):
            problems.append(problem)
            seen.add(problem.statement)
            queue.append(view)
    return problems
