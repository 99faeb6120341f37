"""A die's chance of each face next, and for three faces the whole posterior."""

from collections.abc import Sequence

import numpy as np

from bayesviz import kit
from bayesviz.inference.conjugate import Die
from bayesviz.kit import say
from bayesviz.topics.estimates import MLE, with_enough_digits

CORNERS = np.array([[0, 0], [0.5, 0.75**0.5], [1, 0]])
NAME_PLACES = (-0.1, -0.07, "left"), (0.5, 0.94, "center"), (1.1, -0.07, "right")
TRIANGLE = kit.Axis(-0.12, 1.12, ticks={}), kit.Axis(-0.16, 1.02, ticks={})
CELLS, SHADES = 110, 12


def face_axis(names: Sequence[str]) -> kit.Axis:
    return kit.name_axis(kit.shorten_all(names, 15))


def tall_for(faces: int) -> float:
    return 0.2 + 0.115 * faces


def _mle(x: kit.Values, y: kit.Values, room: tuple[float, float] | None = None) -> kit.Dots:
    return kit.Dots(x, y, tone="likelihood", shape="diamond", edge="ink", size=0.8, room=room, name=MLE)


def next_panel(names: Sequence[str], die: Die, box: kit.Box) -> kit.Panel:
    rows, mean = np.arange(len(names)), np.array(die.mean, float)
    ends = np.array([[*die.interval(face), np.nan] for face in die.faces])
    texts = [kit.both(with_enough_digits(chance, row[:2])) for chance, row in zip(die.mean, ends, strict=True)]
    marks: list[kit.Mark] = [
        kit.Boxes(0 * mean, mean, rows, rows + 0.34, tone="posterior", opacity=0.7),
        kit.Line(ends.ravel(), np.repeat(rows + 0.17, 3), width=0.13, name=say("95% credible")),
        kit.Labels(0 * mean, rows - 0.2, texts, align="left", size=1.2, bold=True, room=(1, 0.42)),
    ]
    if die.mle:
        mle = np.array(die.mle, float)
        marks.append(_mle(mle, rows + 0.17, room=(1, 0.36)))
    x = kit.Axis(-0.04, 1.04, ticks={0: "0", 0.5: "1/2", 1: "1"}, grid=True)
    return kit.Panel(say("The next throw"), x, face_axis(names), marks, box=box, aspect=tall_for(len(names)))


def triangle_panel(names: Sequence[str], die: Die, box: kit.Box) -> kit.Panel:
    """Each point is a die with three faces. The nearer it is to a corner, the higher that face's chance."""
    marks: list[kit.Mark] = [_density(die)] if all(die.parameters) else []
    marks.append(kit.Line(*CORNERS[[0, 1, 2, 0]].T, tone="muted", width=0.09))
    for name, (x, y, align) in zip(kit.shorten_all(names, 15), NAME_PLACES, strict=True):
        marks.append(kit.Labels([x], [y], [name], align=align, room=(0.6, 1)))
    if die.mle:
        x, y = np.array(die.mle, float) @ CORNERS
        marks.append(_mle([x], [y]))
    x, y = np.array(die.mean, float) @ CORNERS
    marks.append(kit.Dots([x], [y], edge="paper", size=0.8, name=say("mean")))
    return kit.Panel(say("The posterior over all dice"), *TRIANGLE, marks, box=box, square=True, aspect=0.95)


def _density(die: Die) -> kit.Raster:
    middles = (np.arange(CELLS) + 0.5) / CELLS
    x, y = np.meshgrid(*(axis.low + middles * (axis.high - axis.low) for axis in TRIANGLE))
    second = y / CORNERS[1, 1]
    chances = np.stack([1 - x - second / 2, second, x - second / 2], axis=-1)
    inside = (chances > 0).all(axis=-1)
    # Below α = 1 the density can rise without end at an edge, so it is read a little way in.
    logs = np.log(np.maximum(chances[inside], 0.01)) @ (np.array(die.parameters, float) - 1)
    cells = np.zeros(inside.shape, np.uint8)
    cells[inside] = np.rint((SHADES - 1) * np.exp(logs - logs.max()))
    return kit.Raster(cells, ["posterior"], SHADES, opacity=0.85, smooth=True)
