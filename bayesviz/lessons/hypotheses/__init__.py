"""The Bayes table with no story built in: any problem of one's own."""

from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.hypotheses.exercises import EXERCISES
from bayesviz.lessons.hypotheses.problem import compute, frame, scene
from bayesviz.lessons.hypotheses.settings import PRIOR, OwnSettings
from bayesviz.lessons.hypotheses.story import STORY, TESTS

MONTY_HALL = say(
    "A car is behind one of three doors, and you pick door 1. The host, who knows where it is, opens door 3 to show a "
    "goat: should you switch?"
)
ANY = say("Exactly one of these hypotheses is true, and you have observed something. How probable is each one now?")


def problem(settings: OwnSettings) -> str:
    same_words = settings.table[0] == OwnSettings().table[0] and len(settings.table) == 4
    return settings.story or (MONTY_HALL if same_words else ANY)


def prompts(settings: OwnSettings) -> list[kit.Action]:
    order = OwnSettings.seen.order(settings)
    offered = []
    if settings.table == OwnSettings().table:
        offered.append(kit.Action("habit", say("Let the host always prefer door 3"), focus="1", cell="1", chance="1"))
    if len(settings.observed()) > 1:
        offered.append(kit.Action("reverse", say("Reverse the order: does it matter?"), seen=tuple(reversed(order))))
    if settings.observed():
        offered.append(
            kit.Action("forget", say("Go back to before any observation"), seen=tuple(-abs(n) for n in order))
        )
    if settings.cell != PRIOR:
        offered.append(kit.Action("prior", say("Put the prior on the slider"), cell=PRIOR))
    return offered


def exercise(rng: np.random.RandomState) -> dict[str, Any]:
    shares = rng.permutation([(5, 3, 2), (4, 4, 2), (6, 3, 1), (7, 2, 1)][rng.randint(4)])
    faults = rng.choice([1, 2, 3, 4, 5, 6], 3, replace=False)
    rows = [
        (f"factory {name}", f"{share}/10", f"{fault}/10")
        for name, share, fault in zip("ABC", shares, faults, strict=True)
    ]
    return {"table": (("hypothesis", "prior", "the part is faulty"), *rows), "focus": str(rng.randint(1, 4))}


VIEW = kit.View(
    say("Which hypothesis should you believe?"),
    OwnSettings,
    compute,
    frame,
    scene,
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
    exercise=exercise,
)
LESSON = kit.Lesson(
    "hypotheses",
    say("Hypotheses"),
    VIEW,
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("Monty Hall"): "",
        say("The taxi"): "table=hypothesis_prior_witness says blue~blue taxi_0.15_0.8~green taxi_0.85_0.2",
        say("Two medical tests"): TESTS,
        say(
            "A positive test, and then a negative"
        ): "table=hypothesis_prior_positive_then negative~ill_0.01_0.9_0.1~healthy_0.99_0.09_0.91",
        say("A blank problem"): "table=hypothesis_prior_observation 1~hypothesis 1_1_1~hypothesis 2_1_1",
    },
)
