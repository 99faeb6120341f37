"""Stories, the handles of pictures, and a problem of one's own."""

import json
from fractions import Fraction as F
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bayesviz as bv
from bayesviz.cli import main
from bayesviz.course import COURSE
from bayesviz.engine.replies import reply_to
from bayesviz.kit.cells import write_cells
from bayesviz.kit.marks import Handle
from tests.links import HOSTILE, changed, initial_request, opened, page, rows, scene, shown, stored, touched
from tests.pseudo import Pseudo, words

TESTS = "hypotheses?table=h_p_one_two_negative~ill_0.01_0.9_0.9_0.1~well_0.99_0.09_0.09_0.91"


def step(slug, number, **values):
    first = reply_to(COURSE, slug, initial_request({"step": str(number)}))["page"]
    request = initial_request(first["values"] | values) | {"base": first["values"]}
    return reply_to(COURSE, slug, request)["page"]


@pytest.mark.parametrize("slug", COURSE.lessons)
def test_a_story_has_five_to_eight_steps_and_two_challenges_that_its_controls_can_meet(slug):
    story = COURSE.lessons[slug].story
    assert 5 <= len(story) <= 8
    assert sum(bool(each.challenge) for each in story) >= 2
    for number, each in enumerate(story, 1):
        told = step(slug, number)
        assert (told["title"], told["html"], told["notices"]) == (each.title, "", [])
        assert {control["name"] for control in told["controls"]} <= set(each.show)
        if each.challenge:
            answer = told["story"]["challenge"]["answer"]
            assert answer.keys() <= set(told["editable"])
            assert (told["story"]["challenge"]["met"], step(slug, number, **answer)["story"]["challenge"]["met"]) == (
                False,
                True,
            )
        said = reply_to(COURSE, slug, initial_request({"step": str(number)}), language=Pseudo())["page"]
        assert not words(
            " ".join(
                [
                    said["title"],
                    said["introduction"],
                    *((said["story"]["challenge"] or {}).get(part, "") for part in ("hint", "solution")),
                ]
            )
        )


def test_a_step_that_the_story_lacks_opens_the_full_page_with_a_notice():
    full = reply_to(COURSE, "urns", initial_request({"step": "9", "draws": "rr"}))["page"]
    assert (full["values"], full["story"]["step"]) == ({"draws": "rr"}, 0)
    assert "no such step" in full["notices"][0]


def test_a_story_exports_with_the_stops_that_meet_its_challenges(tmp_path):
    assert main(["export", "apples", "--story", "-o", str(file := tmp_path / "story.html")]) == 0
    assert [scene["challenge_stops"] for scene in stored(file.read_text("utf-8"))["slides"]] == [
        [],
        [],
        [],
        [],
        ["6"],
        [],
    ]


def test_an_urn_problem_is_built_by_its_handles():
    link = touched(touched(opened("urns?names=Tin"), "Put one red into Tin"), "Take one black out of urn 2")
    link = touched(link, "One more urn")
    assert link.query["urns"] == "red_black~4_3~2_3~5_1~5_1"
    link = touched(touched(link, "prior of Tin", x=0.4), "prior of urn 2", x=0.6)
    assert [row[0] for row in rows(link.scene(), "Bayes").values()] == [F(1, 5), F(3, 5), F(1, 10), F(1, 10)]


@pytest.mark.parametrize(
    ("slug", "says"), [("urns", "Drag the prior"), ("voting", "Drag the weight"), ("hypotheses", "Drag the prior")]
)
def test_many_drags_of_different_weights_stay_within_the_limits(slug, says):
    link, rng = opened(slug), np.random.RandomState(0)
    for turn in range(30):
        handles = [
            mark
            for panel in shown(link).panels
            for mark in panel.marks
            if isinstance(mark, Handle) and says in mark.says
        ]
        link = touched(link, handles[turn % len(handles)].says, x=(share := rng.randint(11, 60) / 100))
        (lead,) = (control for control in page(link)["controls"] if control["lead"])
        assert float(F(lead["value"])) == share


def test_apples_are_added_and_a_cell_says_why_it_scores_so():
    link = touched(touched(opened("apples?smallest=6"), "one more green"), "a green apple back")
    assert link.query == {"smallest": "6"}
    assert "12 in 20 give this sample: a likelihood of 3/5" in shown(touched(link, "Pick a basket", x=2, y=4)).reason
    assert "(1,2) has 3" in shown(touched(link, "Pick a basket", x=1, y=2)).reason
    assert "its likelihood is 0" in shown(touched(link, "Pick a basket", x=6, y=1)).reason


def test_a_measured_value_and_a_centre_are_dragged():
    link = touched(opened("estimation?values=1200 1350 1100&sigma=100&width=flat"), "1350", x=1300)
    assert link.scene().answer.value == 1200
    link = touched(opened("boundaries?data=gaussian&centred=1&variance=1"), "centre 1,", x=-3, y=1)
    # Two Gaussians of variance 1 that are 3 apart: the Bayes error is Φ(−1.5).
    assert "no rule can beat 6.7%" in shown(link).headline
    exec(link.scene().script, script := {"bv": bv})
    assert script["world"].centres.tolist() == [[-3, 1], [0, 1]]


@pytest.mark.parametrize(
    ("seen", "answer"),
    [("1_-2_-3", F(10, 109)), ("1_2_-3", F(100, 199)), ("3_-2_1", F(100, 9109)), ("-1_-2_-3", F(1, 100))],
)
def test_screening_with_observations_switched_on_and_off(seen, answer):
    assert scene(TESTS, seen=seen).answer.value == answer


def test_the_order_of_observations_changes_the_path_and_not_its_end():
    scenes = [scene(TESTS, seen="_".join(order)) for order in permutations("123")]
    assert {each.answer.value for each in scenes} == {1 / (1 + 99 * F(1, 10) ** 2 * F(91, 10))}
    assert [list(rows(each, "Posterior after")) for each in scenes[::5]] == [
        ["one", "two", "negative"],
        ["negative", "two", "one"],
    ]
    assert rows(scenes[0], "Odds")["× one"][-1] == "10 : 1"


def test_the_slider_and_the_ticks_follow_an_edit_of_the_table():
    link = changed(opened(f"{TESTS}&seen=3_-2_1&cell=3&focus=2"), chance="0.5")
    link = changed(link, table="h_p_two_negative~ill_0.01_0.9_0.1~well_0.99_0.09_0.91")
    assert (link.query["seen"], link.settings.slider_label(), link.settings.chance) == (
        "2_-1",
        "P(negative | well)",
        F(1, 2),
    )
    link = changed(link, focus="1")
    assert (link.settings.table[2][3], link.settings.chance) == ("0.5", F(1, 10))
    link = changed(link, table=f"{link.query['table']}~well_0.99_0.09_0.5")
    assert link.settings.names() == ["ill", "well", "hypothesis 3"]


@given(st.integers(2, 12), st.integers(0, 20), st.integers(0, 999))
def test_any_problem_agrees_with_multiplying_it_out(hypotheses, observations, seed):
    rng = np.random.RandomState(seed)
    numbers = rng.randint(1, 100, (hypotheses, observations + 1))
    header = ["h", "p", *(f"o{n}" for n in range(observations))]
    table = write_cells([header, *([f"h{i}", *(f"{n}e-9" for n in row)] for i, row in enumerate(numbers))])
    products = numbers.astype(float).prod(axis=1)
    assert float(scene("hypotheses", table=table).answer.value) == pytest.approx(products[0] / products.sum())
    assert json.dumps(page(opened("hypotheses", table=table)), allow_nan=False)


def test_ones_own_story_and_question_head_the_page():
    told = page(opened("hypotheses", story=HOSTILE[0], question="Who did it?"))
    assert (told["title"], told["introduction"]) == ("Who did it?", HOSTILE[0])
    assert "door" not in page(opened(TESTS))["introduction"]


def test_a_picture_with_no_answer_keeps_the_handles_that_mend_it():
    emptied = opened("urns?urns=red_black~3_3~0_0")
    assert "Urn 2 is empty" in shown(emptied).headline
    assert touched(emptied, "Put one red into urn 2").scene().answer.value == F(2, 3)
    assert touched(opened("apples?red=7"), "a red apple back").query == {"red": "6"}


@pytest.mark.parametrize(
    ("link", "name", "cells"),
    [
        ("hypotheses?cell=prior&chance=0.5", "table", "door 1_1/2_1/2~door 2_1/4_1"),
        ("voting?weight=0.7", "hypotheses", "h1_7/10_1_0~h2_1/10"),
    ],
)
def test_a_table_shows_the_numbers_in_use_and_an_edit_builds_on_them(link, name, cells):
    link = opened(link)
    (grid,) = (each for each in page(link)["controls"] if each["name"] == name)
    assert cells in grid["displayed"]
    last = grid["displayed"].rpartition("~")[2]
    longer = changed(link, **{name: f"{grid['displayed']}~{last}~{last}"})
    assert cells in longer.query[name]
    assert len(set(longer.settings.names())) == len(link.settings.names()) + 2
    assert not longer.query.keys() & {"chance", "weight"}


def test_braces_in_a_name_outlast_a_drag():
    link = touched(opened("bandits?machines=name_chance_wins_losses~{x}_0.5_0_0~f{y}_0.2_0_0"), "chance of f", x=0.9)
    assert (link.settings.names(), link.settings.chances()) == (["{x}", "f{y}"], (F(1, 2), F(9, 10)))
