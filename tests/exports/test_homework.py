"""Practice, sheets and Moodle's question bank."""

import csv
import io
import json
import re
from fractions import Fraction as F
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesviz import kit
from bayesviz.cli import console, main
from bayesviz.course import COURSE
from bayesviz.engine.replies import initial_request, reply_to
from bayesviz.exports.homework import Problem, different_problems
from bayesviz.exports.moodle import question_bank
from bayesviz.exports.picture import figure_of
from bayesviz.exports.sheets import homework_files
from tests.links import HOSTILE, changed, export, opened, page
from tests.pseudo import Pseudo, words
from tests.solutions import SOLUTIONS, Statement

URNS = COURSE.lessons["urns"]
EXERCISES = [(slug, exercise) for slug, lesson in COURSE.lessons.items() for exercise in lesson.exercises]

# The answers to problems 1, 2, 7, 50 and 200 as each was first given out; the first five lessons by release 0.1.0.
# They show that no link has drifted, and not that it is right.
STORED = {
    "urns": "50/63 6/11 1/9 3/5 2/7",
    "base-rates": "4/7 95/293 135/149 2/35 35/59",
    "apples": "4/5 1/2 6/65 1/22 2/3",
    "voting": "51/100 31/50 11/20 3/4 77/100",
    "naive-bayes": "25/28 3/8 16/31 12/17 1/3",
    "hypotheses": "1/5 3/23 1/2 4/9 4/7",
    "estimation?view=die": "1/6 7/17 3/32 6/11 3/11",
    "estimation?view=experiments": "2/3 8/25 15/16 9/50 1/2",
    "bandits": "5/6 2/3 2/3 5/7 3/5",
    "bandits?view=play": "5/6 2/3 2/3 5/7 3/5",
    "curves": "1/2 15 50/3 38/3 37/2",
    "curves?view=prior": "64/13 8/3 44/9 1/6 21/20",
}


@pytest.mark.parametrize("link", STORED)
def test_a_numbered_problem_stays_the_same(link):
    for number, answer in zip([1, 2, 7, 50, 200], STORED[link].split(), strict=True):
        bare = opened(link, practice=str(number))
        assert bare.scene().answer.value == opened(bare.text).scene().answer.value == pytest.approx(F(answer))


def test_a_problem_of_the_first_release_keeps_its_settings():
    assert opened("urns?practice=7").text == "urns?urns=red_black~9_1~6_4~1_9&focus=3&priors=2+1+3&practice=7"
    assert opened("urns?urns=red_black~9_1~6_4~1_9&focus=3&priors=2+1+3&practice=8").scene().answer.value == F(1, 9)


def test_word_problems_stay_the_same():
    """Their links are stored too. A new exercise adds a line to the file, and no line may change."""
    found = {
        f"{slug} {exercise}": [
            f"{float(COURSE.lessons[slug].exercises[exercise].problem(number).answer.value):.6g}"
            for number in (1, 2, 7, 50, 200)
        ]
        for slug, exercise in EXERCISES
    }
    lines = Path(__file__).with_name("word_problems.txt").read_text("utf-8").splitlines()
    assert [f"{name}: {' '.join(answers)}" for name, answers in found.items()] == lines


@pytest.mark.parametrize(("slug", "exercise"), EXERCISES)
def test_a_word_problem_can_be_solved_from_its_statement(slug, exercise):
    stories = set()
    for number in range(1, 31):
        scene = opened(f"{slug}?exercise={exercise}&practice={number}").scene()
        assert SOLUTIONS[slug][exercise](Statement(scene)) == pytest.approx(float(scene.answer.value), rel=1e-6), number
        assert scene.answer.slips[0].value != scene.answer.value
        stories.add(re.sub(r"\d", "", scene.setup)[:45])
    assert len(stories) >= 3


@pytest.mark.parametrize("link", [*STORED, "sampling?exercise=staying", "network?exercise=committee"])
def test_practice_hides_the_answer_until_there_is_a_guess(link):
    link = opened(link, practice="7")
    assert (page(link)["html"], page(link)["editable"], page(link)["controls"]) == ("", [], [])
    assert (bool(page(link)["quiz"]["hint"]), page(link)["position_label"], link.notices) == (True, "Problem 7", {})
    assert page(opened(link.lesson.slug, predict="1"))["answer_key"] is None
    revealed = page(changed(link, guess="1/2"))
    answer = revealed["answer_key"]["answer"]
    assert F(int(answer["numerator"]), int(answer["denominator"])) == link.scene().answer.value
    assert "The working" in revealed["html"]


def test_practice_starts_on_the_tab_at_hand_and_goes_round():
    query, posed = {"view": "variance"}, []
    for _ in range(5):
        query = reply_to(COURSE, "overfitting", initial_request(query))["page"]["next_problem"]
        posed.append(f"{query['practice']} {query['exercise']}")
    assert posed == ["1 bias-variance", "2 threshold", "3 leave-one-out", "4 cross-validation", "5 bias-variance"]
    assert page(opened("urns"))["next_problem"] == opened("urns?practice=1").query
    assert page(opened("urns?exercise=next-draw&practice=6"))["next_problem"] == opened("urns?practice=7").query


def test_a_solved_word_problem_keeps_its_story_on_a_projector_and_in_a_picture():
    link = opened("base-rates?exercise=all-clear&practice=3&answered=1&present=1")
    setup, (slip, *_) = link.scene().setup, link.scene().answer.slips
    assert page(link)["introduction"] == setup
    assert setup in page(changed(link, note="Mine."))["caption"]["html"]
    title = figure_of(link).layout.title.text.replace("<br>", " ")
    assert setup in title
    assert f"(slip 1) {slip.remark}" in title


def test_an_unknown_exercise_is_named():
    assert list(opened("urns?exercise=nxt&practice=1").notices.values()) == [
        "This lesson has no exercise “nxt”. It has evidence, without-replacement, next-draw."
    ]


def test_a_word_problem_leaves_shared_data_alone():
    problem, painted = {"exercise": "vote", "practice": "1"}, {"paint": "0_1_1"}
    assert (
        COURSE.resume_query(COURSE.lessons["overfitting"], {"overfitting": painted, "boundaries": problem}) == painted
    )
    assert COURSE.resume_query(COURSE.lessons["boundaries"], {"boundaries": problem, "overfitting": painted}) == problem
    assert changed(opened("boundaries", **problem), exercise=None, practice=None, k="3").query == {"k": "3"}


def test_a_word_problem_exports_like_any_scene():
    link = opened("sampling?exercise=acceptance&practice=11")
    assert json.loads(export(".json", link))["answer"]["exact"] == "1/20"  # 2 × 0.1 over 5 × 0.8
    assert "prior weight" in export(".csv", link)


# Sheets


def write(folder, *words):
    assert main(["exercises", *words, "-o", str(folder)]) == 0
    return {path.name: path.read_text("utf-8-sig") for path in folder.iterdir()}


@pytest.mark.parametrize("slug", COURSE.lessons)
def test_each_student_has_other_problems_in_three_stories_with_three_questions(slug):
    problems = different_problems(COURSE.lessons[slug], 12, 3, seed=1)
    assert len({(each.scene.setup, str(each.scene.given), each.scene.answer.question) for each in problems}) == 36
    for start in range(0, 36, 3):
        sheet = problems[start : start + 3]
        assert len({each.exercise for each in sheet}) == len({each.scene.setup[:60] for each in sheet}) == 3
    assert all(opened(each.link).scene().answer == each.scene.answer for each in problems[:8])


def test_sheets_carry_their_seed_and_match_their_keys(tmp_path, capsys):
    files = write(tmp_path / "a", "urns", "--students", "4", "--seed", "17")
    assert files == write(tmp_path / "b", "urns", "--students", "4", "--seed", "17")
    assert files["answer-key.csv"] != write(tmp_path / "c", "urns", "--students", "4")["answer-key.csv"]
    assert not capsys.readouterr().err
    rows = list(csv.DictReader(io.StringIO(files["answer-key.csv"])))
    assert [(row["seed"], row["sheet"], row["problem"]) for row in rows] == [
        ("17", s, p) for s in "1234" for p in "123"
    ]
    for row in rows:
        sheet, scene = files[f"sheet-0{row['sheet']}.html"].partition("<body>")[2], opened(row["link"]).scene()
        statement = re.findall("</h2>(<p>.*?</b></p>)", sheet, re.DOTALL)[int(row["problem"]) - 1]
        assert ("seed 17" in sheet, "<math" in sheet, row["question"] in unescape(statement)) == (True, False, True)
        assert f"problem {row['problem']}: {row['written']}</h2>{statement}" in files["answer-key.html"]
        assert float(row["answer"]) == pytest.approx(scene.answer.value)
    assert main(["exercises", "urns", "-o", str(tmp_path / "a")]) == 1


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal_and_is_erased(terminal, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(console, "STATUS_INTERVAL_SECONDS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    write(tmp_path, "urns", "--students=2", "--problems=2")
    out, err = capsys.readouterr()
    assert out == f"Wrote 2 sheets, answer-key.html and answer-key.csv to {tmp_path}\n"
    last = "Drawing problems: 3 of 4"
    assert err.endswith(f"{last}\r{' ' * len(last)}\r") if terminal else not err


def test_homework_on_bandits_simulates_no_games(monkeypatch):
    monkeypatch.setattr("bayesviz.lessons.bandits.watch.simulate_all", lambda *_: pytest.fail("A race was run."))
    assert len(different_problems(COURSE.lessons["bandits"], 20, 1, 4_217, ["watch"])) == 20


def test_a_new_key_leaves_no_old_sheet_beside_it(tmp_path):
    (tmp_path / "sheet-notes.html").write_text("mine")
    write(tmp_path, "urns", "--students", "5")
    kept = write(tmp_path, "urns", "--students", "2", "--force")
    assert sorted(kept) == ["answer-key.csv", "answer-key.html", "sheet-01.html", "sheet-02.html", "sheet-notes.html"]


def test_only_sets_the_same_exercises_for_all(tmp_path):
    key = write(tmp_path, "urns", "--students", "3", "--problems", "2", "--only", "next-draw,urns")["answer-key.csv"]
    assert [row["exercise"] for row in csv.DictReader(io.StringIO(key))] == ["next-draw", "urns"] * 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["urn", "-o", "new"], "no exercises for “urn”"),
        (["urns", "--only", "nxt", "-o", "new"], "no exercise “nxt”. It has urns, evidence"),
        (["urns", "--format", "moodle", "--force", "-o", "."], "is a folder"),
        (["urns", "--format", "sheets", "--force", "-o", "bank.xml"], "is a file"),
        (["urns", "-o", "bank.xml"], "exists already"),
        (["urns", "-o", "homework.pdf"], "print them from a browser"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("bank.xml").write_text("mine")
    assert main(["exercises", *words, "--students", "1"]) == 1
    assert cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


FIVE_PROBLEMS = """
from bayesviz import kit
from bayesviz.lessons.urns import VIEW

def double(stream):
    n = kit.pick(stream, range(1, 6))
    return kit.Scene(f"Take {n}.", kit.Answer("What is twice that?", 2 * n))

few = kit.Lesson("few", "Few", VIEW, exercises=[kit.Exercise("double", "Doubling", double)])
"""


def test_it_says_when_problems_must_repeat(tmp_path, capsys):
    (course := tmp_path / "few.py").write_text(FIVE_PROBLEMS)
    words = ["few", "--course", str(course), "--only", "double", "--students", "4"]
    key = write(tmp_path / "sheets", *words)["answer-key.csv"]
    assert "Only 5 different problems were found for the 12 asked for" in capsys.readouterr().err
    assert len({(row["sheet"], row["answer"]) for row in csv.DictReader(io.StringIO(key))}) == 12
    assert main(["exercises", *words, "-o", str(bank := tmp_path / "bank.xml")]) == 0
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
        ("kit.pick(stream, range(1, 6))", "__import__('random').random()", "two different problems"),
        ("2 * n)", "n / 0)", "few.py, line 7"),
    ],
)
def test_an_author_is_told_what_to_mend(old, new, cause, tmp_path, capsys):
    (course := tmp_path / "few.py").write_text(FIVE_PROBLEMS.replace(old, new))
    assert main(["check", str(course)]) == 1
    assert cause in capsys.readouterr().err


# Moodle


def questions(bank):
    return ElementTree.fromstring(bank.encode()).findall("question[@type='numerical']")


def marked(question, response):
    """As Moodle marks: by the first answer that is * or is within its tolerance of the response."""
    for answer in question.findall("answer"):
        centre = answer.findtext("text")
        if centre == "*" or abs(F(response) - F(centre)) <= F(answer.findtext("tolerance")):
            return int(answer.get("fraction")), unescape(answer.findtext("feedback/text"))


def rounded_as_asked(question, value):
    asked = re.search(r"at least (\d) significant", question.findtext("questiontext/text"))
    return f"{float(value):.{asked[1]}g}" if asked else f"{float(value):.0f}"


def bank_of(scene, name="Name"):
    return question_bank(URNS, [Problem("slug", name, 1, "", scene)], seed=1)


def test_screening_in_moodle():
    scene = opened("base-rates?base=0.01&if_a=0.9&if_not=0.09").scene()  # 10/109 = 0.091743…
    (question,) = questions(bank := bank_of(scene, "Yes/no"))
    assert ElementTree.fromstring(bank.encode())[0].findtext("category/text") == "top / Urns, seed 1 / Yes//no"
    responses = "0.0917", "0.09174", "0.0918", "0.092", "9.17"
    assert [marked(question, response)[0] for response in responses] == [100, 100, 100, 0, 0]
    assert "That is the likelihood" in marked(question, "0.9")[1]
    assert "ignores the prior" in marked(question, "0.909")[1]
    assert "Check your working" in marked(question, "0.5")[1]
    assert re.search(r"\\\(.*\\frac\{10\}\{109\} \\\)", question.findtext("generalfeedback/text"))
    assert (question.findtext("showunits"), "<math" in bank) == ("3", False)


@pytest.mark.parametrize("slug", COURSE.lessons)
def test_moodle_passes_the_answer_and_fails_each_slip(slug):
    lesson = COURSE.lessons[slug]
    problems = different_problems(lesson, 8, 3, seed=2)
    bank = {each.findtext("name/text"): each for each in questions(question_bank(lesson, problems, seed=2))}
    for problem in problems:
        question, answer = bank[f"{problem.exercise}, problem {problem.number}"], problem.scene.answer
        assert marked(question, rounded_as_asked(question, answer.value))[0] == 100
        for slip in answer.distinct_slips():
            mark, feedback = marked(question, rounded_as_asked(question, slip.value))
            assert (mark, feedback) == (0, f"<p>{slip.remark}</p>"), (problem.link, slip.id)


@given(
    st.fractions(-1000, 1000, max_denominator=500), st.sampled_from([F(1, 10**n) for n in range(5)]), st.integers(-9, 6)
)
def test_moodle_asks_for_enough_digits_to_tell_a_slip_from_the_answer(value, gap, power):
    value *= F(10) ** power
    slip = value * (1 + gap) or gap
    (question,) = questions(bank_of(kit.Scene("", kit.Answer("?", value, [kit.Slip("near", "Near.", slip)]))))
    assert marked(question, rounded_as_asked(question, value)) == (100, "<p>Right.</p>")
    assert marked(question, rounded_as_asked(question, slip)) == (0, "<p>Near.</p>")


def test_moodle_tells_two_near_slips_apart():
    slips = [kit.Slip("one", "One.", F(1001, 1000)), kit.Slip("other", "Other.", F(1002, 1000))]
    (question,) = questions(bank_of(kit.Scene("", kit.Answer("?", F(1, 3), slips))))
    assert marked(question, rounded_as_asked(question, 1.002)) == (0, "<p>Other.</p>")


def test_a_rare_thing_can_be_asked_about():
    """1 in 1,000, with 99% and 5%: the answer is 99 / (99 + 4,995)."""
    exercise = kit.Exercise("rare", "Rare", lambda rng: kit.Scene("", kit.Probability("?", F(11, 566))))
    assert exercise.problem(1).answer.value == F(11, 566)


def test_a_count_must_be_exact_in_moodle():
    (question,) = questions(bank_of(kit.Scene("", kit.Answer("?", 2046, [kit.Slip("prior", "Prior.", 2047)]))))
    assert [marked(question, n)[0] for n in (2045, 2046, 2047, 2050)] == [0, 100, 0, 0]
    assert "Prior." in marked(question, 2047)[1]
    assert "Prior." not in marked(question, 2050)[1]


@pytest.mark.parametrize("text", [*HOSTILE, "]]><x>&amp;", r"\(a\) $$b$$ \[c\]", "a ______ b", "Ж免\x00\x0b"])
def test_an_authors_words_stay_text(text):
    answer = kit.Answer(text, 1, [kit.Slip("slip", text, 2)], hint=text)
    scene = kit.Scene(text, answer, working=[kit.Step(text)], given=[kit.Table(text, [text], [[text]])])
    (question,) = questions(bank_of(scene, text))
    markup = "".join(each.findtext("text") for each in question.iter() if each.get("format") == "html")
    assert not re.search(r"<[bx]>|\\[(\[]|\$\$|_____", markup)
    assert unescape(markup).replace("\u2060", "").count(re.sub("[\x00\x0b]", "\ufffd", text)) == 8
    files = homework_files(URNS, [Problem("slug", text, 1, "", scene)], students=1, per_student=1, seed=1)
    assert not re.search("<x>|<b>x", files["sheet-01.html"] + files["answer-key.html"])
    assert '"=' not in files["answer-key.csv"]


def test_a_bank_can_be_translated():
    bank = question_bank(URNS, [Problem.of(URNS, URNS.practice_views[1], 1)], 1, Pseudo())
    shown = re.sub(r"\\\(.*?\\\)|<.*?>", " ", " ".join(ElementTree.fromstring(bank.encode()).itertext()))
    assert words(shown) <= {"top", "evidence"}


def test_the_manual_lists_every_exercise():
    manual = (Path(__file__).parents[2] / "docs/homework.md").read_text("utf-8").partition("## The exercises")[2]
    listed = [re.findall("`(.*?)`", line) for line in manual.splitlines() if line.startswith("| `")]
    assert {slug: set(names) for slug, *names in listed} == {
        slug: {view.slug or slug for view in lesson.practice_views} for slug, lesson in COURSE.lessons.items()
    }
