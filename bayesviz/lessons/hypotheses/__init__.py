"""The hypotheses lesson applies Bayes' rule to any table of priors and likelihoods that the visitor types."""

from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.hypotheses.exercises import EXERCISES
from bayesviz.lessons.hypotheses.picture import frame
from bayesviz.lessons.hypotheses.result import compute
from bayesviz.lessons.hypotheses.settings import PRIOR_OPTION, HypothesesSettings
from bayesviz.lessons.hypotheses.solution import solution
from bayesviz.lessons.hypotheses.story import STORY, TWO_TESTS

# In a URL, "~" separates the rows of a table and "_" its cells.
MIXED_TESTS = "table=hypothesis_prior_positive_then negative~ill_0.01_0.9_0.1~healthy_0.99_0.09_0.91"
MONTY_HALL_PROBLEM = say(
    "A car is behind one of three doors, and you pick door 1. The host, who knows where it is, opens door 3 to show a "
    "goat: should you switch?"
)
GENERAL_PROBLEM = say(
    "Exactly one of these hypotheses is true, and you have observed something. How probable is each one now?"
)


def problem(settings: HypothesesSettings) -> str:
    """The text above the picture. The `story` control holds the visitor's own description of their problem."""
    # The default table is Monty Hall's: its header, and a row for each of three doors.
    is_monty_hall = settings.table[0] == HypothesesSettings().table[0] and len(settings.table) == 4
    return settings.story or (MONTY_HALL_PROBLEM if is_monty_hall else GENERAL_PROBLEM)


def prompts(settings: HypothesesSettings) -> list[kit.Action]:
    """The buttons that suggest what to try next."""
    order = HypothesesSettings.seen.order(settings)  # the observations' numbers, negated for those switched off
    actions = []
    if settings.table == HypothesesSettings().table:
        # The slider `chance` edits the table at row `focus` and column `cell`. This sets P(opens 3 | door 1) to 1.
        actions.append(kit.Action("habit", say("Let the host always prefer door 3"), focus="1", cell="1", chance="1"))
    if len(settings.observed_columns()) > 1:
        actions.append(kit.Action("reverse", say("Reverse the order: does it matter?"), seen=tuple(reversed(order))))
    if settings.observed_columns():
        all_off = tuple(-abs(n) for n in order)
        actions.append(kit.Action("forget", say("Go back to before any observation"), seen=all_off))
    if settings.cell != PRIOR_OPTION:
        actions.append(kit.Action("prior", say("Put the prior on the slider"), cell=PRIOR_OPTION))
    return actions


def draw_practice_settings(rng: np.random.RandomState) -> dict[str, Any]:
    shares = rng.permutation([(5, 3, 2), (4, 4, 2), (6, 3, 1), (7, 2, 1)][rng.randint(4)])
    fault_rates = rng.choice([1, 2, 3, 4, 5, 6], 3, replace=False)
    rows = [
        (f"factory {name}", f"{share}/10", f"{rate}/10")
        for name, share, rate in zip("ABC", shares, fault_rates, strict=True)
    ]
    return {"table": (("hypothesis", "prior", "the part is faulty"), *rows), "focus": str(rng.randint(1, 4))}


VIEW = kit.View(
    say("Which hypothesis should you believe?"),
    HypothesesSettings,
    compute,
    frame,
    solution,
    title=lambda settings: settings.question.strip(),
    problem=problem,
    picture=say(
        "A square with a column for each hypothesis, as wide as its prior and filled as high as its likelihood. Beside "
        "it are the posterior, the odds, and the posterior after each observation."
    ),
    idea=say(
        "Picture all that could have happened as a square, with a column for each hypothesis. An observation cuts away "
        "the part of each column in which it would not have been seen. What is left of each, as a share of all that is "
        "left, is the posterior."
    ),
    mistake=say(
        "Counting the hypotheses that are left, and calling them equally likely. Two doors remain, but the host was "
        "sure to open door 3 if the car is behind door 2, and only half as sure if it is behind yours. So switching "
        "wins 2/3 of the time."
    ),
    prompts=prompts,
    exercise=draw_practice_settings,
)
LESSON = kit.Lesson(
    "hypotheses",
    say("Hypotheses"),
    VIEW,
    story=STORY,  # the guided tour, which has nothing to do with the `story` control
    exercises=EXERCISES,
    examples={
        say("Monty Hall"): "",
        say("The taxi"): "table=hypothesis_prior_witness says blue~blue taxi_0.15_0.8~green taxi_0.85_0.2",
        say("Two medical tests"): TWO_TESTS,
        say("A positive test, and then a negative"): MIXED_TESTS,
        say("A blank problem"): "table=hypothesis_prior_observation 1~hypothesis 1_1_1~hypothesis 2_1_1",
    },
)
