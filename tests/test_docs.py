"""The code in the docs runs, and gives what it says."""

import doctest
import json
import re
from pathlib import Path

import pytest

from bayesviz import kit
from bayesviz.cli import main
from bayesviz.course import COURSE
from bayesviz.engine.lecture import Lecture

ROOT = Path(__file__).parents[1]


def block(page, language, number=0):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)[number]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_examples(page):
    results = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_cookie_lesson_is_short_and_works_outside_the_package(tmp_path, capsys):
    source = block("lessons.md", "python")
    assert (source.count("import "), len(source.splitlines()) <= 25) == (1, True)
    (file := tmp_path / "my_course.py").write_text(source, encoding="utf-8")
    assert main(["check", str(file)]) == 0
    assert main(["export", "cookies?vanilla=1/4", "--course", str(file), "-o", str(out := tmp_path / "c.json")]) == 0
    assert json.loads(out.read_text("utf-8"))["answer"]["exact"] == "1/3"


def test_the_fuller_lesson_passes_its_check_and_sets_homework(tmp_path):
    (file := tmp_path / "dice.py").write_text(block("lessons.md", "python", 1), encoding="utf-8")
    assert main(["check", str(file)]) == 0
    assert main(["exercises", "dice", "--course", str(file), "--students", "2", "-o", str(tmp_path / "sheets")]) == 0
    assert "Sheet 2, problem 3" in (tmp_path / "sheets/answer-key.html").read_text("utf-8")


def test_the_page_on_lessons_names_all_of_the_kit():
    text = (ROOT / "docs/lessons.md").read_text(encoding="utf-8")
    assert [name for name in kit.__all__ if not re.search(rf"[`.=(]{name}\b", text)] == []


def test_the_lecture_file_opens():
    link = Lecture.read(COURSE, block("formats.md", "json")).links({})[1]
    assert (link.lesson.slug, link.presentation.asking, link.notices) == ("urns", True, {})
