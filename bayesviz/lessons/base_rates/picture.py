"""Puts together the picture of the base rates lesson, with its headline and the note below it.

A is a hypothesis, such as an illness, and B is the evidence, such as a positive test.
"""

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.base_rates.figures import dots_panel, tree_panel
from bayesviz.lessons.base_rates.solution import BaseRateResult, count_text

# The curve of the posterior can be very steep next to 0 and 1, so it has extra points there.
_NEAR_ZERO = np.geomspace(1e-5, 0.01, 10)
CURVE_BASE_RATES = np.unique(np.r_[np.linspace(0, 1, 101)[1:-1], _NEAR_ZERO, 1 - _NEAR_ZERO])


def _headline(result: BaseRateResult, a: str, not_a: str, b: str) -> str:
    true_positives, _, false_positives, _ = result.counts
    cases = kit.shorten(result.settings.cases)
    winners = result.table.winners
    fields = {
        "shown": true_positives + false_positives,
        "cases": cases,
        "found": true_positives,
        "group": kit.quoted(a),
    }
    if result.counts_are_rounded():
        counts = say("Of about {shown:,} {cases} with the evidence, {found:,} count as {group}.", **fields)
    else:
        counts = say("Of {shown:,} {cases} with the evidence, {found:,} count as {group}.", **fields)
    fields = {"a": a, "b": b, "posterior": kit.both(result.table.posterior[True])}
    if len(winners) > 1:
        return kit.sentences(counts, say("So P({a} | {b}) is {posterior}: an even bet.", **fields))
    winner = kit.quoted(a if winners[0] else not_a)
    return kit.sentences(counts, say("So P({a} | {b}) is {posterior}: bet on {winner}.", winner=winner, **fields))


def _curve_panel(result: BaseRateResult, a: str, box: kit.Box) -> kit.Panel:
    """The posterior as a function of the base rate."""
    settings, x = result.settings, CURVE_BASE_RATES
    true_positives = x * float(settings.if_a)
    false_positives = (1 - x) * float(settings.if_not)
    x_axis = kit.percent_axis(1, say("base rate"), grid=False)
    y_axis = kit.percent_axis()
    marks = [
        kit.Line([0, 1], [0, 1], tone="prior", dashed=True, width=0.1, name=say("prior")),
        kit.Line(x, true_positives / (true_positives + false_positives), tone="posterior", name=say("posterior")),
        *kit.cursor(float(settings.base), y_axis, {"posterior": float(result.table.posterior[True])}),
    ]
    return kit.Panel(say("P({a} | B)", a=a), x_axis, y_axis, marks, box=box)


def frame(result: BaseRateResult) -> kit.Frame:
    settings, counts = result.settings, result.counts
    a, not_a, b = map(kit.shorten, (settings.a, settings.not_a, settings.b))
    # The counts are in the order: A with B, A without B, not A with B, not A without B.
    if settings.regroup >= 0.5:  # The dots are closer to being grouped by B than by A.
        headings = (
            say("{cases:,} with the evidence: {b}", cases=sum(counts[::2]), b=b),
            say("{cases:,} without", cases=sum(counts[1::2])),
        )
    else:
        headings = count_text(sum(counts[:2]), a), count_text(sum(counts[2:]), not_a)
    panels = [
        dots_panel(counts, (a, not_a), float(settings.regroup), headings, (0, 0, 0.66, 1)),
        tree_panel(counts, (a, not_a), (0.68, 0, 1, 0.45)),
        _curve_panel(result, a, (0.67, 0.46, 1, 1)),
    ]
    note = say(
        "P(A | B) is the share of A among the cases with the evidence B. The other way round, P({b} | {a}) is {rate}.",
        a=a,
        b=b,
        rate=kit.both(settings.if_a),
    )
    if result.counts_are_rounded():
        note = kit.sentences(note, say("Counts are rounded to whole cases; the probability is exact."))
    return kit.Frame(_headline(result, a, not_a, b), panels, note)
