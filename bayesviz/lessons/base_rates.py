"""P(A | B) is not P(B | A)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz.exact import both, decimal, latex
from bayesviz.figures.charts import cursor, percent_axis, shortened
from bayesviz.figures.crowd import dots_panel, tree_panel
from bayesviz.figures.marks import Line, Panel
from bayesviz.inference.base_rates import base_rate_posterior, whole_counts
from bayesviz.inference.table import BayesTable
from bayesviz.lessons.bayes_rule import classic_slips, posterior_table, rule_steps
from bayesviz.lessons.controls import Slider, Text, as_percent, steps
from bayesviz.lessons.lesson import Answer, Frame, Lesson, Scene, Step, Table
from bayesviz.lessons.settings import Settings

CASES = 1_000
RATES = steps(0, 1, "0.01")
BASES = np.unique(np.r_[np.linspace(0, 1, 101), np.geomspace(1e-5, 0.01, 10), 1 - np.geomspace(1e-5, 0.01, 10)])[1:-1]


class RateSettings(Settings):
    base = Slider(
        lambda s: f"Base rate of {shortened(s.a)}",
        Fraction(15, 100),
        steps(0, 1, "0.01", "0.001", "0.005", "10/11"),
        show=as_percent,
        lead=True,
        help="How common A is before you see any sign.",
    )
    if_a = Slider(lambda s: f"Sign, if {shortened(s.a)}", Fraction(8, 100), RATES, show=as_percent, help="P(B | A)")
    if_not = Slider(
        lambda s: f"Sign, if {shortened(s.not_a)}", Fraction(80, 100), RATES, show=as_percent, help="P(B | not A)"
    )
    regroup = Slider("Sort by the sign", Fraction(1), steps(0, 1, "0.04"), show=as_percent, play=True)
    a = Text("Name of A", "negative", longest=40, rare=True)
    not_a = Text("Name of not A", "positive", longest=40, rare=True)
    b = Text("Name of the sign, B", "says “super”", longest=40, rare=True)
    cases = Text("What is counted", "film reviews", longest=40, rare=True)


@dataclass(frozen=True)
class Crowd:
    settings: RateSettings
    table: BayesTable[bool]
    groups: list[Fraction]  # shares of: A with the sign, A without, not A with it, neither


def compute(settings: RateSettings) -> Crowd:
    table = base_rate_posterior(settings.base, settings.if_a, settings.if_not)
    return Crowd(
        settings, table, [share for h in (True, False) for share in (table.joint[h], table.prior[h] - table.joint[h])]
    )


def _cases(share: Fraction) -> str:
    return decimal(CASES * share, 4)


def frame(crowd: Crowd) -> Frame:
    settings, table, groups = crowd.settings, crowd.table, crowd.groups
    a, not_a, b = (shortened(name) for name in (settings.a, settings.not_a, settings.b))
    counts, posterior = whole_counts(groups, CASES), table.posterior[True]
    if settings.regroup >= Fraction(1, 2):
        heads = f"{_cases(table.evidence)} with the sign: {b}", f"{_cases(1 - table.evidence)} without"
    else:
        heads = f"{_cases(settings.base)} {a}", f"{_cases(1 - settings.base)} {not_a}"
    hits, false_alarms = BASES * float(settings.if_a), (1 - BASES) * float(settings.if_not)
    y = percent_axis()
    curve = [
        Line([0, 1], [0, 1], tone="prior", dashed=True, width=0.1, name="prior"),
        Line(BASES, hits / (hits + false_alarms), tone="posterior", name="posterior"),
        *cursor(float(settings.base), y, {"posterior": float(posterior)}),
    ]
    verdict = "an even bet" if len(table.winners) > 1 else f"bet on {a if table.winners[0] else not_a}"
    rounded = any((CASES * share).denominator > 1 for share in groups)
    return Frame(
        f"{'On average, of' if rounded else 'Of'} {_cases(table.evidence)} {shortened(settings.cases)} with the "
        f"sign, {_cases(groups[0])} are {a}. So P({a} | {b}) is {both(posterior)}: {verdict}.",
        [
            dots_panel(counts, (a, not_a), float(settings.regroup), heads, (0, 0, 0.66, 1)),
            tree_panel(
                f"{CASES:,}",
                [_cases(p) for p in table.prior.values()],
                [_cases(p) for p in groups],
                (a, not_a),
                (0.68, 0, 1, 0.45),
            ),
            Panel(f"P({a} | sign)", percent_axis(1, "base rate", grid=False), y, curve, box=(0.67, 0.46, 1, 1)),
        ],
        f"P(A | B) is the share of A among the cases with the sign B. The other way round, P({b} | {a}) is "
        f"{both(settings.if_a)}." + " Dots are rounded, but a group that exists keeps one." * rounded,
    )


def scene(crowd: Crowd) -> Scene:
    settings, table = crowd.settings, crowd.table
    names = {True: settings.a, False: settings.not_a}
    rows: list[list[Any]] = [
        [names[h], _cases(table.joint[h]), _cases(table.prior[h] - table.joint[h]), _cases(table.prior[h])]
        for h in names
    ]
    rows.append(["all", _cases(table.evidence), _cases(1 - table.evidence), f"{CASES:,}"])
    return Scene(
        setup=f"Of all {settings.cases}, {as_percent(settings.base)} are {settings.a}. The sign ({settings.b}) "
        f"shows in {as_percent(settings.if_a)} of those, and in {as_percent(settings.if_not)} of the {settings.not_a}.",
        answer=Answer(
            f"Given the sign, what is the probability of “{settings.a}”?",
            table.posterior[True],
            classic_slips(table, True),
        ),
        tables=[
            Table(f"{CASES:,} {settings.cases}", ["", settings.b, "no sign", "all"], rows),
            posterior_table(table, "hypothesis", names),
        ],
        working=[
            Step(
                f"Write A for {settings.a} and B for the sign. The base rate is the prior.",
                rf"P(A) = {latex(settings.base)} \qquad P(B \mid A) = {latex(settings.if_a)}",
            ),
            *rule_steps(table, True, "A", settings.a, "B"),
        ],
        script=f"table = bv.base_rate_posterior('{settings.base}', '{settings.if_a}', "
        f"'{settings.if_not}')\nprint(table)\nanswer = table.posterior[True]",
    )


SCREENING = {"a": "ill", "not_a": "healthy", "b": "tests positive", "cases": "people"}


def exercise(stream: np.random.RandomState) -> dict[str, Any]:
    choices = {
        "base": [1, 2, 4, 5, 10, 20, 25, 30],
        "if_a": [60, 70, 75, 80, 90, 95],
        "if_not": [2, 4, 5, 10, 15, 20, 25],
    }
    return SCREENING | {name: Fraction(int(stream.choice(rates)), 100) for name, rates in choices.items()}


_SCREENING = "a=ill&not_a=healthy&b=tests positive&cases=people&base=0.01&if_a=0.9&if_not=0.09"

LESSON = Lesson(
    "base-rates",
    "Base rates",
    "How much should one sign convince you?",
    settings=RateSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    exercise=exercise,
    picture="A thousand dots, grouped by whether they show the sign and coloured by the truth, with the same "
    "counts as a tree and the posterior as a curve over the base rate.",
    idea="Picture a thousand cases and keep only those that show the sign. The posterior is the share of A among them. "
    "When A is rare, even a small rate of false signs among the many others can outnumber the true ones.",
    mistake="Swapping P(B | A) for P(A | B). A test that finds 90% of the ill does not make a positive result "
    "90% sure: with 1% ill and 9% false alarms, it is 10/109, about one in eleven.",
    prompts={
        "Flip the verdict": "base=0.95",
        "Screen for a rare illness": _SCREENING,
        "Sort the dots by the truth instead": "regroup=0",
    },
    examples={
        "Film reviews": "",
        "Film reviews at the tipping point": "base=10/11",
        "Screening": _SCREENING,
        "Two dice": "a=5 then 1&not_a=other throws&b=first die is 5&cases=throws&base=1/36&if_a=1&if_not=1/7",
    },
)
