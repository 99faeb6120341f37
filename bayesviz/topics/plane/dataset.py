"""The training points of a classifier in the plane, and the test points on which its error is measured."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.scaling import Scale
from bayesviz.data.mixture import Mixture
from bayesviz.kit import plural, say, say_as
from bayesviz.topics.plane.regions import Plane, point_marks

MAX_SHOWN_POINTS = 5_000
GENERATED_CLASS_NAMES = say("blue"), say_as("a colour", "salmon")  # Generated classes are named after their colours.


def rows_to_draw(rows: int) -> kit.Array:
    """Return the rows to draw. A large sample is thinned at random, since a fixed step is uneven on sorted rows."""
    return (
        np.arange(rows)
        if rows <= MAX_SHOWN_POINTS
        else np.random.RandomState(0).permutation(rows)[: MAX_SHOWN_POINTS // 2]
    )


@dataclass(frozen=True)
class TestSet:
    """Weighted test points. The arrays `weights` and `costs` are indexed by [point, class].

    `weights` is how often each point occurs with each class, out of `total_weight`. On the same scale, `costs` is what
    predicting that class at that point adds to `bayes_error`, which is the error that no classifier can avoid.
    """

    points: kit.Array
    weights: kit.Array
    costs: kit.Array
    bayes_error: float = 0
    total_weight: int = 1

    @classmethod
    def of(cls, points: kit.Array, labels: kit.Array, n_classes: int) -> "TestSet":
        """Give each point a weight of 1. Sums of 1/n would be inexact, and equal errors could round differently."""
        one_hot = np.eye(n_classes)[labels]
        return cls(points, one_hot, 1 - one_hot, total_weight=len(labels))

    def error(self, predictions: kit.Array) -> Any:
        """Return the error of a prediction at each point. A 2-D array of predictions gives an error for each row."""
        cost = sum((predictions == label) @ costs for label, costs in enumerate(self.costs.T))
        return self.bayes_error + cost / self.total_weight


@dataclass(frozen=True)
class Dataset:
    """Training points, whose labels are positions in `names`. Models get the points scaled, and pictures do not."""

    points: kit.Array
    labels: kit.Array
    names: tuple[str, ...]
    plane: Plane
    script: str  # Python code that defines X and y
    test_set: TestSet | None = None
    mixture: Mixture | None = None  # the true distribution, if the points were generated
    scale: Scale | None = None
    note: str = ""
    held_out: kit.Array | None = None  # true for each row of a table that is held out for testing
    ddof: int = 0  # Naive Bayes divides by n - ddof in its standard deviations.
    painted_shown: kit.Array | None = None  # the rows to draw after editing by hand: those drawn before, and new ones
    columns: tuple[str, ...] = ()  # the table's columns for x, y and any label

    @cached_property
    def point_set(self) -> kit.PointSet:
        """The points for a `kit.Paint` control to edit. Their row numbers stay the same whatever is held out."""
        rows = np.arange(len(self.points)) if self.held_out is None else np.flatnonzero(~self.held_out)
        limits = self.plane.x, self.plane.y
        return kit.PointSet(self.points, self.labels, self.names, limits, rows, self.columns, self.plane.timeline)

    def scaled(self, points: kit.Array) -> kit.Array:
        """Return any points in the units that the models work in."""
        return self.scale(points) if self.scale else points

    @property
    def scaled_points(self) -> kit.Array:
        return self.scaled(self.points)

    def subset(self, rows: kit.Array, expression: str, variable: str = "rows") -> "Dataset":
        """Keep only these rows, and fit the scale to them. The script gains the line `variable = expression`."""
        return replace(
            self,
            points=self.points[rows],
            labels=self.labels[rows],
            painted_shown=None,
            scale=self.scale and Scale.of(self.points[rows]),
            script=f"{self.script}\n{variable} = {expression}\nX, y = X[{variable}], y[{variable}]",
        )

    @property
    def shown(self) -> kit.Array:
        is_thinned = len(self.points) > MAX_SHOWN_POINTS
        return self.painted_shown if is_thinned and self.painted_shown is not None else rows_to_draw(len(self.points))

    def dots(self) -> list[kit.Mark]:
        return point_marks(self.points, self.labels, self.names, self.shown)

    def training_as_test_set(self) -> TestSet:
        return TestSet.of(self.points, self.labels, len(self.names))

    @cached_property
    def remarks(self) -> str:
        """The sentences under a picture, which say where the points came from and which are not visible."""
        rows = len(self.points)
        outside = int((~self.plane.contains(self.points)).sum())
        thinned = plural(
            "{n:,} of {rows:,} training points is drawn; the fit uses all.",
            "{n:,} of {rows:,} training points are drawn; the fit uses all.",
            len(self.shown),
            rows=rows,
        )
        return kit.sentences(
            self.note,
            thinned if rows > MAX_SHOWN_POINTS else "",
            say("Outside the view: {outside:,} of the points.", outside=outside) if outside else "",
        )

    def scaled_script(self) -> str:
        """Return Python code that rebuilds the points as the models see them."""
        return f"{self.script}\nX = bv.Scale.of(X)(X)" if self.scale else self.script
