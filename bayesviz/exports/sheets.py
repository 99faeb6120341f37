"""Homework: a printable sheet for each student, and one answer key."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice

from numpy.random import RandomState

from bayesviz.engine.markup import html
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.scene import Scene
from bayesviz.language.messages import ENGLISH, Language, say
from bayesviz.stage import assets

PATIENCE = 300  # repeats in a row, after which a lesson counts as having no new problem left


def _problems(lesson: Lesson, seed: int) -> Iterator[Scene]:
    """None repeats until the lesson has run out of new ones. Views that have an exercise take turns."""
    stream, repeats = RandomState(seed), 0
    seen: set[str] = set()
    for view in cycle(view for view in lesson.views if view.exercise):
        scene = lesson.scene_at(lesson.problem(view, int(stream.randint(2**31 - 1))))
        statement = html("statement.html", ENGLISH, scene=scene)
        repeats = repeats + 1 if statement in seen else 0
        if repeats == PATIENCE:
            seen.clear()
        elif not repeats:
            seen.add(statement)
            yield scene


def homework(lesson: Lesson, students: int, problems: int, seed: int, language: Language = ENGLISH) -> dict[str, str]:
    """File names and their contents."""
    supply, digits = _problems(lesson, seed), max(len(str(students)), 2)
    sheets = {student: list(islice(supply, problems)) for student in range(1, students + 1)}
    page = partial(html, language=language, style=assets.page_style())
    files = {
        f"sheet-{number:0{digits}}.html": page(
            "sheet.html", title=say("{lesson}: sheet {number}", lesson=lesson.name, number=number), scenes=scenes
        )
        for number, scenes in sheets.items()
    }
    title = say("{lesson}: answer key for seed {seed}", lesson=lesson.name, seed=seed)
    return files | {"answer-key.html": page("answer-key.html", title=title, sheets=sheets)}
