"""The points of the curves lesson after painting, with the units in which the prior is stated."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from bayesviz import kit
from bayesviz.inference.newton_basis import SufficientStatistics
from bayesviz.kit import say
from bayesviz.lessons.curves.scatter import is_constant
from bayesviz.lessons.curves.source import (
    MAX_MAGNITUDE,
    SourceSettings,
    TrueCurve,
    is_generated,
    is_own,
    unpainted_points,
)
from bayesviz.topics.plane.dataset import Dataset
from bayesviz.topics.plane.regions import Plane

DEGREES = range(16)
MAX_LEAVE_ONE_OUT = 200  # Up to this many points, each is a fold by itself.
FOLDS = 10
MIN_GAP = 1e-150  # Newton's basis divides by the gaps between the x, and would overflow below this.
TOO_FAR = say("A painted point is too far from the others. Undo it, or clear the painting.")


class SampleSettings(SourceSettings):
    points = SourceSettings.points.copy_with(in_use=lambda s: s.painted_table())
    paint = kit.Paint(
        say("Points added, moved and erased"),
        points=lambda s: s.unpainted().point_set,
        brushes=lambda s: (),
        seeds=lambda s: s.seed if is_generated(s) else None,
    )
    rescale = kit.Switch(
        say("Rescale x and y for the prior"),
        lambda s: is_own(s) and not _is_near_unit_size(s.unpainted().points),
        when=is_own,
        rare=True,
        help=say("Then x runs from 0 to 1, and y is measured in standard deviations from its mean."),
    )

    def unpainted(self) -> Dataset:
        return unpainted_points(self.only(SourceSettings))

    def timeline(self) -> kit.Timeline | None:
        return self.unpainted().plane.timeline

    def sample(self) -> "Sample":
        return _sample(self.only(SampleSettings))

    def painted_table(self) -> kit.Cells | None:
        if not self.paint:
            return None
        timeline = self.timeline()
        points = self.sample().data.points.tolist()
        return self.points[0], *((str(timeline.moment(x)) if timeline else f"{x:.15g}", f"{y:.15g}") for x, y in points)


def _is_near_unit_size(points: kit.Array) -> bool:
    """Tell whether points are of textbook size, and so are not rescaled by default. Stored links rely on this."""
    return not len(points) or bool((np.abs(points) <= [1, 3]).all() and (np.ptp(points, axis=0) >= 0.5).all())


@dataclass(frozen=True)
class Unit:
    """A linear rescaling of one axis."""

    zero: float = 0
    size: float = 1

    def into(self, values: kit.Array | float) -> kit.Array:
        return (np.asarray(values) - self.zero) / self.size

    def back(self, values: kit.Array) -> kit.Array:
        return self.zero + self.size * values

    def script(self, values: object) -> str:
        return str(values) if self == Unit() else f"({values} - {self.zero!r}) / {self.size!r}"


def _units_of(points: kit.Array) -> tuple[Unit, Unit]:
    """Return the units in which x runs from 0 to 1, and y has mean 0 and standard deviation 1."""
    if not len(points):
        return Unit(), Unit()
    x, y = points.T
    if is_constant(y):
        up = Unit(float(y[0]), max(1e-9 * abs(float(y[0])), 1))  # The unit must stay well above the rounding of y.
    else:
        up = Unit(float(y.mean()), float(y.std()) or 1)
    return Unit(float(x.min()), float(np.ptp(x)) or 1), up


def folds_of(rows: kit.Array, unpainted: int) -> kit.Array:
    """Return each row's fold. When a point is tested, the units and σ are estimated without its whole fold."""
    return rows if unpainted <= MAX_LEAVE_ONE_OUT else rows % FOLDS


@dataclass(frozen=True)
class Sample:
    """The painted points. Their units come from the unpainted ones, so that the prior holds still under a drag."""

    data: Dataset
    folds: kit.Array
    across: Unit
    up: Unit
    scaled_by: kit.Array  # These are the points that the units come from. There are none if nothing is rescaled.
    truth: TrueCurve | None
    true_noise: float
    summary: SufficientStatistics

    def _keeping(self, kept: kit.Array | slice, across: Unit, up: Unit, degree: int) -> Self:
        data = replace(self.data, points=self.data.points[kept], labels=self.data.labels[kept])
        summary = _summary(data, across, up, degree)
        return replace(self, data=data, folds=self.folds[kept], across=across, up=up, summary=summary)

    def first(self, seen: int, degree: int) -> Self:
        """Return the first points, in the units of all the points, with only the summary that this degree needs."""
        return self._keeping(slice(seen), self.across, self.up, degree)

    def units_without(self, fold: int) -> tuple[Unit, Unit]:
        rows = len(self.scaled_by)
        return _units_of(self.scaled_by[folds_of(np.arange(rows), rows) != fold])

    def without(self, point: int) -> Self:
        """Return the other points, in the units that are estimated without this point's fold."""
        across, up = self.units_without(self.folds[point])
        return self._keeping(np.arange(len(self.x)) != point, across, up, DEGREES[-1])

    @property
    def timeline(self) -> kit.Timeline | None:
        return self.data.plane.timeline

    @property
    def x(self) -> kit.Array:
        return self.data.points[:, 0]

    @property
    def y(self) -> kit.Array:
        return self.data.points[:, 1]

    @cached_property
    def counts(self) -> list[kit.Mark]:
        """The numbers beside points that coincide."""
        return kit.point_counts(self.data.points, shown=self.data.shown)

    @property
    def is_rescaled(self) -> bool:
        return (self.across, self.up) != (Unit(), Unit())

    def program(self) -> str:
        """Return Python code that defines x and y as the model sees them."""
        rescaling = f"\nx, y = {self.across.script('x')}, {self.up.script('y')}"
        return self.data.script + (rescaling if self.is_rescaled else "")

    def check_points(self) -> None:
        if not len(self.x):
            raise kit.InputError(say("There are no points yet. Click or tap the picture to add some."))


def _summary(data: Dataset, across: Unit, up: Unit, degree: int) -> SufficientStatistics:
    x, y = data.points.T
    return SufficientStatistics.of(across.into(x), up.into(y), degree)


def _on_round_dates(strokes: kit.Strokes, plane: Plane) -> kit.Strokes:
    """Round painted dates to suit the axis, so that a point painted among years lands on a whole day."""
    if not (timeline := plane.timeline):
        return strokes
    (low, high), rounded = timeline.limits(), []
    for tool, numbers in strokes:
        if tool != "e":
            *which, x, y = numbers
            if not low <= x <= high:
                raise kit.InputError(TOO_FAR)
            numbers = *which, timeline.rounded(x, plane.x[1] - plane.x[0]), y
        rounded.append((tool, numbers))
    return tuple(rounded)


@kit.remember
def _sample(settings: SampleSettings) -> Sample:
    data = settings.unpainted()
    scaled_by = data.points if settings.rescale else data.points[:0]
    across, up = _units_of(scaled_by)
    rows = np.arange(unpainted := len(data.points))
    if strokes := _on_round_dates(settings.paint, data.plane):
        painted = data.point_set.painted(strokes)
        points, rows = painted.xy, np.where(painted.is_added, unpainted + np.arange(len(painted.xy)), painted.rows)
        if (np.abs([across.into(points[:, 0]), up.into(points[:, 1])]) > MAX_MAGNITUDE).any():
            raise kit.InputError(TOO_FAR)
        painting = (
            f"x, y = bv.paint(np.c_[x, y], np.zeros(len(x)), {list(strokes)!r}, reach={painted.tolerance!r})[0].T"
        )
        data = replace(data, points=points, labels=painted.labels, script=f"{data.script}\n{painting}")
    if np.diff(np.unique(across.into(data.points[:, 0]))).min(initial=1) < MIN_GAP:
        raise kit.InputError(say("Two different x are too close together to compute with. Round them, or erase one."))
    folds, summary = folds_of(rows, unpainted), _summary(data, across, up, DEGREES[-1])
    return Sample(data, folds, across, up, scaled_by, settings.truth(), float(settings.true_noise()), summary)
