"""Urns and their balls, with Bayes' rule read across each row."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.kit.charts import count_axis, name_axis
from bayesviz.kit.marks import Axis, Box, Boxes, Dots, Labels, Line, Mark, Panel, Values
from bayesviz.kit.palette import class_tone
from bayesviz.language.messages import say

MOST_BALLS = 24
MOST_DRAWS = 14


@dataclass(frozen=True)
class Ball:
    """How balls of one name look. A letter is for those that their tone does not tell apart."""

    tone: str
    letter: str = ""

    def dots(self, x: Values, y: Values, **style: Any) -> Dots:
        return Dots(x, y, tone=self.tone, letter=self.letter, edge="muted", **style)


def urn_name(number: int) -> str:
    return say("Urn {number}", number=number)


def urn_marks(urn: Counter[str], balls: Mapping[str, Ball], row: int, rows: int) -> list[Mark]:
    """One urn, between x = 0 and 1: its balls while they can be counted by eye, and else their shares."""
    marks: list[Mark] = [Boxes([0.02], [0.96], [row - 0.44], [row + 0.44], tone="faint")]
    edges = np.cumsum([0, *(urn[colour] for colour in balls)])
    if urn.total() > MOST_BALLS:
        edges = 0.06 + 0.86 * edges / urn.total()
        for ball, left, right in zip(balls.values(), edges, edges[1:], strict=False):
            share = [left], [right], [row - 0.34], [row - 0.02]
            marks.append(Boxes(*share, tone=ball.tone))
            if ball.letter and right > left:
                marks.append(Boxes(*share, tone="muted", hollow=True))
        counts = " : ".join(f"{urn[colour]:,} {ball.letter}".strip() for colour, ball in balls.items())
        return [*marks, Labels([0.49], [row + 0.22], [counts], room=(0.9, 0.45))]
    lines = max(round((urn.total() * min(2.6 / rows, 1)) ** 0.5), 1)
    across = max(-(-urn.total() // lines), 1)
    for ball, first, last in zip(balls.values(), edges, edges[1:], strict=False):
        place = np.arange(first, last)
        x, y = 0.06 + 0.86 * (place // lines + 0.5) / across, row + 0.8 * ((place % lines + 0.5) / lines - 0.5)
        marks.append(ball.dots(x, y, size=2.4, room=(0.8 / across, 0.74 / lines)))
    return marks


def rule_panel(
    urns: Sequence[Counter[str]],
    balls: Mapping[str, Ball],
    columns: dict[str, tuple[Values, Sequence[str]]],
    winners: Sequence[int],
    box: Box,
) -> Panel:
    """Each urn, then a bar and its text under each of prior, likelihood and posterior."""
    count, starts = len(urns), (1.12, 2.22, 3.32)
    middle = np.arange(count)
    marks = [mark for row, urn in enumerate(urns) for mark in urn_marks(urn, balls, row, count)]
    roomy = count <= 5
    top, bottom = (middle - 0.02, middle + 0.34) if roomy else (middle - 0.4, middle + 0.4)
    for left, (tone, (lengths, texts)) in zip(starts, columns.items(), strict=True):
        edge = np.full(count, left)
        marks += [
            Boxes(edge, edge + 0.95, top, bottom, tone="faint", opacity=0.5),
            Boxes(edge, edge + 0.95 * np.asarray(lengths), top, bottom, tone=tone, opacity=1 if roomy else 0.6),
            Labels(
                edge,
                middle - 0.22 * roomy,
                texts,
                align="left",
                size=1.3,
                nudge=(0.1, 0),
                bold=tone == "posterior",
                room=(0.98, 0.45 if roomy else 1),
            ),
        ]
    best = np.array(winners)
    marks.append(Boxes([3.25] * len(best), [4.34] * len(best), best - 0.45, best + 0.45, hollow=True))
    heads = {0.5: say("balls"), 1.6: say("prior"), 2.7: say("× likelihood"), 3.8: say("→ posterior")}
    return Panel(
        say("Bayes’ rule, urn by urn"),
        Axis(0, 4.38, ticks=heads),
        name_axis([urn_name(i + 1) for i in range(count)]),
        marks,
        box=box,
        tall=0.2 + count * (0.17 if roomy else 0.09),
    )


def shelf_panel(urns: Sequence[Counter[str]], balls: Mapping[str, Ball], box: Box) -> Panel:
    marks = [mark for row, urn in enumerate(urns) for mark in urn_marks(urn, balls, row, len(urns))]
    names = name_axis([urn_name(i + 1) for i in range(len(urns))])
    return Panel("", Axis(ticks={}), names, marks, box=box, scale=1.6)


def draws_panel(draws: Sequence[str], balls: Mapping[str, Ball], box: Box) -> Panel:
    latest = list(draws[-MOST_DRAWS:])
    marks: list[Mark] = [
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
        say("Drawn: the last {shown} of {all:,}", shown=MOST_DRAWS, all=len(draws))
        if len(draws) > MOST_DRAWS
        else say("Drawn")
    )
    return Panel(
        title if draws else say("Nothing drawn yet"),
        Axis(0, max(len(latest), 8), ticks={}),
        Axis(ticks={}),
        marks,
        box=box,
        tall=0.24,
    )


def history_panel(history: Array, box: Box) -> Panel:
    draws, count = len(history) - 1, history.shape[1]
    shown = np.unique(np.linspace(0, draws, 300).round().astype(int))
    marks: list[Mark] = []
    for urn in range(count):
        x, y, tone = shown, history[shown, urn], class_tone(urn % 8)
        marks.append(Line(x, y, tone=tone, dashed=urn >= 8, name=urn_name(urn + 1) if count <= 4 else str(urn + 1)))
        if draws <= 20:
            marks.append(Dots(x, y, tone=tone))
    y_axis = Axis(-0.04, 1.04, ticks={0: "0", 0.5: "1/2", 1: "1"}, grid=True)
    return Panel(say("Posterior after each draw"), count_axis(0, max(draws, 1), say("draws")), y_axis, marks, box=box)
