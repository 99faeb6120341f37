"""`bayesviz exercises` gives each student different problems, with an answer key that matches the sheets."""

import csv
import io
import re
from html import unescape
from pathlib import Path

import pytest

from bayesviz.cli import console, main
from bayesviz.course import COURSE
from bayesviz.exports.homework import distinct_problems
from tests.exports.test_moodle import questions
from tests.links import open_link


def write_homework(folder, *arguments):
    assert main(["exercises", *arguments, "-o", str(folder)]) == 0
    return {path.name: path.read_text("utf-8-sig") for path in folder.iterdir()}


@pytest.mark.parametrize("slug", COURSE.lessons)
def test_problems_all_differ_and_each_sheet_has_three_exercises_and_scenarios(slug):
    problems = distinct_problems(COURSE.lessons[slug], 12, 3, seed=1)
    assert (
        len({(each.solution.setup, str(each.solution.given), each.solution.answer.question) for each in problems}) == 36
    )
    for start in range(0, 36, 3):
        sheet = problems[start : start + 3]
        assert len({each.exercise for each in sheet}) == len({each.solution.setup[:60] for each in sheet}) == 3
    assert all(open_link(each.link).scene().answer == each.solution.answer for each in problems[:8])


def test_sheets_carry_their_seed_and_match_their_keys(tmp_path, capsys):
    files = write_homework(tmp_path / "a", "urns", "--students", "4", "--seed", "17")
    assert files == write_homework(tmp_path / "b", "urns", "--students", "4", "--seed", "17")
    assert files["answer-key.csv"] != write_homework(tmp_path / "c", "urns", "--students", "4")["answer-key.csv"]
    assert not capsys.readouterr().err
    rows = list(csv.DictReader(io.StringIO(files["answer-key.csv"])))
    assert [(row["seed"], row["sheet"], row["problem"]) for row in rows] == [
        ("17", s, p) for s in "1234" for p in "123"
    ]
    for row in rows:
        sheet, scene = files[f"sheet-0{row['sheet']}.html"].partition("<body>")[2], open_link(row["link"]).scene()
        statement = re.findall("</h2>(<p>.*?</b></p>)", sheet, re.DOTALL)[int(row["problem"]) - 1]
        assert ("seed 17" in sheet, "<math" in sheet, row["question"] in unescape(statement)) == (True, False, True)
        assert f"problem {row['problem']}: {row['written']}</h2>{statement}" in files["answer-key.html"]
        assert float(row["answer"]) == pytest.approx(scene.answer.value)
    assert main(["exercises", "urns", "-o", str(tmp_path / "a")]) == 1


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal_and_is_erased(terminal, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(console, "STATUS_INTERVAL_SECONDS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    write_homework(tmp_path, "urns", "--students=2", "--problems=2")
    out, err = capsys.readouterr()
    assert out == f"Wrote 2 sheets, answer-key.html and answer-key.csv to {tmp_path}\n"
    last = "Drawing problems: 3 of 4"
    assert err.endswith(f"{last}\r{' ' * len(last)}\r") if terminal else not err


def test_homework_on_bandits_simulates_no_games(monkeypatch):
    monkeypatch.setattr("bayesviz.lessons.bandits.watch.simulate_all", lambda *_: pytest.fail("A game was simulated."))
    assert len(distinct_problems(COURSE.lessons["bandits"], 20, 1, 4_217, ["watch"])) == 20


def test_overwriting_deletes_the_sheets_of_a_larger_class(tmp_path):
    (tmp_path / "sheet-notes.html").write_text("mine")
    write_homework(tmp_path, "urns", "--students", "5")
    kept = write_homework(tmp_path, "urns", "--students", "2", "--force")
    assert sorted(kept) == ["answer-key.csv", "answer-key.html", "sheet-01.html", "sheet-02.html", "sheet-notes.html"]


def test_the_only_option_gives_all_students_the_same_exercises(tmp_path):
    key = write_homework(tmp_path, "urns", "--students", "3", "--problems", "2", "--only", "next-draw,urns")[
        "answer-key.csv"
    ]
    assert [row["exercise"] for row in csv.DictReader(io.StringIO(key))] == ["next-draw", "urns"] * 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["urn", "-o", "new"], "no exercises for “urn”"),
        (["urns", "--only", "nxt", "-o", "new"], "no exercise “nxt”. It has urns, evidence"),
        (["urns", "--format", "moodle", "--force", "-o", "."], "is a folder"),
        (["urns", "--format", "sheets", "--force", "-o", "bank.xml"], "is a file"),
        (["urns", "-o", "bank.xml"], "exists already"),
        (["urns", "-o", "homework.pdf"], "print them from a browser"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("bank.xml").write_text("mine")
    assert main(["exercises", *arguments, "--students", "1"]) == 1
    assert cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


LESSON_WITH_FIVE_PROBLEMS = """
from bayesviz import kit
from bayesviz.lessons.urns import VIEW

def double(rng):
    n = kit.pick(rng, range(1, 6))
    return kit.Scene(f"Take {n}.", kit.Answer("What is twice that?", 2 * n))

few = kit.Lesson("few", "Few", VIEW, exercises=[kit.Exercise("double", "Doubling", double)])
"""


def test_the_command_warns_when_problems_must_repeat(tmp_path, capsys):
    (course := tmp_path / "few.py").write_text(LESSON_WITH_FIVE_PROBLEMS)
    arguments = ["few", "--course", str(course), "--only", "double", "--students", "4"]
    key = write_homework(tmp_path / "sheets", *arguments)["answer-key.csv"]
    assert "Only 5 different problems were found for the 12 asked for" in capsys.readouterr().err
    assert len({(row["sheet"], row["answer"]) for row in csv.DictReader(io.StringIO(key))}) == 12
    assert main(["exercises", *arguments, "-o", str(bank := tmp_path / "bank.xml")]) == 0
    assert "Only 5 different" in capsys.readouterr().err
    assert sorted(each.findtext("answer/text") for each in questions(bank.read_text("utf-8"))) == sorted(
        ["2", "4", "6", "8", "10"]
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"double", "Doubling"', '"Double it", "Doubling"', "slug in small letters"),
        ('"Doubling", double', '"Doubling", double, tab="x"', "no view’s slug"),
        ('[kit.Exercise("double", "Doubling", double)]', "[double]", "list of kit.Exercise"),
        ("return kit.Scene", "kit.Scene", "no problem to work by hand"),
        ("2 * n)", "float('nan'))", "must be a finite number"),
        ("kit.pick(rng, range(1, 6))", "__import__('random').random()", "two different problems"),
        ("2 * n)", "n / 0)", "few.py, line 7"),
    ],
)
def test_an_author_is_told_what_to_fix(old, new, cause, tmp_path, capsys):
    (course := tmp_path / "few.py").write_text(LESSON_WITH_FIVE_PROBLEMS.replace(old, new))
    assert main(["check", str(course)]) == 1
    assert cause in capsys.readouterr().err
