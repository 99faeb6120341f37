"""The leave-one-out error of a polynomial, in which nothing that predicts a point was estimated from that point.

Each point is predicted with the units and the σ of its fold. That needs no new fit. With H for the matrix that takes y
to the fitted heights, leaving out point i turns its residual into ((I − H) y)ᵢ / (I − H)ᵢᵢ. The singular value
decomposition of the powers of x gives I − H for any σ and any width of the prior.
"""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal, localcontext
from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from bayesviz import kit
from bayesviz.inference.newton_basis import NewtonBasis, to_decimals
from bayesviz.lessons.curves.fits import Curve
from bayesviz.lessons.curves.sample import DEGREES, Sample, Unit
from bayesviz.lessons.curves.scatter import root_mean_square, rounding_error

SMALLEST_DIVISOR = 1e-9  # Below this, rounding spoils the formula, and the curve is fitted again without the point.
BLOCK = 1_000  # This many points are worked on at a time, which bounds the memory.


class LeaveOneOut:
    """`noises` has the σ of each fold. Least squares needs none."""

    def __init__(self, sample: Sample, noises: Mapping[int, float] | None = None) -> None:
        self.sample = sample
        self._folds, self._fold = np.unique(sample.folds, return_inverse=True)
        self._noises = np.array([noises[fold] if noises else 1 for fold in self._folds.tolist()])
        x, summary = sample.across.into(sample.x), sample.summary
        self._basis, self._triangle = np.linalg.qr(summary.basis.at(x, DEGREES[-1])[:, : summary.distinct_x_count])
        _, place, counts = np.unique(x, return_inverse=True, return_counts=True)
        self._alone = counts[place] == 1
        self._powers: dict[Unit, tuple[kit.Array, float]] = {}
        self._others: dict[int, Sample] = {}

    @cached_property
    def _units(self) -> list[tuple[Unit, Unit]]:
        return [self.sample.units_without(fold) for fold in self._folds]

    def errors(self, degree: int, widths: Sequence[float]) -> kit.Array:
        """The root mean squared error for each width of the prior. It is NaN for fewer than two points."""
        if len(self.sample.x) < 2:
            return np.full(len(widths), math.nan)
        residuals = self._by_formula(degree, np.array(widths))
        for point, column in np.argwhere(np.isnan(residuals)).tolist():
            residuals[point, column] = self._by_fitting(point, degree, widths[column])
        return root_mean_square(residuals)

    def _by_formula(self, degree: int, widths: kit.Array) -> kit.Array:
        """The residuals at [point, width], with NaN where the formula is not accurate."""
        sample, basis = self.sample, self._basis[:, : degree + 1]
        y = sample.y - sample.up.zero
        residuals, divisors = y - basis @ (y @ basis), 1 - np.einsum("pk,pk->p", basis, basis)  # for least squares
        residuals[np.abs(residuals) <= rounding_error(sample.x, sample.y)] = 0
        free = self._alone & (
            degree + 1 >= sample.summary.distinct_x_count
        )  # The curve can pass through these at no cost.
        residuals[free] = divisors[free] = 0
        if (widths == math.inf).all() and not free.any():
            return np.tile(_divided(residuals, divisors)[:, None], len(widths))

        shifts, sizes = np.array([(up.zero - sample.up.zero, up.size) for _, up in self._units]).T
        with np.errstate(divide="ignore"):
            log_ridges = 2 * np.log((self._noises / sizes)[:, None] / widths)
        result = np.empty((len(y), len(widths)))
        for across in {across for across, _ in self._units}:
            rotation, log_squares = self._decomposed(across, degree)
            vectors = basis @ rotation
            along_y, along_ones = y @ vectors, vectors.sum(axis=0)
            points = np.flatnonzero(np.array([each == across for each, _ in self._units])[self._fold])
            for block in np.array_split(points, math.ceil(len(points) / BLOCK)):
                kit.checkpoint()
                # The points of a fold share their shrinkage, except that the free ones have another.
                kinds, kind = np.unique(2 * self._fold[block] + free[block], return_inverse=True)
                shrinkage = _shrinkage(log_ridges[kinds // 2], log_squares, kinds % 2 == 1)[kind]
                along = along_y - shifts[self._fold[block], None] * along_ones
                result[block] = _divided(
                    residuals[block, None] + np.einsum("pwk,pk->pw", shrinkage, vectors[block] * along),
                    divisors[block, None] + np.einsum("pwk,pk->pw", shrinkage, vectors[block] ** 2),
                )
        return result

    def _decomposed(self, across: Unit, degree: int) -> tuple[kit.Array, kit.Array]:
        """The left singular vectors of the powers of x in this unit, and the logarithms of the squared values."""
        if across not in self._powers:
            self._powers[across] = self._powers_in(across)
        powers, log_scale = self._powers[across]
        powers = powers[: degree + 1, : degree + 1]
        if not np.isfinite(powers).all():
            return np.identity(len(powers)), np.full(len(powers), math.nan)
        # Unlike the usual routine, Jacobi's keeps the digits of singular values that are far below the largest.
        values, _, vectors, work, _, _ = lapack.dgejsv(powers.T, joba=2, jobu=0, jobv=0, jobr=0, jobp=0)
        return vectors, 2 * (np.log(np.maximum(values, 1e-305)) + math.log(work[0] / work[1]) + log_scale)

    def _powers_in(self, across: Unit) -> tuple[kit.Array, float]:
        """The powers of x along the orthonormal basis, divided by a scale so that floats hold them, and its log."""
        summary, own = self.sample.summary, self.sample.across
        stretch = own.size / across.size
        basis = NewtonBasis(summary.basis.nodes * stretch + across.into(own.zero), summary.basis.steps * stretch)
        with localcontext(prec=40):
            powers = to_decimals(self._triangle) @ basis.powers()[: len(self._triangle)]
            scale = Decimal(10) ** (np.abs(powers).max().adjusted() // 2)
            return (powers / scale).astype(float), float(scale.ln())

    def _by_fitting(self, point: int, degree: int, width: float) -> float:
        kit.checkpoint()
        sample, fold = self.sample, self._fold[point]
        if point not in self._others:
            self._others[point] = sample.without(point)
        try:
            curve = Curve(self._others[point], degree, self._noises[fold], width)
            return float(sample.y[point] - curve.at(sample.x[[point]])[0])
        except kit.InputError:  # The prediction is too large for a float.
            return math.inf


def _shrinkage(log_ridges: kit.Array, log_squares: kit.Array, free: kit.Array) -> kit.Array:
    """The share of y that the prior leaves unfitted, λ / (d² + λ), at [point, width, singular value d].

    For a free point, only the ratios of these shares matter. They are scaled up, so that they outlast λ = 0.
    """
    with np.errstate(invalid="ignore"):
        log_sums = np.logaddexp(log_ridges[:, :, None], log_squares)
        return np.exp(np.where(free[:, None], log_sums.min(axis=2), log_ridges)[:, :, None] - log_sums)


def _divided(residuals: kit.Array, divisors: kit.Array) -> kit.Array:
    return residuals / np.where(divisors > SMALLEST_DIVISOR, divisors, math.nan)
