"""Draws the decision region of each class, and the decision boundary between them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from contourpy import Mpl2005ContourGenerator

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.points_2d.plot_area import PlotArea

_LINE_BREAK = np.full((1, 2), np.nan)
_MARK_GROUP = "regions"  # A guided tour can hide all these marks by this name.


@cache
def _cell_centres(rows: int, columns: int) -> Sequence[kit.Array]:
    return np.meshgrid((np.arange(columns) + 0.5) / columns, (np.arange(rows) + 0.5) / rows)


def _zero_contours(field: kit.Array) -> list[kit.Array]:
    """Return the lines along which `field` is 0, in coordinates that run from 0 to 1 across the plot area.

    This runs for each of a slider's values, which may be a hundred. contourpy's usual `contour_generator` builds a new
    mask and mesh on every call, and its default algorithm is slow to set up. Calling the Mpl2005 algorithm directly,
    with a cached mesh and None for the mask, finds the same segments in half the time.
    """
    x, y = _cell_centres(*field.shape)
    generator: Any = Mpl2005ContourGenerator(x, y, field, None)  # type: ignore[arg-type]
    lines, _ = generator.lines(0)
    return lines


class Regions:
    """The decision regions for `scores`, which is indexed by [class, cell of a grid over the plot area].

    As in a classifier's `predict`, the highest score wins a cell, and a tie goes to the first class. A cell's margin is
    the winner's lead over the runner-up. If the scores are votes, it is shaded as a share of all the cell's votes.
    """

    def __init__(self, plot_area: PlotArea, scores: kit.Array, classes: kit.Array, are_votes: bool = False) -> None:
        self.plot_area, self.classes = plot_area, classes
        self.has_integer_scores = scores.dtype.kind == "u"  # Unweighted votes are unsigned integers.
        # One pass over the classes keeps each cell's winner, and its best and second-best scores.
        best, second = np.maximum(scores[0], scores[1]), np.minimum(scores[0], scores[1])
        self.winners = (scores[1] > scores[0]).view(np.uint8)
        for position in range(2, len(scores)):
            self.winners[scores[position] > best] = position
            best, second = np.maximum(best, scores[position]), np.maximum(second, np.minimum(best, scores[position]))
        # The cap keeps a huge margin within the range of a float32.
        margins = best - second if self.has_integer_scores else np.minimum(best - second, 1e30)
        self.margins = margins.astype(np.float32)
        self.max_margin = 1  # the margin that gets the strongest shade
        if are_votes:
            self.max_margin = scores[:, 0].sum() if self.has_integer_scores else scores.sum(axis=0)

    def shading(self, levels: int = 24) -> kit.Raster:
        """Colour each cell by its winning class, more strongly where the margin is larger."""
        shades = np.minimum(self.margins * np.float32(levels / self.max_margin), levels - 1).astype(np.uint8)
        # A raster's cell holds the index of its colour × levels + its shade.
        cells = (self.winners * np.uint8(levels) + shades).reshape(self.plot_area.shape)
        colours = [kit.class_tone(label) for label in self.classes]
        return kit.Raster(cells, colours, levels, min_opacity=0.14, opacity=0.42, smooth=True, part=_MARK_GROUP)

    def boundary(self, **style: Any) -> kit.Line:
        # The boundary is where the margin changes sign. The offset keeps tied cells on the side of their winner.
        margins = self.margins + np.float32(0.5 if self.has_integer_scores else 1e-9)
        pieces = [np.empty((0, 2))]
        for position in range(1, len(self.classes)):
            # The sign is +1 where this class wins, and −1 elsewhere.
            signs = (self.winners == position).view(np.int8) * np.int8(2) - np.int8(1)
            for line in _zero_contours((margins * signs).astype(float).reshape(self.plot_area.shape)):
                pieces += [line, _LINE_BREAK]
        unit_x, unit_y = np.concatenate(pieces).T
        (left, right), (bottom, top) = self.plot_area.x, self.plot_area.y
        x, y = left + unit_x * (right - left), bottom + unit_y * (top - bottom)
        return kit.Line(x, y, smooth=True, **{"width": 0.12, "part": _MARK_GROUP, **style})

    def ties(self) -> kit.Dots:
        """Return dots over the cells where the two best classes are tied."""
        return self.plot_area.stipple(self.margins == 0, name=say("tie"), part=_MARK_GROUP)
