"""Homework: a printable sheet for each student, and one answer key."""

from collections.abc import Iterator
from html import escape
from itertools import islice
from typing import Any

from numpy.random import RandomState

from bayesviz.exports.document import document, working_html
from bayesviz.lessons.lesson import Lesson, Scene
from bayesviz.lessons.quiz import problem
from bayesviz.stage.markup import tables_html

PATIENCE = 300  # repeats in a row, after which a lesson counts as having no new problem left


def _statement(scene: Scene) -> str:
    return f"<p>{escape(scene.setup)}</p>{tables_html(scene.given)}<p><b>{escape(scene.answer.question)}</b></p>"


def _problems(lesson: Lesson[Any, Any], seed: int) -> Iterator[Scene]:
    """None repeats until the lesson has run out of new ones."""
    stream, repeats = RandomState(seed), 0
    seen: set[str] = set()
    while True:
        scene = lesson.scene_at(problem(lesson, int(stream.randint(2**31 - 1))))
        repeats = repeats + 1 if _statement(scene) in seen else 0
        if repeats == PATIENCE:
            seen.clear()
        elif not repeats:
            seen.add(_statement(scene))
            yield scene


def homework(lesson: Lesson[Any, Any], students: int, problems: int, seed: int) -> dict[str, str]:
    """File names and their contents."""
    files, key, supply = {}, [], _problems(lesson, seed)

    def page(title: str, body: str) -> str:
        return document(title, f'<main class="sheet"><h1>{escape(title)}</h1>{body}</main>', "stage.css")

    for student in range(1, students + 1):
        sheet = "<p>Name: ……………………………………</p><p>Show your working. Answer as a fraction, a decimal or a percentage.</p>"
        for number, scene in enumerate(islice(supply, problems), 1):
            sheet += f'<article><h2>Problem {number}</h2>{_statement(scene)}<div class="space"></div></article>'
            key.append(
                f"<article><h2>Sheet {student}, problem {number}: {escape(scene.answer.text)}</h2>"
                f"{_statement(scene)}{working_html(scene.working)}</article>"
            )
        files[f"sheet-{student:0{max(len(str(students)), 2)}}.html"] = page(f"{lesson.name}: sheet {student}", sheet)
    return files | {"answer-key.html": page(f"{lesson.name}: answer key for seed {seed}", "".join(key))}
