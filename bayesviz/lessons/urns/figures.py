"""Urns and their balls, with Bayes' rule read across each row."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import say

MAX_BALLS = 24
MAX_DRAWS = 14
STARTS = 1.12, 2.22, 3.32  # of the three bars in a row


@dataclass(frozen=True)
class Ball:
    """How balls of one name look. A letter is for those that their tone does not tell apart."""

    tone: str
    letter: str = ""

    def dots(self, x: kit.Values, y: kit.Values, **style: Any) -> kit.Dots:
        return kit.Dots(x, y, tone=self.tone, letter=self.letter, edge="muted", **style)


def places_in(urn: Counter[str], row: int, rows: int) -> dict[str, list[kit.Box]]:
    """Where each colour lies, between x = 0 and 1: a box for each ball while they can be counted by eye, and else one
    for its share."""
    total, edges = urn.total(), np.cumsum([0, *urn.values()]).tolist()
    if total > MAX_BALLS:
        ends = [0.06 + 0.86 * edge / total for edge in edges]
        return {
            colour: [(left, row - 0.34, right, row - 0.02)] if urn[colour] else []
            for colour, (left, right) in zip(urn, pairwise(ends), strict=True)
        }
    lines = max(round((total * min(2.6 / rows, 1)) ** 0.5), 1)
    width, height = 0.86 / max(-(-total // lines), 1), 0.8 / lines
    corners = [(0.06 + width * (n // lines), row - 0.4 + height * (n % lines)) for n in range(total)]
    boxes = [(left, top, left + width, top + height) for left, top in corners]
    return {colour: boxes[first:last] for colour, (first, last) in zip(urn, pairwise(edges), strict=True)}


def urn_marks(urn: Counter[str], balls: Mapping[str, Ball], row: int, rows: int) -> list[kit.Mark]:
    marks: list[kit.Mark] = [kit.Boxes([0.02], [0.96], [row - 0.44], [row + 0.44], tone="faint")]
    for colour, boxes in places_in(urn, row, rows).items():
        ball, (left, top, right, bottom) = balls[colour], np.reshape(boxes, (-1, 4)).T
        if boxes and urn.total() <= MAX_BALLS:
            room = 0.93 * (right - left)[0], 0.93 * (bottom - top)[0]
            marks.append(ball.dots((left + right) / 2, (top + bottom) / 2, size=2.4, room=room))
        elif boxes:
            marks.append(kit.Boxes(left, right, top, bottom, tone=ball.tone))
            if ball.letter:
                marks.append(kit.Boxes(left, right, top, bottom, tone="muted", hollow=True))
    if urn.total() > MAX_BALLS:
        counts = kit.joined(
            (kit.joined([kit.thousands(urn[colour]), ball.letter], " ") for colour, ball in balls.items()), " : "
        )
        marks.append(kit.Labels([0.49], [row + 0.22], [counts], room=(0.9, 0.45)))
    return marks


def tray(count: int) -> float:
    """The height, in rows, of the strip under the urns, which has the handle that adds one."""
    return min(0.11 * count, 1)


def rule_panel(
    urns: Mapping[str, Counter[str]],
    balls: Mapping[str, Ball],
    columns: dict[str, tuple[kit.Values, Sequence[str]]],
    winners: Sequence[int],
    handles: Sequence[kit.Handle],
    box: kit.Box,
) -> kit.Panel:
    """Each urn, then a bar and its text under each of prior, likelihood and posterior."""
    count = len(urns)
    middle = np.arange(count)
    marks = [mark for row, urn in enumerate(urns.values()) for mark in urn_marks(urn, balls, row, count)]
    roomy = count <= 5
    top, bottom = (middle - 0.02, middle + 0.34) if roomy else (middle - 0.4, middle + 0.4)
    for left, (tone, (lengths, texts)) in zip(STARTS, columns.items(), strict=False):
        edge = np.full(count, left)
        marks += [
            kit.Boxes(edge, edge + 0.95, top, bottom, tone="faint", opacity=0.5, part=tone),
            kit.Boxes(edge, edge + 0.95 * np.asarray(lengths), top, bottom, tone=tone, opacity=1 if roomy else 0.6),
            kit.Labels(
                edge,
                middle - 0.22 * roomy,
                texts,
                align="left",
                size=1.3,
                nudge=(0.1, 0),
                bold=tone == "posterior",
                part=tone,
                room=(0.98, 0.45 if roomy else 1),
            ),
        ]
    best = np.array(winners)
    marks.append(
        kit.Boxes([3.25] * len(best), [4.34] * len(best), best - 0.45, best + 0.45, hollow=True, part="posterior")
    )
    heads = {0.5: say("balls"), 1.6: say("prior"), 2.7: say("× likelihood"), 3.8: say("→ posterior")}
    return kit.Panel(
        say("Bayes’ rule, urn by urn"),
        kit.Axis(-0.42, 4.38, ticks=heads, reading="name"),
        replace(kit.name_axis(list(urns)), low=count - 0.5 + tray(count)),
        [*marks, *handles],
        box=box,
        aspect=0.27 + count * (0.17 if roomy else 0.09),
    )


def shelf_panel(urns: Mapping[str, Counter[str]], balls: Mapping[str, Ball], box: kit.Box) -> kit.Panel:
    marks = [mark for row, urn in enumerate(urns.values()) for mark in urn_marks(urn, balls, row, len(urns))]
    names = kit.name_axis(list(urns))
    return kit.Panel("", kit.Axis(0, 1, ticks={}), names, marks, box=box, scale=1.6)


def draws_panel(draws: Sequence[str], balls: Mapping[str, Ball], box: kit.Box) -> kit.Panel:
    latest = list(draws[-MAX_DRAWS:])
    marks: list[kit.Mark] = [
        ball.dots(
            places := [i + 0.5 for i, drawn in enumerate(latest) if drawn == colour],
            [0.5] * len(places),
            size=2,
            room=(0.92, 0.9),
            name=colour,
        )
        for colour, ball in balls.items()
    ]
    title = (
        say("Drawn: the last {shown} of {all:,}", shown=MAX_DRAWS, all=len(draws))
        if len(draws) > MAX_DRAWS
        else say("Drawn")
    )
    return kit.Panel(
        title if draws else say("Nothing drawn yet"),
        kit.Axis(0, max(len(latest), 8), ticks={}),
        kit.Axis(0, 1, ticks={}),
        marks,
        box=box,
        aspect=0.24,
    )
