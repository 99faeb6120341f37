"""The code in the docs runs, and gives what it says."""

import doctest
import re
from fractions import Fraction
from pathlib import Path

import pytest

import bayesviz as bv
from bayesviz.exports import FORMATS
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import Lecture

ROOT = Path(__file__).parents[1]


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_examples(page):
    results = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_new_lesson_works_and_exports():
    exec(block("architecture.md", "python"), module := {"__name__": "cookies"})
    link = Link.read(module["LESSON"], {})
    assert link.scene().answer.value == Fraction(3, 5)
    assert "0.6" in FORMATS[".csv"](link)
    assert "Which bowl was it?" in FORMATS[".html"](link)
    exec(link.scene().script, script := {"bv": bv})
    assert script["answer"] == Fraction(3, 5)


def test_the_lecture_file_opens():
    link = Lecture.read(block("formats.md", "json")).links({})[1]
    assert (link.lesson.slug, link.hall.asking, link.notices) == ("urns", True, {})
