"""The leave-one-out error of a polynomial, in which nothing that predicts a point was estimated from that point.

Each point is predicted with the scalings of x and y, and the noise σ, that were estimated without its fold. In a small
sample a fold is a single point. No new fit is needed: if H is the hat matrix, which takes y to the fitted values, then
leaving out point i turns its residual into ((I − H) y)ᵢ / (I − H)ᵢᵢ.

The singular value decomposition (SVD) of the powers of x gives I − H for any σ and any prior. An infinite prior
standard deviation gives least squares.
"""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal, localcontext
from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from bayesviz import kit
from bayesviz.inference.newton_basis import NewtonBasis, to_decimals
from bayesviz.lessons.curves.floats import root_mean_square, rounding_error
from bayesviz.lessons.curves.regression import Curve
from bayesviz.lessons.curves.sample import MAX_DEGREE, Sample, Scaling

MIN_DIVISOR = 1e-9  # Below this, rounding spoils the formula, and the curve is fitted again without the point.
BLOCK_POINTS = 1_000  # the number of points that are worked on at a time, to bound the memory


class LeaveOneOut:
    """The leave-one-out errors on one sample. `noises` has the σ of each fold, and least squares needs none."""

    def __init__(self, sample: Sample, noises: Mapping[int, float] | None = None) -> None:
        self.sample = sample
        self._folds, self._fold_index = np.unique(sample.folds, return_inverse=True)
        self._noises = np.array([noises[fold] if noises else 1 for fold in self._folds.tolist()])
        x = sample.x_scaling.apply(sample.x)
        statistics = sample.statistics
        # The first n + 1 columns of the orthonormal `_basis` span the polynomials of degree n at the points.
        # `_triangle` converts weights in the sample's own basis, of Newton polynomials, to weights in this one.
        self._basis, self._triangle = np.linalg.qr(statistics.basis.at(x, MAX_DEGREE)[:, : statistics.distinct_x_count])
        _, x_index, counts = np.unique(x, return_inverse=True, return_counts=True)
        self._has_unique_x = counts[x_index] == 1
        self._powers: dict[Scaling, tuple[kit.Array, float]] = {}
        self._samples_without: dict[int, Sample] = {}

    @cached_property
    def _fold_scalings(self) -> list[tuple[Scaling, Scaling]]:
        return [self.sample.scalings_without(fold) for fold in self._folds]

    def errors(self, degree: int, prior_stds: Sequence[float]) -> kit.Array:
        """Return the root mean squared error under each prior. It is NaN for fewer than two points."""
        if len(self.sample.x) < 2:
            return np.full(len(prior_stds), math.nan)
        residuals = self._residuals_by_formula(degree, np.array(prior_stds))
        for point, column in np.argwhere(np.isnan(residuals)).tolist():
            residuals[point, column] = self._residual_by_refitting(point, degree, prior_stds[column])
        return root_mean_square(residuals)

    def _residuals_by_formula(self, degree: int, prior_stds: kit.Array) -> kit.Array:
        """Return the residuals, indexed by [point, prior], with NaN where the formula is not accurate."""
        sample, basis = self.sample, self._basis[:, : degree + 1]
        y = sample.y - sample.y_scaling.offset
        # These are (I − H) y and the diagonal of I − H for least squares. A prior adds a term to each.
        residuals = y - basis @ (y @ basis)
        divisors = 1 - np.einsum("pk,pk->p", basis, basis)
        residuals[np.abs(residuals) <= rounding_error(sample.x, sample.y)] = 0
        # With a weight for each distinct x, the curve passes through any point whose x is unique.
        interpolated = self._has_unique_x & (degree + 1 >= sample.statistics.distinct_x_count)
        residuals[interpolated] = divisors[interpolated] = 0
        if (prior_stds == math.inf).all() and not interpolated.any():
            return np.tile(_divide_or_nan(residuals, divisors)[:, None], len(prior_stds))

        # In the subscripts below, p is a point, s a prior std and k a singular vector.
        offsets, scales = np.array([(y_scaling.offset, y_scaling.scale) for _, y_scaling in self._fold_scalings]).T
        shifts = offsets - sample.y_scaling.offset  # how far each fold's centre of y is from the whole sample's
        with np.errstate(divide="ignore"):  # The ridge penalty is λ = (σ / prior_std)², with σ for the scaled y.
            log_ridges = 2 * np.log((self._noises / scales)[:, None] / prior_stds)
        result = np.empty((len(y), len(prior_stds)))
        for x_scaling in {x_scaling for x_scaling, _ in self._fold_scalings}:
            rotation, log_squares = self._svd(x_scaling, degree)
            vectors = basis @ rotation
            projected_y = y @ vectors
            projected_ones = vectors.sum(axis=0)
            points = np.flatnonzero(np.array([each == x_scaling for each, _ in self._fold_scalings])[self._fold_index])
            for block in np.array_split(points, math.ceil(len(points) / BLOCK_POINTS)):
                kit.checkpoint()  # The computation can be cancelled here.
                # The points of a fold share their shrinkage, except that the interpolated ones have another.
                # So a group's number is twice its fold's index, plus 1 if its points are interpolated.
                groups, group_index = np.unique(2 * self._fold_index[block] + interpolated[block], return_inverse=True)
                shrinkage = _shrinkage(log_ridges[groups // 2], log_squares, groups % 2 == 1)[group_index]
                projected = projected_y - shifts[self._fold_index[block], None] * projected_ones
                result[block] = _divide_or_nan(
                    residuals[block, None] + np.einsum("psk,pk->ps", shrinkage, vectors[block] * projected),
                    divisors[block, None] + np.einsum("psk,pk->ps", shrinkage, vectors[block] ** 2),
                )
        return result

    def _svd(self, x_scaling: Scaling, degree: int) -> tuple[kit.Array, kit.Array]:
        """Return the left singular vectors of the scaled x's powers, and the logs of the squared singular values."""
        if x_scaling not in self._powers:
            self._powers[x_scaling] = self._scaled_powers(x_scaling)
        powers, log_scale = self._powers[x_scaling]
        powers = powers[: degree + 1, : degree + 1]
        if not np.isfinite(powers).all():
            return np.identity(len(powers)), np.full(len(powers), math.nan)
        # Unlike the usual routine, Jacobi's keeps the digits of singular values that are far below the largest.
        # joba=2 asks for that even if both rows and columns differ in scale, and jobr=jobp=0 leave tiny values alone.
        values, _, vectors, work, _, _ = lapack.dgejsv(powers.T, joba=2, jobu=0, jobv=0, jobr=0, jobp=0)
        # LAPACK may scale the singular values to avoid overflow, which work[0] / work[1] undoes.
        return vectors, 2 * (np.log(np.maximum(values, 1e-305)) + math.log(work[0] / work[1]) + log_scale)

    def _scaled_powers(self, x_scaling: Scaling) -> tuple[kit.Array, float]:
        """Return the powers of x in the orthonormal basis, divided so that floats hold them, and the divisor's log."""
        newton, current = self.sample.statistics.basis, self.sample.x_scaling
        stretch = current.scale / x_scaling.scale
        newton = NewtonBasis(newton.nodes * stretch + x_scaling.apply(current.offset), newton.steps * stretch)
        with localcontext(prec=40):
            powers = to_decimals(self._triangle) @ newton.powers()[: len(self._triangle)]
            # `adjusted` is the decimal exponent. Dividing out half of it leaves room for the smallest powers too.
            scale = Decimal(10) ** (np.abs(powers).max().adjusted() // 2)
            return (powers / scale).astype(float), float(scale.ln())

    def _residual_by_refitting(self, point: int, degree: int, prior_std: float) -> float:
        kit.checkpoint()
        sample, fold = self.sample, self._fold_index[point]
        if point not in self._samples_without:
            self._samples_without[point] = sample.without(point)
        try:
            curve = Curve(self._samples_without[point], degree, self._noises[fold], prior_std)
            return float(sample.y[point] - curve.predict(sample.x[[point]])[0])
        except kit.InputError:  # The prediction is too large for a float.
            return math.inf


def _shrinkage(log_ridges: kit.Array, log_squares: kit.Array, interpolated: kit.Array) -> kit.Array:
    """Return the share of y that the prior leaves unfitted, λ / (d² + λ), indexed by [group, prior, singular value d].

    For interpolated points, only the ratios of the shares matter. They are scaled up, so as not to vanish at λ = 0.
    """
    with np.errstate(invalid="ignore"):
        log_sums = np.logaddexp(log_ridges[:, :, None], log_squares)
        return np.exp(np.where(interpolated[:, None], log_sums.min(axis=2), log_ridges)[:, :, None] - log_sums)


def _divide_or_nan(residuals: kit.Array, divisors: kit.Array) -> kit.Array:
    return residuals / np.where(divisors > MIN_DIVISOR, divisors, math.nan)
