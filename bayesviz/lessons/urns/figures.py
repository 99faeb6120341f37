"""Draws the urns and their balls. Each urn has a row, in which bars show its prior, likelihood and posterior."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.urns.colours import BallStyle

MAX_BALLS_SHOWN = 24  # A fuller urn is drawn as a stacked bar, since nobody could count its balls by eye.
MAX_DRAWS_SHOWN = 14
MAX_TALL_ROWS = 5  # With more urns, a row has no room for a text above each bar, so the text lies on the bar.
BAR_STARTS = {"prior": 1.12, "likelihood": 2.22, "posterior": 3.32}  # An urn itself lies between x = 0 and x = 1.
BAR_LENGTH = 0.95

Contents = Mapping[str, Counter[str]]  # the balls in each urn, by the urn's name
Styles = Mapping[str, BallStyle]  # by colour
Bars = Mapping[str, tuple[kit.Values, Sequence[str]]]  # the lengths and the texts, by a key of BAR_STARTS


def ball_boxes(urn: Counter[str], row: int, row_count: int) -> dict[str, list[kit.Box]]:
    """For each colour, the box around each of its balls, or the single box of its part of a stacked bar."""
    total = urn.total()
    offsets = np.cumsum([0, *urn.values()]).tolist()
    if total > MAX_BALLS_SHOWN:
        edges = [0.06 + 0.86 * offset / total for offset in offsets]
        return {
            colour: [(left, row - 0.34, right, row - 0.02)] if urn[colour] else []
            for colour, (left, right) in zip(urn, pairwise(edges), strict=True)
        }
    # The balls fill a grid column by column. More urns make each row flatter, so the grid's ratio of height to
    # width is about 2.6 / row_count, and at most 1.
    per_column = max(round(math.sqrt(total * min(2.6 / row_count, 1))), 1)
    width = 0.86 / max(math.ceil(total / per_column), 1)
    height = 0.8 / per_column
    corners = [(0.06 + width * (n // per_column), row - 0.4 + height * (n % per_column)) for n in range(total)]
    boxes = [(left, top, left + width, top + height) for left, top in corners]
    return {colour: boxes[start:end] for colour, (start, end) in zip(urn, pairwise(offsets), strict=True)}


def _urn_marks(contents: Contents, styles: Styles) -> list[kit.Mark]:
    marks: list[kit.Mark] = []
    for row, urn in enumerate(contents.values()):
        is_stacked_bar = urn.total() > MAX_BALLS_SHOWN
        marks.append(kit.Boxes([0.02], [0.96], [row - 0.44], [row + 0.44], tone="faint"))
        for colour, boxes in ball_boxes(urn, row, len(contents)).items():
            if not boxes:
                continue
            style = styles[colour]
            left, top, right, bottom = np.transpose(boxes)
            if is_stacked_bar:
                marks.append(kit.Boxes(left, right, top, bottom, tone=style.tone))
                if style.letter:
                    marks.append(kit.Boxes(left, right, top, bottom, tone="muted", hollow=True))
            else:
                room = 0.93 * (right - left)[0], 0.93 * (bottom - top)[0]
                marks.append(style.dots((left + right) / 2, (top + bottom) / 2, size=2.4, fit_within=room))
        if is_stacked_bar:
            counts = (kit.joined([kit.thousands(urn[colour]), style.letter], " ") for colour, style in styles.items())
            marks.append(kit.Labels([0.49], [row + 0.22], [kit.joined(counts, " : ")], fit_within=(0.9, 0.45)))
    return marks


def footer_height(urn_count: int) -> float:
    """The height, in rows, of the strip below the urns that holds the button for adding an urn."""
    return min(0.11 * urn_count, 1)


def bayes_rule_panel(
    contents: Contents, styles: Styles, bars: Bars, winners: Sequence[int], handles: Sequence[kit.Handle], box: kit.Box
) -> kit.Panel:
    """A row for each urn, with its balls and its bars. The posteriors of the most probable urns are outlined."""
    count = len(contents)
    rows, is_tall = np.arange(count), count <= MAX_TALL_ROWS
    top, bottom = (rows - 0.02, rows + 0.34) if is_tall else (rows - 0.4, rows + 0.4)
    marks = _urn_marks(contents, styles)
    for tone, (lengths, texts) in bars.items():  # Each key is also the name of a palette colour (a tone).
        left = np.full(count, BAR_STARTS[tone])
        right = left + BAR_LENGTH * np.asarray(lengths)
        marks += [
            kit.Boxes(left, left + BAR_LENGTH, top, bottom, tone="faint", opacity=0.5, part=tone),
            kit.Boxes(left, right, top, bottom, tone=tone, opacity=1 if is_tall else 0.6),
            kit.Labels(
                left,
                rows - 0.22 if is_tall else rows,
                texts,
                align="left",
                size=1.3,
                offset=(0.1, 0),
                bold=tone == "posterior",
                part=tone,
                fit_within=(0.98, 0.45 if is_tall else 1),
            ),
        ]
    best = np.array(winners)
    # The outline is a little wider than the posterior bar.
    left, right = np.full(len(best), 3.25), np.full(len(best), 4.34)
    outlines = kit.Boxes(left, right, best - 0.45, best + 0.45, hollow=True, part="posterior")
    # The keys are the x of the middle of each column.
    headings = {0.5: say("balls"), 1.6: say("prior"), 2.7: say("× likelihood"), 3.8: say("→ posterior")}
    return kit.Panel(
        say("Bayes’ rule, urn by urn"),
        kit.Axis(-0.42, 4.38, ticks=headings, value_type="name"),
        replace(kit.name_axis(list(contents)), low=count - 0.5 + footer_height(count)),
        [*marks, outlines, *handles],
        box=box,
        aspect=0.27 + count * (0.17 if is_tall else 0.09),
    )


def urns_panel(contents: Contents, styles: Styles, box: kit.Box) -> kit.Panel:
    """The urns alone, without any bars."""
    y_axis = kit.name_axis(list(contents))
    return kit.Panel("", kit.Axis(0, 1, ticks={}), y_axis, _urn_marks(contents, styles), box=box, scale=1.6)


def draws_panel(draws: Sequence[str], styles: Styles, box: kit.Box) -> kit.Panel:
    latest = draws[-MAX_DRAWS_SHOWN:]
    marks = []
    for colour, style in styles.items():
        x = [i + 0.5 for i, drawn in enumerate(latest) if drawn == colour]
        marks.append(style.dots(x, [0.5] * len(x), size=2, fit_within=(0.92, 0.9), name=colour))
    if len(draws) > MAX_DRAWS_SHOWN:
        title = say("Drawn: the last {shown} of {all:,}", shown=MAX_DRAWS_SHOWN, all=len(draws))
    else:
        title = say("Drawn") if draws else say("Nothing drawn yet")
    x_axis = kit.Axis(0, max(len(latest), 8), ticks={})
    return kit.Panel(title, x_axis, kit.Axis(0, 1, ticks={}), marks, box=box, aspect=0.24)
