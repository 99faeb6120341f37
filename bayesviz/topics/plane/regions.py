"""Draws a classifier on a plane: the region of each class, the decision boundary between them, and the points."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self

import numpy as np
from contourpy import Mpl2005ContourGenerator

from bayesviz import kit
from bayesviz.kit import say

_LINE_BREAK = np.full((1, 2), np.nan)


@dataclass(frozen=True)
class Plane:
    """The rectangle of feature space that a picture shows, divided into a grid of `shape` = (rows, columns) cells."""

    x: tuple[float, float]
    y: tuple[float, float]
    features: tuple[str, str] = ("x₁", "x₂")
    square: bool = True  # whether one unit is equally long on both axes
    shape: tuple[int, int] = (120, 160)
    timeline: kit.Timeline | None = None  # set if x stands for dates

    @classmethod
    def between(cls, low: kit.Array, high: kit.Array, **options: Any) -> Self:
        """Return the area with these lower left and upper right corners."""
        x, y = zip(low.tolist(), high.tolist(), strict=True)
        return cls(x, y, **options)

    @classmethod
    def around(
        cls, points: kit.Array, features: tuple[str, str], margin: float | kit.Array = 0.06, min_margin: float = 1e-9
    ) -> Self:
        """Return an area that contains the points.

        Each side is padded by `margin` times the points' range, and by at least `min_margin` times their magnitude.
        """
        low, high = points.min(axis=0), points.max(axis=0)
        padding = np.maximum(np.where(high > low, margin * (high - low), 1), min_margin * np.abs(high))
        return cls.between(low - padding, high + padding, features=features, square=False)

    @cached_property
    def cell_centres(self) -> tuple[kit.Array, kit.Array]:
        rows, columns = self.shape
        return np.linspace(*self.x, 2 * columns + 1)[1::2], np.linspace(*self.y, 2 * rows + 1)[1::2]

    def cells(self) -> kit.Array:
        """Return the x and y of each cell's centre, row by row."""
        return np.stack(np.meshgrid(*self.cell_centres), axis=-1).reshape(-1, 2)

    @cached_property
    def axes(self) -> tuple[kit.Axis, kit.Axis]:
        x_axis = self.timeline.axis(*self.x, self.features[0]) if self.timeline else kit.Axis(*self.x, self.features[0])
        return x_axis, kit.Axis(*self.y, self.features[1])

    def contains(self, points: kit.Array) -> kit.Array:
        low, high = np.transpose([self.x, self.y])
        return ((points >= low) & (points <= high)).all(axis=1)

    def rounded_coordinates(self, point: Any) -> list[kit.Measured]:
        """Return a point's coordinates as numbers with enough digits to resolve 1/100 of each axis."""
        return [
            kit.Measured(value, (high - low) / 100) for value, (low, high) in zip(point, (self.x, self.y), strict=True)
        ]

    def stipple(self, marked: kit.Array, **style: Any) -> kit.Dots:
        """Return a pattern of small dots over the cells where `marked` is true."""
        sparse = marked.reshape(self.shape)[::2, ::2]
        rows, columns = np.divmod(np.flatnonzero(sparse), sparse.shape[1])
        x, y = self.cell_centres
        return kit.Dots(x[2 * columns], y[2 * rows], size=0.17, opacity=0.75, **style)

    def panel(self, title: str, marks: list[kit.Mark], *, bare: bool = False, **options: Any) -> kit.Panel:
        """Return a panel that shows this area. A `bare` panel has no ticks or axis titles."""
        axes = (kit.Axis(*self.x, ticks={}), kit.Axis(*self.y, ticks={})) if bare else self.axes
        return kit.Panel(title, *axes, marks, square=self.square, zoom=True, aspect=0.85 if bare else 1.05, **options)


@cache
def _mesh(rows: int, columns: int) -> Sequence[kit.Array]:
    return np.meshgrid((np.arange(columns) + 0.5) / columns, (np.arange(rows) + 0.5) / rows)


def _zero_contours(field: kit.Array) -> list[kit.Array]:
    """Return the lines along which `field` is 0, in coordinates that run from 0 to 1 across the plot area.

    This runs for each of a slider's values, which may be a hundred. contourpy's usual `contour_generator` builds a new
    mask and mesh on every call, and its default algorithm is slow to set up. Calling the Mpl2005 algorithm directly,
    with a cached mesh and None for the mask, finds the same segments in half the time.
    """
    generator: Any = Mpl2005ContourGenerator(*_mesh(*field.shape), field, None)  # type: ignore[call-arg, arg-type]
    lines, _ = generator.lines(0)
    return lines


class Regions:
    """The decision regions for `scores`, which is indexed by [class, cell].

    As in `predict`, the highest score wins a cell, and a tie goes to the first class. A cell's margin is the winner's
    lead over the runner-up. If the scores are votes, the margin is shaded as a share of all the cell's votes.
    """

    def __init__(self, plane: Plane, scores: kit.Array, classes: kit.Array, are_votes: bool = False) -> None:
        self.plane, self.classes = plane, classes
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
        cells = (self.winners * np.uint8(levels) + shades).reshape(self.plane.shape)
        tones = [kit.class_tone(label) for label in self.classes]
        return kit.Raster(cells, tones, levels, min_opacity=0.14, opacity=0.42, smooth=True, part="regions")

    def boundary(self, **style: Any) -> kit.Line:
        # The boundary is where the margin changes sign. The offset keeps tied cells on the side of their winner.
        margins = self.margins + np.float32(0.5 if self.has_integer_scores else 1e-9)
        pieces = [np.empty((0, 2))]
        for position in range(1, len(self.classes)):
            # The sign is +1 where this class wins, and −1 elsewhere.
            signs = (self.winners == position).view(np.int8) * np.int8(2) - np.int8(1)
            for line in _zero_contours((margins * signs).astype(float).reshape(self.plane.shape)):
                pieces += [line, _LINE_BREAK]
        unit_x, unit_y = np.concatenate(pieces).T
        (left, right), (bottom, top) = self.plane.x, self.plane.y
        x, y = left + unit_x * (right - left), bottom + unit_y * (top - bottom)
        return kit.Line(x, y, smooth=True, **{"width": 0.12, "part": "regions", **style})

    def ties(self) -> kit.Dots:
        """Return dots over the cells where the two best classes are tied."""
        return self.plane.stipple(self.margins == 0, name=say("tie"), part="regions")


def class_dots(points: kit.Array, labels: kit.Array, names: tuple[str, ...]) -> list[kit.Dots]:
    size = 0.62 if len(points) <= 400 else 0.45 if len(points) <= 1_500 else 0.32
    style: dict[str, Any] = {"size": size, "edge": "paper", "movable": True}  # "paper" is the background's colour.
    return [
        kit.Dots(*points[labels == label].T, tone=kit.class_tone(label), shape=kit.SHAPES[label], name=name, **style)
        for label, name in enumerate(names)
    ]


def point_marks(
    points: kit.Array, labels: kit.Array, names: tuple[str, ...], shown: kit.Array | None = None
) -> list[kit.Mark]:
    """Return dots for the rows in `shown`, or for all rows, and a count wherever several points coincide."""
    rows = slice(None) if shown is None else shown
    return [*class_dots(points[rows], labels[rows], names), *kit.point_counts(points, labels, shown)]


def mistake_rings(points: kit.Array, n_shown: int) -> kit.Dots:
    """Return a ring around each misclassified point. Rings are smaller if the picture shows many points in all."""
    size = 0.95 if n_shown <= 400 else 0.55
    return kit.Dots(*points.T, hollow=True, size=size, opacity=0.7, name=say("mistake"), part="mistakes")


def ellipse(centre: kit.Array, root: kit.Array, share: float = 0.95) -> kit.Array:
    """Return the outline that holds this share of a Gaussian whose covariance is `root @ root.T`."""
    angles = np.linspace(0, 2 * np.pi, 73)
    return centre + np.sqrt(-2 * np.log(1 - share)) * np.c_[np.cos(angles), np.sin(angles)] @ root.T


def star(point: kit.Array, size: float = 1.3, **style: Any) -> kit.Dots:
    return kit.Dots(point[:1], point[1:], shape="star", size=size, edge="paper", **style)


def neighbour_marks(point: kit.Array, neighbours: kit.Array) -> list[kit.Mark]:
    """Return a star at the point, and a line from the star to each neighbour."""
    # The path is the point, a neighbour and a NaN that breaks the line, for each neighbour in turn.
    ends = np.stack(np.broadcast_arrays(point, neighbours, np.nan), axis=1).reshape(-1, 2)
    return [kit.Line(*ends.T, width=0.09), star(point)]
