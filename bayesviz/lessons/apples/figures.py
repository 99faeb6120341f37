"""Shows the apples of the sample and of one basket, and the handles for changing the sample or picking a basket.

A basket is a hypothesis, written as (red apples, green apples). A handle is a place to click or drag.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from bayesviz import kit
from bayesviz.inference.baskets import MAX_BASKET_SIZE, Basket
from bayesviz.kit import say

MAX_APPLES_SHOWN = 30  # With more apples, only the title gives their numbers.
SHAPES = {"red": "circle", "green": "hexagon"}


def basket_picker(heatmap_name: str, basket: Basket, largest: int, is_clicked: bool) -> list[kit.Mark]:
    """A handle that covers a heatmap and picks one of its cells, and an outline around the cell that was clicked."""
    (red, green), span = basket, [-0.5, largest + 0.5]
    description = say("Pick a basket; the arrow keys move from ({red},{green})", red=red, green=green)
    across, up = kit.Track(red, 0, largest, 1), kit.Track(green, 0, largest, 1)
    changes = {"basket": "{x}_{y}"}  # The frontend fills in the cell that was picked.
    is_tab_stop = heatmap_name == "posterior"  # The Tab key stops at only one of the three heatmaps.
    handle = kit.Handle(
        span, span, f"pick {heatmap_name}", description, changes, across=across, up=up, tab_stop=is_tab_stop
    )
    radius = max(0.5, largest / 60)  # On a large heatmap the outline is larger than its cell, to stay visible.
    x = red + radius * np.array([-1, 1, 1, -1, -1])
    y = green + radius * np.array([-1, -1, 1, 1, -1])
    return [kit.Line(x, y, tone="test", width=0.25), handle] if is_clicked else [handle]


def _apples(counts: Mapping[str, int], left: float, opacity: float = 1) -> Iterator[kit.Mark]:
    """A row of apples that starts at `left`, each one unit wide."""
    for colour, count in counts.items():
        x, y = left + 0.5 + np.arange(count), np.full(count, 0.5)
        yield kit.Dots(x, y, tone=colour, shape=SHAPES[colour], size=5, fit_within=(0.88, 0.9), opacity=opacity)
        left += count


def _row_panel(title: str, width: float, marks: list[kit.Mark], box: kit.Box) -> kit.Panel:
    return kit.Panel(title, kit.Axis(0, width, ticks={}), kit.Axis(0, 1, ticks={}), marks, box=box, aspect=0.2)


def sample_panel(sample: Basket, box: kit.Box) -> kit.Panel:
    """The apples that were drawn. Clicking one puts it back, and a + button for each colour draws another."""
    counts = dict(zip(SHAPES, sample, strict=True))
    add_texts = {"red": say("Draw one more red apple"), "green": say("Draw one more green apple")}
    remove_texts = {"red": say("Put a red apple back"), "green": say("Put a green apple back")}
    shown = counts if sum(sample) <= MAX_APPLES_SHOWN else {colour: min(count, 1) for colour, count in counts.items()}
    width = 1.3 * max(sum(shown.values()), 9)
    left = 0.22 * width  # The + buttons stand to the left of the apples.
    marks = list(_apples(shown, left))
    for i, (colour, count) in enumerate(counts.items()):
        more = {colour: str(count + 1)}
        fewer = {colour: str(count - 1)}
        if count < MAX_BASKET_SIZE:
            x = (0.05 + 0.1 * i) * width
            marks.append(kit.Handle([x], [0.5], f"add {colour}", add_texts[colour], more, symbol="+", tone=colour))
        for n in range(shown[colour]):
            span = [left, left + 1]
            marks.append(kit.Handle(span, [0, 1], f"take {colour} {n}", remove_texts[colour], fewer, tab_stop=n == 0))
            left += 1
    return _row_panel(say("Drawn: {red} red and {green} green", **counts), width, marks, box)


def basket_panel(basket: Basket, sample: Basket, box: kit.Box) -> kit.Panel:
    """The apples of one basket. Those that would be left after drawing the sample are paler."""
    (red, green), total = basket, sum(basket)
    if total > MAX_APPLES_SHOWN:
        bars: list[kit.Mark] = [
            kit.Boxes([0], [red / total], [0.2], [0.8], tone="red"),
            kit.Boxes([red / total], [1], [0.2], [0.8], tone="green"),
        ]
        return _row_panel(say("Basket ({red},{green})", red=red, green=green), 1, bars, box)
    drawn = {"red": min(red, sample[0]), "green": min(green, sample[1])}
    remaining = {"red": red - drawn["red"], "green": green - drawn["green"]}
    marks = [*_apples(drawn, 0), *_apples(remaining, sum(drawn.values()), opacity=0.35)]
    title = say("Basket ({red},{green}); pale ones were not drawn", red=red, green=green)
    return _row_panel(title, max(total, 12), marks, box)
