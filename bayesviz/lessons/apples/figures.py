"""The apples themselves: those drawn, and those of one basket."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.baskets import LARGEST_BASKET, Basket
from bayesviz.kit import say

MAX_APPLES = 30  # in a row; more are written as numbers


def picker(name: str, basket: Basket, largest: int, picked: bool) -> list[kit.Mark]:
    """To lie over a heatmap: the handle that picks a cell, and a dashed ring around the one that has been."""
    (red, green), whole = basket, [-0.5, largest + 0.5]
    across, up = kit.Track(red, 0, largest, 1), kit.Track(green, 0, largest, 1)
    says = say("Pick a basket; the arrow keys move from ({red},{green})", red=red, green=green)
    handle = kit.Handle(
        whole, whole, f"pick {name}", says, {"basket": "{x}_{y}"}, across=across, up=up, tab=name == "posterior"
    )
    reach = max(0.5, largest / 60)
    x, y = red + reach * np.array([-1, 1, 1, -1, -1]), green + reach * np.array([-1, -1, 1, 1, -1])
    return [kit.Line(x, y, tone="test", width=0.25), handle] if picked else [handle]


def _row(counts: Mapping[str, int], start: float, **style: Any) -> list[kit.Mark]:
    marks: list[kit.Mark] = []
    for colour, number in counts.items():
        shape = "circle" if colour == "red" else "hexagon"
        marks.append(
            kit.Dots(
                start + 0.5 + np.arange(number),
                np.full(number, 0.5),
                tone=colour,
                shape=shape,
                size=5,
                room=(0.88, 0.9),
                **style,
            )
        )
        start += number
    return marks


def _panel(title: str, length: float, marks: list[kit.Mark], box: kit.Box) -> kit.Panel:
    return kit.Panel(title, kit.Axis(0, length, ticks={}), kit.Axis(0, 1, ticks={}), marks, box=box, aspect=0.2)


def sample_panel(sample: Basket, box: kit.Box) -> kit.Panel:
    counts = dict(zip(("red", "green"), sample, strict=True))
    adding = {"red": say("Draw one more red apple"), "green": say("Draw one more green apple")}
    taking = {"red": say("Put a red apple back"), "green": say("Put a green apple back")}
    drawn = counts if sum(sample) <= MAX_APPLES else {colour: min(number, 1) for colour, number in counts.items()}
    length = 1.3 * max(sum(drawn.values()), 9)
    marks, left = _row(drawn, start := 0.22 * length), start
    for i, (colour, number) in enumerate(counts.items()):
        if number < LARGEST_BASKET:
            more = {colour: str(number + 1)}
            marks.append(
                kit.Handle(
                    [(0.05 + 0.1 * i) * length], [0.5], f"add {colour}", adding[colour], more, sign="+", tone=colour
                )
            )
        for n in range(drawn[colour]):
            marks.append(
                kit.Handle(
                    [left, left + 1], [0, 1], f"take {colour} {n}", taking[colour], {colour: str(number - 1)}, tab=not n
                )
            )
            left += 1
    return _panel(say("Drawn: {red} red and {green} green", **counts), length, marks, box)


def basket_panel(basket: Basket, sample: Basket, box: kit.Box) -> kit.Panel:
    """The apples that would be left after the sample are paler."""
    title = say("Basket ({red},{green}); pale ones were not drawn", red=basket[0], green=basket[1])
    if sum(basket) > MAX_APPLES:
        share = basket[0] / sum(basket)
        bars: list[kit.Mark] = [
            kit.Boxes([0], [share], [0.2], [0.8], tone="red"),
            kit.Boxes([share], [1], [0.2], [0.8], tone="green"),
        ]
        return _panel(say("Basket ({red},{green})", red=basket[0], green=basket[1]), 1, bars, box)
    drawn = {colour: min(have, seen) for colour, have, seen in zip(("red", "green"), basket, sample, strict=True)}
    left = {colour: have - drawn[colour] for colour, have in zip(drawn, basket, strict=True)}
    return _panel(title, max(sum(basket), 12), [*_row(drawn, 0), *_row(left, sum(drawn.values()), opacity=0.35)], box)
