"""A crowd, as dots and as a tree. Groups come in the order A with B, A without, not A with B, neither."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say

HEIGHT, WIDTH, GAP = 25, 40, 2
ROWS = {1_000: 25, 10_000: 80}  # of dots. Each group of a larger crowd is an area instead.
BY_TRUTH, BY_EVIDENCE = ((0, 1), (2, 3)), ((0, 2), (1, 3))
Blocks = Sequence[Sequence[int]]


def _places(counts: Sequence[int], blocks: Blocks) -> list[kit.Array]:
    """Each group's dots as x and y, filling two blocks column by column."""
    rows, places, start = ROWS[sum(counts)], {}, 0
    for block in blocks:
        for group in block:
            column, row = np.divmod(np.arange(start, start + counts[group]), rows)
            places[group], start = HEIGHT / rows * np.array([column + 0.5, rows - row - 0.5]), start + counts[group]
        start = (-(-start // rows) + GAP * rows // HEIGHT) * rows
    return [places[group] for group in range(4)]


def _areas(counts: Sequence[int], blocks: Blocks) -> list[kit.Array]:
    """Each group's left, right, bottom and top. A block is as wide as its share, and splits by height."""
    areas, left = {}, 0.0
    for upper, lower in blocks:
        size = counts[upper] + counts[lower]
        right, split = left + WIDTH * size / sum(counts), HEIGHT * counts[lower] / (size or 1)
        areas[upper], areas[lower] = np.array([[left, right, split, HEIGHT], [left, right, 0, split]])
        left = right + GAP
    return [areas[group] for group in range(4)]


def _groups(counts: Sequence[int], names: tuple[str, str], regrouped: float) -> list[kit.Mark]:
    rows, marks = ROWS.get(sum(counts)), list[kit.Mark]()
    before, after = ((_places if rows else _areas)(counts, blocks) for blocks in (BY_TRUTH, BY_EVIDENCE))
    for group, name in enumerate((names[0], "", names[1], "")):
        at, has_evidence, truth = before[group] + regrouped * (after[group] - before[group]), group % 2 == 0, group < 2
        style: dict[str, Any] = {"tone": f"class{int(truth)}", "opacity": 1 if has_evidence else 0.3, "name": name}
        if rows:
            room = (0.85 * HEIGHT / rows,) * 2
            marks.append(kit.Dots(*at, shape="triangle" if truth else "circle", size=2, room=room, **style))
            continue
        left, right, bottom, top = at
        marks.append(kit.Boxes([left], [right], [bottom], [top], **style))
        if counts[group] and min(right - left, top - bottom) < 0.1:  # too thin to see, so it gets a hairline
            marks.append(kit.Line([left - 0.05, right + 0.05], [bottom, top], width=0.08, tone=style["tone"]))
    return marks


def dots_panel(
    counts: Sequence[int], names: tuple[str, str], regrouped: float, heads: tuple[str, str], box: kit.Box
) -> kit.Panel:
    """`regrouped` runs from 0, sorted by the truth, to 1, sorted by the evidence. Cases with the evidence are solid."""
    total, width = sum(counts), WIDTH + GAP + 0.5
    marks = _groups(counts, names, regrouped)
    marks += [
        kit.Labels([0], [HEIGHT + 1.1], heads[:1], align="left", bold=True, size=1.1, room=(0.55 * width, 3)),
        kit.Labels([width], [HEIGHT + 1.1], heads[1:], align="right", size=1.1, room=(0.44 * width, 3)),
    ]
    x, y = kit.Axis(-0.7, width + 0.2, ticks={}), kit.Axis(-0.7, HEIGHT + 2.3, ticks={})
    return kit.Panel(plural("{n:,} case", "{n:,} cases", total), x, y, marks, box=box, square=True, aspect=0.8)


def tree_panel(counts: Sequence[int], names: tuple[str, str], box: kit.Box) -> kit.Panel:
    leaves, forks = [0.125, 0.375, 0.625, 0.875], [0.25, 0.75]
    branches = [(0.5, 0.85, x, 0.68) for x in forks] + [(forks[i // 2], 0.42, x, 0.25) for i, x in enumerate(leaves)]
    marks: list[kit.Mark] = [
        *(kit.Line([x, x2], [y, y2], tone="class1" if x2 < 0.5 else "class0") for x, y, x2, y2 in branches),
        kit.Labels([0.5], [0.93], [kit.thousands(sum(counts))], bold=True),
        kit.Labels(
            forks,
            [0.61] * 2,
            [kit.thousands(sum(counts[:2])), kit.thousands(sum(counts[2:]))],
            bold=True,
            room=(0.48, 0.2),
        ),
        kit.Labels(forks, [0.49] * 2, names, room=(0.48, 0.2), size=0.9),
        kit.Labels(leaves, [0.18] * 4, [kit.thousands(count) for count in counts], bold=True, room=(0.24, 0.2)),
        kit.Labels(leaves, [0.06] * 4, ["B", say("not B")] * 2, size=0.9),
    ]
    return kit.Panel(
        say("The same, as a tree"), kit.Axis(0, 1, ticks={}), kit.Axis(0, 1, ticks={}), marks, box=box, aspect=0.55
    )
