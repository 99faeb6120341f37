"""The base rates lesson shows that P(A | B) differs from P(B | A), by counting the cases that have the evidence B.

The setting `base` is P(A), `if_a` is P(B | A), and `if_not` is P(B | not A). `a` and `b` are the events' names.
"""

from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.base_rates.exercises import EXERCISES
from bayesviz.lessons.base_rates.picture import frame
from bayesviz.lessons.base_rates.result import compute
from bayesviz.lessons.base_rates.settings import BaseRateSettings
from bayesviz.lessons.base_rates.solution import solution
from bayesviz.lessons.base_rates.story import SCREENING, STORY


def draw_practice_settings(rng: np.random.RandomState) -> dict[str, Any]:
    percentages = {
        "base": [1, 2, 4, 5, 10, 20, 25, 30],
        "if_a": [60, 70, 75, 80, 90, 95],
        "if_not": [2, 4, 5, 10, 15, 20, 25],
    }
    names = {"a": "ill", "not_a": "healthy", "b": "tests positive", "cases": "people"}
    return names | {name: Fraction(int(rng.choice(options)), 100) for name, options in percentages.items()}


def prompts(settings: BaseRateSettings) -> list[kit.Action]:
    """The buttons that suggest what to try next."""
    actions = []
    if settings.if_a and settings.if_not:
        # At the base rate `tie`, P(A | B) is 1/2. Go halfway from there to 0 or 1, whichever flips the verdict,
        # and round to one significant digit of the distance to the nearer end.
        tie = settings.if_not / (settings.if_a + settings.if_not)
        base = tie / 2 if settings.base > tie else (1 + tie) / 2
        step = kit.nice_steps(float(min(base, 1 - base)))[0]  # the power of ten at or below that distance
        actions.append(kit.Action("flip", say("Flip the verdict by the base rate"), base=round(base / step) * step))
    if settings.base > Fraction(1, 100):
        actions.append(kit.Action("rare", say("Make {a} rare: 1%", a=kit.quoted(kit.shorten(settings.a))), base="0.01"))
    if settings.regroup:  # This slider runs from 0, where the dots are sorted by A, to 1, where they are sorted by B.
        return [*actions, kit.Action("by truth", say("Sort the dots by the truth instead"), regroup="0")]
    return [*actions, kit.Action("by evidence", say("Sort the dots by the evidence"), regroup="1")]


def problem(settings: BaseRateSettings) -> str:
    return say(
        "Among {cases}, some count as {a} and the rest as {not_a}. You meet one with the evidence B ({b}): how "
        "probable is {a} now?",
        cases=settings.cases,
        a=kit.quoted(settings.a),
        not_a=kit.quoted(settings.not_a),
        b=settings.b,
    )


VIEW = kit.View(
    say("How much should one piece of evidence convince you?"),
    BaseRateSettings,
    compute,
    frame,
    solution,
    exercise=draw_practice_settings,
    problem=problem,
    picture=say(
        "A crowd of dots, grouped by whether they show the evidence and coloured by the truth, with the same counts as "
        "a tree and the posterior as a curve over the base rate."
    ),
    idea=say(
        "Picture a thousand cases and keep only those that show the evidence. The posterior is the share of A among "
        "them. When A is rare, even a small rate of false positives among the many others can outnumber the true ones."
    ),
    mistake=say(
        "Swapping P(B | A) for P(A | B). A test that finds 90% of the ill does not make a positive result 90% sure: "
        "with 1% ill and 9% false alarms, it is 10/109, about one in eleven."
    ),
    prompts=prompts,
)
LESSON = kit.Lesson(
    "base-rates",
    say("Base rates"),
    VIEW,
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("Film reviews"): "",
        say("Film reviews at the tipping point"): "base=10/11",
        say("Screening"): SCREENING,
        say("Two dice"): "a=5 then 1&not_a=other throws&b=first die is 5&cases=throws&base=1/36&if_a=1&if_not=1/7",
    },
)
