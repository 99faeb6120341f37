"""The ranges of a picture's two axes, and the grid of cells on which a model is evaluated."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from bayesviz import kit


@dataclass(frozen=True)
class PlotArea:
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
        # Points half a cell apart alternate between the cells' edges and their centres.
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
        every_second_cell = marked.reshape(self.shape)[::2, ::2]
        rows, columns = np.divmod(np.flatnonzero(every_second_cell), every_second_cell.shape[1])
        x, y = self.cell_centres
        return kit.Dots(x[2 * columns], y[2 * rows], size=0.17, opacity=0.75, **style)

    def panel(self, title: str, marks: list[kit.Mark], *, bare: bool = False, **options: Any) -> kit.Panel:
        """Return a panel that shows this area. A `bare` panel has no ticks or axis titles."""
        axes = (kit.Axis(*self.x, ticks={}), kit.Axis(*self.y, ticks={})) if bare else self.axes
        aspect = 0.85 if bare else 1.05  # height divided by width, on a phone
        return kit.Panel(title, *axes, marks, square=self.square, zoom=True, aspect=aspect, **options)
