"""A crowd, as dots and as a tree. Groups come in the order A with B, A without, not A with B, neither."""

import math
from collections.abc import Sequence

import numpy as np

from bayesviz.figures.marks import Axis, Box, Boxes, Dots, Labels, Line, Mark, Panel

HEIGHT, WIDTH, GAP = 25, 40, 2  # a thousand cases fill this at one to a unit, and more stand closer
BY_TRUTH, BY_SIGN = ((0, 1), (2, 3)), ((0, 2), (1, 3))
MOST_DOTS, DOTTED_CROWD = 1_000, 10_000  # a larger group, or any in a larger crowd, is an area of the same size


def _starts(counts: Sequence[int], blocks: Sequence[Sequence[int]], rows: int) -> list[int]:
    """Each group's first place, filling two blocks column by column."""
    starts, start = {}, 0
    for block in blocks:
        for group in block:
            starts[group], start = start, start + counts[group]
        start = (-(-start // rows) + GAP * rows // HEIGHT) * rows
    return [starts[group] for group in range(4)]


def _area(start: int, count: int, rows: int) -> list[tuple[float, ...]]:
    """The places from `start` as boxes of left, right, top and bottom: part of a column, whole ones, and a part."""
    (first, top), (last, bottom) = divmod(start, rows), divmod(start + count, rows)
    if first == last:
        return [(first, first + 1, top, bottom)]
    return [(first, first + 1, top, rows), (first + 1, last, 0, rows), (last, last + 1, 0, bottom)]


def _group(group: int, count: int, way: tuple[int, int], moved: float, total: int, name: str) -> list[Mark]:
    """A group that has `moved` a share of its `way` from one first place to another."""
    rows, has_sign, truth = _rows(total), group % 2 == 0, group < 2
    side, tone, opacity = HEIGHT / rows, "class1" if truth else "class0", 1 if has_sign else 0.3
    if count <= MOST_DOTS and total <= DOTTED_CROWD:
        before, after = (np.array(np.divmod(start + np.arange(count), rows)) for start in way)
        x, y = side * (before + moved * (after - before) + 0.5)
        shape, room = "triangle" if truth else "circle", (0.8 * side, 0.8 * side)
        return [Dots(x, HEIGHT - y, tone=tone, opacity=opacity, name=name, shape=shape, size=2, room=room)]
    start = way[0] + round(moved * (way[1] - way[0]))
    left, right, top, bottom = side * np.array(_area(start, count, rows), float).T
    marks: list[Mark] = [Boxes(left, right, HEIGHT - top, HEIGHT - bottom, tone=tone, opacity=opacity, name=name)]
    if 0 < count < total / 400:  # too thin to see
        x, y = [(left[0] + right[0]) / 2], [HEIGHT - (top[0] + bottom[0]) / 2]
        text = f"{count:,} {name}" if has_sign else f"{count:,} without the sign"
        align, nudge = ("left", 0.9) if x[0] < WIDTH / 2 else ("right", -0.9)
        marks += [
            Dots(x, y, tone=tone, hollow=True, size=1.1),
            Labels(x, y, [text], align=align, nudge=(nudge, -0.3), bold=has_sign, halo=True),
        ]
    return marks


def _rows(total: int) -> int:
    return math.isqrt(total * HEIGHT // WIDTH)


def dots_panel(
    counts: Sequence[int], names: tuple[str, str], regrouped: float, heads: tuple[str, str], box: Box
) -> Panel:
    """`regrouped` runs from 0, sorted by the truth, to 1, sorted by the sign. Cases with the sign are solid."""
    total, width = sum(counts), WIDTH + GAP + 1
    ways = zip(_starts(counts, BY_TRUTH, _rows(total)), _starts(counts, BY_SIGN, _rows(total)), strict=True)
    groups = zip(counts, ways, (names[0], "", names[1], ""), strict=True)
    marks = [mark for i, (n, way, name) in enumerate(groups) for mark in _group(i, n, way, regrouped, total, name)]
    marks.sort(key=lambda mark: not isinstance(mark, Boxes))  # no area may cover a ring
    marks += [
        Labels([0], [HEIGHT + 1.1], heads[:1], align="left", bold=True, size=1.1, room=(0.55 * width, 3)),
        Labels([width], [HEIGHT + 1.1], heads[1:], align="right", size=1.1, room=(0.44 * width, 3)),
    ]
    x, y = Axis(-0.7, width + 0.2, ticks={}), Axis(-0.7, HEIGHT + 2.3, ticks={})
    return Panel(f"{total:,} cases", x, y, marks, box=box, square=True, tall=0.8)


def tree_panel(counts: Sequence[int], names: tuple[str, str], box: Box) -> Panel:
    leaves, forks = [0.125, 0.375, 0.625, 0.875], [0.25, 0.75]
    branches = [(0.5, 0.85, x, 0.68) for x in forks] + [(forks[i // 2], 0.42, x, 0.25) for i, x in enumerate(leaves)]
    marks: list[Mark] = [
        *(Line([x, x2], [y, y2], tone="class1" if x2 < 0.5 else "class0") for x, y, x2, y2 in branches),
        Labels([0.5], [0.93], [f"{sum(counts):,}"], bold=True),
        Labels(forks, [0.61] * 2, [f"{sum(counts[:2]):,}", f"{sum(counts[2:]):,}"], bold=True, room=(0.48, 0.2)),
        Labels(forks, [0.49] * 2, names, room=(0.48, 0.2), size=0.9),
        Labels(leaves, [0.18] * 4, [f"{count:,}" for count in counts], bold=True, room=(0.24, 0.2)),
        Labels(leaves, [0.06] * 4, ["sign", "no sign"] * 2, size=0.9),
    ]
    return Panel("The same, as a tree", Axis(ticks={}), Axis(ticks={}), marks, box=box, tall=0.55)
