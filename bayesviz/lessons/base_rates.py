"""P(A | B) is not P(B | A)."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz.figures.charts import cursor, percent_axis, shortened
from bayesviz.figures.crowd import dots_panel, tree_panel
from bayesviz.figures.marks import Line, Panel
from bayesviz.inference.base_rates import base_rate_posterior, crowd
from bayesviz.inference.table import BayesTable
from bayesviz.language.messages import quoted
from bayesviz.language.writing import both, latex
from bayesviz.lessons.bayes_rule import classic_slips, posterior_table, rule_steps
from bayesviz.lessons.controls import Slider, Text, as_percent, steps
from bayesviz.lessons.lesson import Answer, Frame, Lesson, Scene, Step, Table
from bayesviz.lessons.settings import Settings

RATES = steps(0, 1, "0.01")
BASES = np.unique(np.r_[np.linspace(0, 1, 101), np.geomspace(1e-5, 0.01, 10), 1 - np.geomspace(1e-5, 0.01, 10)])[1:-1]


class RateSettings(Settings):
    base = Slider(
        lambda s: f"Base rate of {quoted(shortened(s.a))}",
        Fraction(15, 100),
        steps(0, 1, "0.01", "0.001", "0.005", "10/11"),
        show=as_percent,
        lead=True,
        help="How common A is before you see any sign.",
    )
    if_a = Slider(
        lambda s: f"Sign, if {quoted(shortened(s.a))}", Fraction(8, 100), RATES, show=as_percent, help="P(B | A)"
    )
    if_not = Slider(
        lambda s: f"Sign, if {quoted(shortened(s.not_a))}",
        Fraction(80, 100),
        RATES,
        show=as_percent,
        help="P(B | not A)",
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
    counts: list[int]  # A with the sign, A without, not A with it, neither

    def rounded(self) -> bool:
        shares = *self.table.prior.values(), *self.table.joint.values()
        return any((share * sum(self.counts)).denominator > 1 for share in shares)


def compute(settings: RateSettings) -> Crowd:
    table = base_rate_posterior(settings.base, settings.if_a, settings.if_not)
    return Crowd(settings, table, crowd(table))


def frame(cases: Crowd) -> Frame:
    settings, table, posterior = cases.settings, cases.table, cases.table.posterior[True]
    a, not_a, b = (shortened(name) for name in (settings.a, settings.not_a, settings.b))
    found, missed, alarms, cleared = cases.counts
    if settings.regroup >= Fraction(1, 2):
        heads = f"{found + alarms:,} with the sign: {b}", f"{missed + cleared:,} without"
    else:
        heads = f"{found + missed:,} {a}", f"{alarms + cleared:,} {not_a}"
    hits, false_alarms = BASES * float(settings.if_a), (1 - BASES) * float(settings.if_not)
    y = percent_axis()
    curve = [
        Line([0, 1], [0, 1], tone="prior", dashed=True, width=0.1, name="prior"),
        Line(BASES, hits / (hits + false_alarms), tone="posterior", name="posterior"),
        *cursor(float(settings.base), y, {"posterior": float(posterior)}),
    ]
    verdict = "an even bet" if len(table.winners) > 1 else f"bet on {quoted(a if table.winners[0] else not_a)}"
    rounded = cases.rounded()
    return Frame(
        f"Of {'about ' if rounded else ''}{found + alarms:,} {shortened(settings.cases)} with the sign, {found:,} "
        f"count as {quoted(a)}. So P({a} | {b}) is {both(posterior)}: {verdict}.",
        [
            dots_panel(cases.counts, (a, not_a), float(settings.regroup), heads, (0, 0, 0.66, 1)),
            tree_panel(cases.counts, (a, not_a), (0.68, 0, 1, 0.45)),
            Panel(f"P({a} | sign)", percent_axis(1, "base rate", grid=False), y, curve, box=(0.67, 0.46, 1, 1)),
        ],
        f"P(A | B) is the share of A among the cases with the sign B. The other way round, P({b} | {a}) is "
        f"{both(settings.if_a)}." + " Counts are rounded to whole cases; the probability is exact." * rounded,
    )


def scene(cases: Crowd) -> Scene:
    settings, table = cases.settings, cases.table
    names = {True: settings.a, False: settings.not_a}
    found, missed, alarms, cleared = cases.counts
    groups = (settings.a, found, missed), (settings.not_a, alarms, cleared), ("all", found + alarms, missed + cleared)
    rows: list[list[Any]] = [[name, sign, no_sign, sign + no_sign] for name, sign, no_sign in groups]
    rounded = ", rounded" if cases.rounded() else ""
    return Scene(
        setup=f"Of all {settings.cases}, {as_percent(settings.base)} count as {quoted(settings.a)}, and the rest as "
        f"{quoted(settings.not_a)}. The sign ({settings.b}) shows in {as_percent(settings.if_a)} of the first group, "
        f"and in {as_percent(settings.if_not)} of the second.",
        answer=Answer(
            f"Given the sign, what is the probability of “{settings.a}”?",
            table.posterior[True],
            classic_slips(table, True),
        ),
        tables=[
            Table(f"{sum(cases.counts):,} {settings.cases}{rounded}", ["", settings.b, "no sign", "all"], rows),
            posterior_table(table, "hypothesis", names),
        ],
        working=[
            Step(
                f"Write A for {quoted(settings.a)} and B for the sign. The base rate is the prior.",
                rf"P(A) = {latex(settings.base)} \qquad P(B \mid A) = {latex(settings.if_a)}",
            ),
            *rule_steps(table, True, "A", quoted(settings.a), "B"),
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


def prompts(settings: RateSettings) -> dict[str, str]:
    offered = {}
    if settings.if_a and settings.if_not:
        even = settings.if_not / (settings.if_a + settings.if_not)
        past = even / 2 if settings.base > even else (1 + even) / 2
        step = Fraction(10) ** math.floor(math.log10(min(past, 1 - past)))
        offered["Flip the verdict by the base rate"] = f"base={round(past / step) * step}"
    if settings.base > Fraction(1, 100):
        offered[f"Make {quoted(shortened(settings.a))} rare: 1%"] = "base=0.01"
    if settings.regroup:
        return offered | {"Sort the dots by the truth instead": "regroup=0"}
    return offered | {"Sort the dots by the sign": "regroup=1"}


LESSON = Lesson(
    "base-rates",
    "Base rates",
    "How much should one sign convince you?",
    settings=RateSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    exercise=exercise,
    picture="A crowd of dots, grouped by whether they show the sign and coloured by the truth, with the same "
    "counts as a tree and the posterior as a curve over the base rate.",
    idea="Picture a thousand cases and keep only those that show the sign. The posterior is the share of A among them. "
    "When A is rare, even a small rate of false signs among the many others can outnumber the true ones.",
    mistake="Swapping P(B | A) for P(A | B). A test that finds 90% of the ill does not make a positive result "
    "90% sure: with 1% ill and 9% false alarms, it is 10/109, about one in eleven.",
    prompts=prompts,
    examples={
        "Film reviews": "",
        "Film reviews at the tipping point": "base=10/11",
        "Screening": "a=ill&not_a=healthy&b=tests positive&cases=people&base=0.01&if_a=0.9&if_not=0.09",
        "Two dice": "a=5 then 1&not_a=other throws&b=first die is 5&cases=throws&base=1/36&if_a=1&if_not=1/7",
    },
)
