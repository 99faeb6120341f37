"""Exports homework for printing: a sheet for each student, and an answer key both as HTML and as CSV."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, islice

from bayesviz.engine.markup import render_template
from bayesviz.exports.data import excel_csv
from bayesviz.exports.homework import Problem
from bayesviz.frontend import assets
from bayesviz.kit.lesson import Lesson
from bayesviz.language.languages import ENGLISH, Language
from bayesviz.language.messages import say, vocabulary
from bayesviz.language.number_formatting import Number

# "exercise" is the kind of problem, and "written" is the answer as text.
KEY_COLUMNS = vocabulary(
    "a column of the answer key", "seed, sheet, problem, exercise, question, answer, written, link"
)


def _key_rows(sheets: Mapping[int, Sequence[Problem]], seed: int) -> Iterator[Sequence[str | Number]]:
    yield list(KEY_COLUMNS.values())
    for sheet, problems in sheets.items():
        for position, problem in enumerate(problems, 1):
            answer = problem.solution.answer
            yield seed, sheet, position, problem.exercise, answer.question, answer.value, answer.text, problem.link


def homework_files(
    lesson: Lesson,
    problems: Sequence[Problem],
    students: int,
    per_student: int,
    seed: int,
    language: Language = ENGLISH,
) -> dict[str, str]:
    """Return the content of each file by its name. If there are too few problems to fill the sheets, they repeat."""
    repeating = cycle(problems)
    digits = max(len(str(students)), 2)
    sheets = {student: list(islice(repeating, per_student)) for student in range(1, students + 1)}
    render = partial(render_template, language=language, style=assets.page_style())
    files = {
        f"sheet-{number:0{digits}}.html": render(
            "sheet.html",
            title=say("{lesson}: sheet {number}, seed {seed}", lesson=lesson.name, number=number, seed=seed),
            solutions=[problem.solution for problem in sheet],
        )
        for number, sheet in sheets.items()
    }
    title = say("{lesson}: answer key for seed {seed}", lesson=lesson.name, seed=seed)
    return files | {
        "answer-key.html": render("answer-key.html", title=title, sheets=sheets),
        "answer-key.csv": excel_csv(_key_rows(sheets, seed), language),
    }
