"""Draws a population of cases as dots and as a tree. A is a hypothesis, such as an illness, and B is the evidence.

The cases fall into four groups, always in this order: A with B, A without B, not A with B, and not A without B.
The dots stand in two blocks of two groups each, and move between being sorted by A and being sorted by B.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say

HEIGHT, WIDTH, BLOCK_GAP = 25, 40, 2  # in the units of the panel's axes
# The number of rows of dots, by the number of cases. With more cases, each group is drawn as a rectangle.
DOT_ROWS = {1_000: 25, 10_000: 80}
BLOCKS_BY_A, BLOCKS_BY_B = ((0, 1), (2, 3)), ((0, 2), (1, 3))
Blocks = Sequence[Sequence[int]]


def _dot_positions(counts: Sequence[int], blocks: Blocks) -> dict[int, kit.Array]:
    """The x and y of each group's dots, which fill the two blocks column by column."""
    rows, positions, start = DOT_ROWS[sum(counts)], {}, 0
    for block in blocks:
        for group in block:
            column, row = np.divmod(np.arange(start, start + counts[group]), rows)
            positions[group] = HEIGHT / rows * np.array([column + 0.5, rows - row - 0.5])
            start += counts[group]
        # The next block starts in a new column, after a gap of empty columns.
        start = (math.ceil(start / rows) + BLOCK_GAP * rows // HEIGHT) * rows
    return positions


def _rectangles(counts: Sequence[int], blocks: Blocks) -> dict[int, kit.Array]:
    """The left, right, bottom and top of each group. A block is as wide as its share, and is split by height."""
    rectangles, left = {}, 0.0
    for upper, lower in blocks:
        size = counts[upper] + counts[lower]
        right = left + WIDTH * size / sum(counts)
        split = HEIGHT * counts[lower] / (size or 1)
        rectangles[upper], rectangles[lower] = np.array([[left, right, split, HEIGHT], [left, right, 0, split]])
        left = right + BLOCK_GAP
    return rectangles


def _group_marks(counts: Sequence[int], names: tuple[str, str], progress: float) -> list[kit.Mark]:
    """Draw each group `progress` of the way from its place when sorted by A to its place when sorted by B."""
    rows = DOT_ROWS.get(sum(counts))
    lay_out = _dot_positions if rows else _rectangles
    start, end = lay_out(counts, BLOCKS_BY_A), lay_out(counts, BLOCKS_BY_B)
    marks: list[kit.Mark] = []
    for group, name in enumerate((names[0], "", names[1], "")):
        position = start[group] + progress * (end[group] - start[group])
        is_a, has_b = group < 2, group % 2 == 0
        style: dict[str, Any] = {"tone": kit.class_tone(int(is_a)), "opacity": 1 if has_b else 0.3, "name": name}
        if rows:
            room = (0.85 * HEIGHT / rows,) * 2  # the width and height that a dot shrinks to fit
            marks.append(kit.Dots(*position, shape="triangle" if is_a else "circle", size=2, fit_within=room, **style))
            continue
        left, right, bottom, top = position
        marks.append(kit.Boxes([left], [right], [bottom], [top], **style))
        if counts[group] and min(right - left, top - bottom) < 0.1:  # A rectangle too thin to see also gets a line.
            marks.append(kit.Line([left - 0.05, right + 0.05], [bottom, top], width=0.08, tone=style["tone"]))
    return marks


def dots_panel(
    counts: Sequence[int], names: tuple[str, str], progress: float, headings: tuple[str, str], box: kit.Box
) -> kit.Panel:
    """A dot for each case, which is pale without B. `progress` runs from 0, sorted by A, to 1, sorted by B."""
    total, width = sum(counts), WIDTH + BLOCK_GAP + 0.5
    marks = _group_marks(counts, names, progress)
    marks += [
        kit.Labels([0], [HEIGHT + 1.1], headings[:1], align="left", bold=True, size=1.1, fit_within=(0.55 * width, 3)),
        kit.Labels([width], [HEIGHT + 1.1], headings[1:], align="right", size=1.1, fit_within=(0.44 * width, 3)),
    ]
    x, y = kit.Axis(-0.7, width + 0.2, ticks={}), kit.Axis(-0.7, HEIGHT + 2.3, ticks={})
    return kit.Panel(plural("{n:,} case", "{n:,} cases", total), x, y, marks, box=box, square=True, aspect=0.8)


def tree_panel(counts: Sequence[int], names: tuple[str, str], box: kit.Box) -> kit.Panel:
    """A tree that splits all the cases first by A, and then by B."""
    fork_x, leaf_x = [0.25, 0.75], [0.125, 0.375, 0.625, 0.875]
    # Each branch is (x, y) of its top and (x, y) of its bottom: first root to forks, then forks to leaves.
    branches = [(0.5, 0.85, x, 0.68) for x in fork_x] + [(fork_x[i // 2], 0.42, x, 0.25) for i, x in enumerate(leaf_x)]
    fork_counts = [kit.thousands(sum(counts[:2])), kit.thousands(sum(counts[2:]))]
    marks: list[kit.Mark] = [
        *(kit.Line([x, x2], [y, y2], tone="class1" if x2 < 0.5 else "class0") for x, y, x2, y2 in branches),
        kit.Labels([0.5], [0.93], [kit.thousands(sum(counts))], bold=True),
        kit.Labels(fork_x, [0.61] * 2, fork_counts, bold=True, fit_within=(0.48, 0.2)),
        kit.Labels(fork_x, [0.49] * 2, names, fit_within=(0.48, 0.2), size=0.9),
        kit.Labels(leaf_x, [0.18] * 4, [kit.thousands(count) for count in counts], bold=True, fit_within=(0.24, 0.2)),
        kit.Labels(leaf_x, [0.06] * 4, ["B", say("not B")] * 2, size=0.9),
    ]
    axis = kit.Axis(0, 1, ticks={})
    return kit.Panel(say("The same, as a tree"), axis, axis, marks, box=box, aspect=0.55)
