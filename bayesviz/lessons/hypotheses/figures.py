"""Draws Bayes' rule in two ways: as the areas of columns, and as prior odds times likelihood ratios."""

import math
from collections.abc import Sequence
from fractions import Fraction

from bayesviz import kit
from bayesviz.inference.table import BayesTable
from bayesviz.kit import say
from bayesviz.lessons.hypotheses.solution import OddsRow, ratio_text
from bayesviz.topics.history import hypothesis_tone

MAX_RATIO_ROWS = 5  # Any further likelihood ratios are multiplied into the last of these rows.
MIN_LABELLED_PRIOR = 0.1  # A narrower column has no room for its labels.


def _clear_of_handle(x: float, y: float, space: float, handles: Sequence[kit.Mark]) -> float:
    """Return the height above which a label goes: y, or that of the vertical drag handle at x if below y + space."""
    heights = (mark.y[0] for mark in handles if isinstance(mark, kit.Handle) and mark.up and math.isclose(mark.x[0], x))
    return next((float(height) for height in heights if height < y + space), y)


def area_panel(
    table: BayesTable[str], axis_max: Fraction, handles: Sequence[kit.Mark], box: kit.Box, has_densities: bool
) -> kit.Panel:
    """A column for each hypothesis, as wide as its prior and filled as high as its likelihood."""
    marks: list[kit.Mark] = []
    top = max(float(axis_max), 1e-300)  # Likelihoods that are too small for a float are drawn scaled up.
    # The pale columns extend far above the axis, because during a drag they may be drawn on a taller axis.
    ceiling = 10 * top if has_densities else min(10 * top, 1)
    left = 0.0
    for i, (name, prior) in enumerate(table.prior.items()):
        width = float(prior)
        height = float(table.likelihood[name] / axis_max) * top
        right, middle = left + width, left + width / 2
        marks += [
            kit.Boxes([left], [right], [0], [ceiling], tone=hypothesis_tone(i), opacity=0.15),
            kit.Boxes([left], [right], [0], [height], tone=hypothesis_tone(i), opacity=0.8, part="likelihood"),
            kit.Line([right, right], [0, ceiling], tone="paper", width=0.12),
        ]
        if width > MIN_LABELLED_PRIOR:
            room = (0.92 * width, 0.1 * top)  # the width and height into which a label must fit
            fits_inside = height > 0.25 * top
            marks += [
                kit.Labels([middle], [0], [kit.shorten(name)], offset=(0, -1.4), fit_within=room),
                kit.Labels(
                    [middle], [0], [kit.brief(prior)], offset=(0, -2.7), tone="prior", bold=True, fit_within=room
                ),
                kit.Labels(
                    [middle],
                    [height / 2 if fits_inside else _clear_of_handle(middle, height, 0.25 * top, handles)],
                    [kit.brief(table.joint[name])],
                    offset=(0, 0 if fits_inside else 1.8),
                    bold=True,
                    size=1.2,
                    fit_within=(width, 0.2 * top),
                    part="likelihood",
                ),
            ]
        left = right
    write, y_title = (kit.decimal, say("likelihood (density)")) if has_densities else (kit.brief, say("likelihood"))
    ticks = {0: "0", top / 2: write(axis_max / 2), top: write(axis_max)}
    y_axis = kit.Axis(-0.2 * top, 1.04 * top, y_title, ticks=ticks, value_type="name")
    title = say("Width is the prior, and area is prior × likelihood")
    return kit.Panel(title, kit.Axis(-0.02, 1.02, ticks={}), y_axis, [*marks, *handles], box=box, aspect=0.8)


def odds_panel(rows: Sequence[OddsRow], target: str, rival: str, box: kit.Box) -> kit.Panel:
    """A bar for each row: the prior odds of the target to its rival, each likelihood ratio, and the posterior odds."""
    if len(rows) > MAX_RATIO_ROWS + 2:  # The first and the last row are odds, not likelihood ratios.
        _, firsts, seconds = zip(*rows[MAX_RATIO_ROWS:-1], strict=True)
        rest = say("× {number} more", number=len(firsts)), Fraction(math.prod(firsts)), Fraction(math.prod(seconds))
        rows = [*rows[:MAX_RATIO_ROWS], rest, rows[-1]]
    marks: list[kit.Mark] = []
    for row, (_, first, second) in enumerate(rows):
        tone = {0: "prior", len(rows) - 1: "posterior"}.get(row, "likelihood")
        share = float(first / (first + second)) if first + second else 0
        marks += [
            kit.Boxes([0], [1], [row - 0.38], [row + 0.38], tone="faint", opacity=0.6),
            kit.Boxes([0], [share], [row - 0.38], [row + 0.38], tone=tone, opacity=0.6),
            kit.Labels([0.5], [row], [ratio_text(first, second)], bold=True, fit_within=(1, 1)),
        ]
    title = say("Odds of {first} to {second}", first=kit.shorten(target, 14), second=kit.shorten(rival, 14))
    y_axis = kit.name_axis([label for label, _, _ in rows])
    return kit.Panel(title, kit.Axis(0, 1, ticks={}), y_axis, marks, box=box, aspect=0.15 + 0.09 * len(rows))
