"""Bayes' rule as areas, and as odds times likelihood ratios."""

import math
from collections.abc import Sequence
from fractions import Fraction

from bayesviz import kit
from bayesviz.inference.table import BayesTable
from bayesviz.kit import say

MAX_RATIOS = 5  # rows; later observations share the last


def tone_of(hypothesis: int) -> str:
    return kit.class_tone(hypothesis % kit.MAX_CLASSES)


def _above_ring(x: float, y: float, room: float, handles: Sequence[kit.Mark]) -> float:
    """The height of a column's ring, if it would cover a label that needs this much room above y. Otherwise y."""
    rings = (mark.y[0] for mark in handles if isinstance(mark, kit.Handle) and mark.up and math.isclose(mark.x[0], x))
    return next((float(ring) for ring in rings if ring < y + room), y)


def area_panel(
    table: BayesTable[str], top: Fraction, handles: Sequence[kit.Mark], box: kit.Box, density: bool
) -> kit.Panel:
    """A column for each hypothesis, as wide as its prior and as high as its likelihood, out of `top`."""
    marks: list[kit.Mark] = []
    left, high = 0.0, max(float(top), 1e-300)  # a top that is too small for a float is scaled up
    # The pale columns reach far above the axis, because a drag may draw these marks on a taller one.
    ceiling = 10 * high if density else min(10 * high, 1)
    for i, name in enumerate(table.prior):
        width, height = float(table.prior[name]), float(table.likelihood[name] / top) * high
        right, middle = left + width, left + width / 2
        marks += [
            kit.Boxes([left], [right], [0], [ceiling], tone=tone_of(i), opacity=0.15),
            kit.Boxes([left], [right], [0], [height], tone=tone_of(i), opacity=0.8, part="likelihood"),
            kit.Line([right, right], [0, ceiling], tone="paper", width=0.12),
        ]
        if width > 0.1:
            room, inside = (0.92 * width, 0.1 * high), height > 0.25 * high
            marks += [
                kit.Labels([middle], [0], [kit.shorten(name)], nudge=(0, -1.4), room=room),
                kit.Labels(
                    [middle], [0], [kit.brief(table.prior[name])], nudge=(0, -2.7), tone="prior", bold=True, room=room
                ),
                kit.Labels(
                    [middle],
                    [height / 2 if inside else _above_ring(middle, height, 0.25 * high, handles)],
                    [kit.brief(table.joint[name])],
                    nudge=(0, 0 if inside else 1.8),
                    bold=True,
                    size=1.2,
                    room=(width, 0.2 * high),
                    part="likelihood",
                ),
            ]
        left = right
    x = kit.Axis(-0.02, 1.02, ticks={})
    write = kit.decimal if density else kit.brief
    ticks = {0: "0", high / 2: write(top / 2), high: write(top)}
    y = kit.Axis(
        -0.2 * high,
        1.04 * high,
        say("likelihood (density)") if density else say("likelihood"),
        ticks=ticks,
        reading="name",
    )
    return kit.Panel(
        say("Width is the prior, and area is prior × likelihood"), x, y, [*marks, *handles], box=box, aspect=0.8
    )


def ratio_text(first: Fraction, second: Fraction) -> str:
    if not first or not second:
        return f"{int(bool(first))} : {int(bool(second))}"
    ratio = first / second
    return kit.Numeral(
        f"{ratio.numerator:,} : {ratio.denominator:,}" if kit.is_short_fraction(ratio) else f"{kit.decimal(ratio)} : 1"
    )


def odds_panel(rows: Sequence[tuple[str, Fraction, Fraction]], rivals: tuple[str, str], box: kit.Box) -> kit.Panel:
    """Each row is a name and its two terms: the prior odds, each likelihood ratio, and the posterior odds."""
    if len(rows) > MAX_RATIOS + 2:
        _, firsts, seconds = zip(*rows[MAX_RATIOS:-1], strict=True)
        rest = say("× {number} more", number=len(firsts)), Fraction(math.prod(firsts)), Fraction(math.prod(seconds))
        rows = [*rows[:MAX_RATIOS], rest, rows[-1]]
    marks: list[kit.Mark] = []
    for row, (_, first, second) in enumerate(rows):
        tone = "prior" if row == 0 else "posterior" if row == len(rows) - 1 else "likelihood"
        share, edges = float(first / (first + second)) if first + second else 0, ([row - 0.38], [row + 0.38])
        marks += [
            kit.Boxes([0], [1], *edges, tone="faint", opacity=0.6),
            kit.Boxes([0], [share], *edges, tone=tone, opacity=0.6),
            kit.Labels([0.5], [row], [ratio_text(first, second)], bold=True, room=(1, 1)),
        ]
    title = say("Odds of {first} to {second}", first=kit.shorten(rivals[0], 14), second=kit.shorten(rivals[1], 14))
    return kit.Panel(
        title,
        kit.Axis(0, 1, ticks={}),
        kit.name_axis([name for name, _, _ in rows]),
        marks,
        box=box,
        aspect=0.15 + 0.09 * len(rows),
    )
