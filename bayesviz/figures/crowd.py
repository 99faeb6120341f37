"""A thousand people, as dots and as a tree. Groups come in the order A with B, A without, not A with B, neither."""

from collections.abc import Sequence

import numpy as np

from bayesviz.arrays import Array
from bayesviz.figures.marks import Axis, Box, Dots, Labels, Line, Mark, Panel

ROWS, GAP = 25, 2
BY_TRUTH, BY_SIGN = ((0, 1), (2, 3)), ((0, 2), (1, 3))


def _places(counts: Sequence[int], blocks: Sequence[Sequence[int]]) -> list[Array]:
    """Each group's dots as x + iy, filling two blocks column by column."""
    places, start = {}, 0
    for block in blocks:
        for group in block:
            column, row = np.divmod(np.arange(start, start + counts[group]), ROWS)
            places[group], start = column + 1j * (ROWS - 1 - row), start + counts[group]
        start = (-(-start // ROWS) + GAP) * ROWS
    return [places[group] for group in range(4)]


def dots_panel(
    counts: Sequence[int], names: tuple[str, str], regrouped: float, heads: tuple[str, str], box: Box
) -> Panel:
    """`regrouped` runs from 0, sorted by the truth, to 1, sorted by the sign. Dots with the sign are solid."""
    marks: list[Mark] = []
    for group, (start, end) in enumerate(zip(_places(counts, BY_TRUTH), _places(counts, BY_SIGN), strict=True)):
        at, has_sign, truth = start + regrouped * (end - start), group % 2 == 0, group < 2
        marks.append(
            Dots(
                at.real,
                at.imag,
                tone="class1" if truth else "class0",
                shape="triangle" if truth else "circle",
                size=2,
                room=(0.8, 0.8),
                opacity=1 if has_sign else 0.3,
                name=names[not truth] * has_sign,
            )
        )
    width = sum(counts) // ROWS + GAP
    marks += [
        Labels([-0.4], [ROWS + 0.6], heads[:1], align="left", bold=True, size=1.1, room=(0.55 * width, 3)),
        Labels([width + 0.4], [ROWS + 0.6], heads[1:], align="right", size=1.1, room=(0.44 * width, 3)),
    ]
    x, y = Axis(-0.7, width + 0.7, ticks={}), Axis(-0.7, ROWS + 1.8, ticks={})
    return Panel(f"{sum(counts):,} cases", x, y, marks, box=box, square=True, tall=0.8)


def tree_panel(total: str, halves: Sequence[str], groups: Sequence[str], names: tuple[str, str], box: Box) -> Panel:
    leaves, forks = [0.125, 0.375, 0.625, 0.875], [0.25, 0.75]
    branches = [(0.5, 0.85, x, 0.68) for x in forks] + [(forks[i // 2], 0.42, x, 0.25) for i, x in enumerate(leaves)]
    marks: list[Mark] = [
        *(Line([x, x2], [y, y2], tone="class1" if x2 < 0.5 else "class0") for x, y, x2, y2 in branches),
        Labels([0.5], [0.93], [total], bold=True),
        Labels(forks, [0.61] * 2, halves, bold=True, room=(0.48, 0.2)),
        Labels(forks, [0.49] * 2, names, room=(0.48, 0.2), size=0.9),
        Labels(leaves, [0.18] * 4, groups, bold=True, room=(0.24, 0.2)),
        Labels(leaves, [0.06] * 4, ["sign", "no sign"] * 2, size=0.9),
    ]
    return Panel("The same, as a tree", Axis(ticks={}), Axis(ticks={}), marks, box=box, tall=0.55)
