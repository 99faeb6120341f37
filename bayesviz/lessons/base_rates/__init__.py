"""P(A | B) is not P(B | A)."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.base_rates import base_rate_posterior, crowd
from bayesviz.inference.table import BayesTable
from bayesviz.kit import say, vocabulary
from bayesviz.lessons.base_rates.exercises import EXERCISES
from bayesviz.lessons.base_rates.figures import dots_panel, tree_panel
from bayesviz.lessons.base_rates.story import STORY

RATES = kit.steps(0, 1, "0.01")
BASES = np.unique(np.r_[np.linspace(0, 1, 101), np.geomspace(1e-5, 0.01, 10), 1 - np.geomspace(1e-5, 0.01, 10)])[1:-1]
WORDS = vocabulary(
    "an example’s name for A, not A, the evidence, or what is counted",
    "negative, positive, says “super”, film reviews, ill, healthy, tests positive, people, 5 then 1, "
    "other throws, first die is 5, throws",
)


class RateSettings(kit.Settings):
    base = kit.Slider(
        lambda s: say("Base rate of {a}", a=kit.quoted(kit.shorten(s.a))),
        Fraction(15, 100),
        kit.steps(0, 1, "0.01", "0.001", "0.005", "10/11"),
        show=kit.as_percent,
        lead=True,
        help=say("How common A is before you see any evidence."),
    )
    if_a = kit.Slider(
        lambda s: say("Sensitivity: B, if {a}", a=kit.quoted(kit.shorten(s.a))),
        Fraction(8, 100),
        RATES,
        show=kit.as_percent,
        help=say("P(B | A)"),
    )
    if_not = kit.Slider(
        lambda s: say("False positive rate: B, if {not_a}", not_a=kit.quoted(kit.shorten(s.not_a))),
        Fraction(80, 100),
        RATES,
        show=kit.as_percent,
        help=say("P(B | not A)"),
    )
    regroup = kit.Slider(
        say("Sort by the evidence"), Fraction(1), kit.steps(0, 1, "0.04"), show=kit.as_percent, play=True
    )
    a = kit.Text(say("Name of A"), "negative", longest=40, words=WORDS, rare=True)
    not_a = kit.Text(say("Name of not A"), "positive", longest=40, words=WORDS, rare=True)
    b = kit.Text(say("Name of the evidence, B"), "says “super”", longest=40, words=WORDS, rare=True)
    cases = kit.Text(say("What is counted"), "film reviews", longest=40, words=WORDS, rare=True)


@dataclass(frozen=True)
class Crowd:
    settings: RateSettings
    table: BayesTable[bool]
    counts: list[int]  # A with the evidence, A without, not A with it, neither

    def rounded(self) -> bool:
        shares = *self.table.prior.values(), *self.table.joint.values()
        return any((share * sum(self.counts)).denominator > 1 for share in shares)


def _counted(count: int, name: str) -> str:
    return say("{count:,} {name}", count=count, name=name)


def compute(settings: RateSettings) -> Crowd:
    table = base_rate_posterior(settings.base, settings.if_a, settings.if_not)
    return Crowd(settings, table, crowd(table))


def _headline(cases: Crowd, a: str, not_a: str, b: str) -> str:
    found, _, alarms, _ = cases.counts
    winners = cases.table.winners
    fields = {
        "shown": found + alarms,
        "cases": kit.shorten(cases.settings.cases),
        "found": found,
        "group": kit.quoted(a),
    }
    if cases.rounded():
        counts = say("Of about {shown:,} {cases} with the evidence, {found:,} count as {group}.", **fields)
    else:
        counts = say("Of {shown:,} {cases} with the evidence, {found:,} count as {group}.", **fields)
    fields = {
        "a": a,
        "b": b,
        "posterior": kit.both(cases.table.posterior[True]),
        "winner": kit.quoted(a if winners[0] else not_a),
    }
    if len(winners) > 1:
        return kit.sentences(counts, say("So P({a} | {b}) is {posterior}: an even bet.", **fields))
    return kit.sentences(counts, say("So P({a} | {b}) is {posterior}: bet on {winner}.", **fields))


def frame(cases: Crowd) -> kit.Frame:
    settings, posterior = cases.settings, cases.table.posterior[True]
    a, not_a, b = (kit.shorten(name) for name in (settings.a, settings.not_a, settings.b))
    found, missed, alarms, cleared = cases.counts
    if settings.regroup >= Fraction(1, 2):
        heads = (
            say("{cases:,} with the evidence: {b}", cases=found + alarms, b=b),
            say("{cases:,} without", cases=missed + cleared),
        )
    else:
        heads = _counted(found + missed, a), _counted(alarms + cleared, not_a)
    hits, false_alarms = BASES * float(settings.if_a), (1 - BASES) * float(settings.if_not)
    y = kit.percent_axis()
    curve = [
        kit.Line([0, 1], [0, 1], tone="prior", dashed=True, width=0.1, name=say("prior")),
        kit.Line(BASES, hits / (hits + false_alarms), tone="posterior", name=say("posterior")),
        *kit.cursor(float(settings.base), y, {"posterior": float(posterior)}),
    ]
    note = say(
        "P(A | B) is the share of A among the cases with the evidence B. The other way round, P({b} | {a}) is {rate}.",
        a=a,
        b=b,
        rate=kit.both(settings.if_a),
    )
    rounding = say("Counts are rounded to whole cases; the probability is exact.")
    return kit.Frame(
        _headline(cases, a, not_a, b),
        [
            dots_panel(cases.counts, (a, not_a), float(settings.regroup), heads, (0, 0, 0.66, 1)),
            tree_panel(cases.counts, (a, not_a), (0.68, 0, 1, 0.45)),
            kit.Panel(
                say("P({a} | B)", a=a),
                kit.percent_axis(1, say("base rate"), grid=False),
                y,
                curve,
                box=(0.67, 0.46, 1, 1),
            ),
        ],
        kit.sentences(note, rounding) if cases.rounded() else note,
    )


def scene(cases: Crowd) -> kit.Scene:
    settings, table = cases.settings, cases.table
    names = {True: settings.a, False: settings.not_a}
    found, missed, alarms, cleared = cases.counts
    groups = (
        (settings.a, found, missed),
        (settings.not_a, alarms, cleared),
        (say("all"), found + alarms, missed + cleared),
    )
    rows: list[list[Any]] = [[name, sign, no_sign, sign + no_sign] for name, sign, no_sign in groups]
    title = _counted(sum(cases.counts), settings.cases)
    if cases.rounded():
        title = say("{number:,} {cases}, rounded", number=sum(cases.counts), cases=settings.cases)
    return kit.Scene(
        setup=say(
            "Of all {cases}, {base} count as {a}, and the rest as {not_a}. The evidence ({b}) shows in {if_a} of the "
            "first group, and in {if_not} of the second.",
            **{name: kit.as_percent(getattr(settings, name)) for name in ("base", "if_a", "if_not")},
            cases=settings.cases,
            a=kit.quoted(settings.a),
            not_a=kit.quoted(settings.not_a),
            b=settings.b,
        ),
        answer=kit.Probability(
            say("Given the evidence, what is the probability of {a}?", a=kit.quoted(settings.a)),
            table.posterior[True],
            kit.classic_slips(table, True),
            hint=say(
                "Picture 10,000 cases. Count those in each group that show the evidence, and ask what share of them is "
                "from the first group."
            ),
        ),
        tables=[
            kit.Table(title, ["", settings.b, say("not B"), say("all")], rows),
            kit.posterior_table(table, names=names),
        ],
        working=[
            kit.Step(
                say("Write A for {a} and B for the evidence. The base rate is the prior.", a=kit.quoted(settings.a)),
                rf"P(A) = {kit.latex(settings.base)} \qquad P(B \mid A) = {kit.latex(settings.if_a)}",
            ),
            *kit.rule_steps(table, True, "A", kit.quoted(settings.a), "B"),
        ],
        script=kit.code(
            """
            table = bv.base_rate_posterior('{s.base}', '{s.if_a}', '{s.if_not}')
            print(table)
            answer = table.posterior[True]
            """,
            s=settings,
        ),
    )


SCREENING = {"a": "ill", "not_a": "healthy", "b": "tests positive", "cases": "people"}


def exercise(rng: np.random.RandomState) -> dict[str, Any]:
    choices = {
        "base": [1, 2, 4, 5, 10, 20, 25, 30],
        "if_a": [60, 70, 75, 80, 90, 95],
        "if_not": [2, 4, 5, 10, 15, 20, 25],
    }
    return SCREENING | {name: Fraction(int(rng.choice(rates)), 100) for name, rates in choices.items()}


def prompts(settings: RateSettings) -> list[kit.Action]:
    offered = []
    if settings.if_a and settings.if_not:
        even = settings.if_not / (settings.if_a + settings.if_not)
        past = even / 2 if settings.base > even else (1 + even) / 2
        step = Fraction(10) ** math.floor(math.log10(min(past, 1 - past)))
        offered.append(kit.Action("flip", say("Flip the verdict by the base rate"), base=round(past / step) * step))
    if settings.base > Fraction(1, 100):
        offered.append(kit.Action("rare", say("Make {a} rare: 1%", a=kit.quoted(kit.shorten(settings.a))), base="0.01"))
    if settings.regroup:
        return [*offered, kit.Action("by truth", say("Sort the dots by the truth instead"), regroup="0")]
    return [*offered, kit.Action("by evidence", say("Sort the dots by the evidence"), regroup="1")]


def problem(settings: RateSettings) -> str:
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
    settings=RateSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    exercise=exercise,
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
        say("Screening"): "a=ill&not_a=healthy&b=tests positive&cases=people&base=0.01&if_a=0.9&if_not=0.09",
        say("Two dice"): "a=5 then 1&not_a=other throws&b=first die is 5&cases=throws&base=1/36&if_a=1&if_not=1/7",
    },
)
