"""Heatmaps over baskets: red apples across, green apples up."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.metropolis import Chain
from bayesviz.kit import say

SHADES = 64
MAX_OUTLINES = 60
RULED = 30  # up to this many apples, cells are ruled off, and each can tell its value
TRAIL = 25  # steps of a walk that are drawn


def cell_text(value: kit.Number) -> str:
    """In as few characters as will do."""
    if isinstance(value, Fraction) and max(value.numerator, value.denominator) < 1_000:
        return kit.brief(value)
    return kit.decimal(value, 2).replace("0.", ".", 1) if value < 1 else kit.decimal(value, 2)


def heatmap(
    title: str,
    values: kit.Array,
    tone: str,
    *,
    texts: Mapping[tuple[int, int], str] | None = None,
    outlined: Sequence[tuple[int, int]] = (),
    over: Sequence[kit.Mark] = (),
    darkest: float | None = None,
    **place: Any,
) -> kit.Panel:
    """`values` is indexed by [red, green]. Anything above 0 gets at least the palest shade."""
    largest = len(values) - 1
    shades = np.ceil(np.minimum(values.T / (darkest or values.max() or 1), 1) * (SHADES - 5) - 1e-6) + 4
    readings = [kit.decimal(value) if value else "0" for value in values.T.ravel().tolist()] if largest <= RULED else []
    cells = np.where(values.T > 0, shades, 0).astype(np.uint8)
    marks: list[kit.Mark] = [kit.Raster(cells, [tone], SHADES, opacity=0.7, values=readings)]
    if largest <= RULED:
        rules = np.array([(at, at, np.nan) for at in np.arange(largest) + 0.5]).ravel()
        ends = np.tile([-1, largest + 1, np.nan], largest)
        marks.append(kit.Line(np.r_[rules, ends], np.r_[ends, rules], tone="paper", width=0.1))
    if texts:
        red, green = np.array(list(texts)).T
        marks.append(kit.Labels(red, green, list(texts.values()), room=(0.86, 1), cell=True))
    if 0 < len(outlined) <= MAX_OUTLINES:
        red, green = np.array(outlined).T
        reach = max(0.5, largest / 80)
        marks.append(kit.Boxes(red - reach, red + reach, green - reach, green + reach, hollow=True))
    return kit.Panel(
        title,
        kit.count_axis(0, largest, say("red in the basket, R₀")),
        kit.count_axis(0, largest, say("green, G₀")),
        [*marks, *over],
        aspect=0.95,
        **place,
    )


def walk_panels(chain: Chain, steps: int, left: kit.Box, right: kit.Box) -> list[kit.Panel]:
    """The first steps of a walk, beside the posterior that it should come to match."""
    trail, darkest = chain.path[max(steps - TRAIL, 0) : steps + 1].T, 1.15 * chain.posterior.max()
    walker = [kit.Line(*trail, width=0.09, opacity=0.7), kit.Dots(*trail[:, -1:], size=0.9, edge="paper")]
    return [
        heatmap(
            say("Where the walk has been"), chain.visits(steps), "posterior", over=walker, darkest=darkest, box=left
        ),
        heatmap(say("The exact posterior"), chain.posterior, "posterior", darkest=darkest, box=right),
    ]
