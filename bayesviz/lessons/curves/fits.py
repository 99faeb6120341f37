"""A polynomial or the nearest neighbours on a sample, in the sample's own units, with their errors.

An error is the root of the mean squared miss. New points come from the true curve where that is known. Otherwise
each point in turn stands in for one, and is left out of the fit.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Polynomial

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.inference.curves import CurvePosterior
from bayesviz.language.messages import plural
from bayesviz.lessons.curves.sample import Sample

NEW_X = np.linspace(0, 1, 2_001)[1::2]
ROUNDING = 1e-11  # a miss or a term that is this small beside the values is 0


def _size(misses: Array) -> float:
    return float(np.sqrt(np.mean(misses**2)))


@dataclass(frozen=True)
class Errors:
    """NaN where it cannot be told."""

    training: float = math.nan
    test: float = math.nan


class Regression:
    sample: Sample

    def at(self, x: Array) -> Array:
        raise NotImplementedError

    def _misses_when_left_out(self) -> Array:
        raise NotImplementedError

    def misses(self) -> Array:
        misses = self.sample.y - self.at(self.sample.x)
        return np.where(np.abs(misses) > ROUNDING * np.abs(self.sample.y).max(initial=0), misses, 0)

    def errors(self) -> Errors:
        sample = self.sample
        training = _size(self.misses()) if len(sample.x) else math.nan
        if sample.truth:
            return Errors(training, math.hypot(_size(self.at(NEW_X) - sample.truth.height(NEW_X)), sample.true_noise))
        return Errors(training, _size(self._misses_when_left_out()) if len(sample.x) > 1 else math.nan)


class Curve(Regression):
    """By default, least squares."""

    def __init__(self, sample: Sample, degree: int, noise: float = 1, width: float = math.inf) -> None:
        self.sample, self.degree, self.noise, self.width = sample, degree, noise, width
        if width == math.inf:
            sample.check_points()
        self.posterior = CurvePosterior(sample.summary, degree, noise / sample.up.size, width)

    @property
    def is_undecided(self) -> bool:
        """Many curves fit equally well, and no prior chooses among them."""
        return self.posterior.flat and self.degree >= self.sample.summary.places

    def at(self, x: Array) -> Array:
        return self.sample.up.back(self.posterior.mean(self.sample.across.into(x)))

    def doubt(self, x: Array) -> Array:
        return self.sample.up.size * self.posterior.doubt(self.sample.across.into(x))

    def deviation(self, x: Array) -> Array:
        """Of a new y."""
        return np.hypot(self.doubt(x), self.noise)

    def draws(self, x: Array, normals: Array) -> Array:
        return self.sample.up.back(self.posterior.draws(self.sample.across.into(x), normals))

    def _misses_when_left_out(self) -> Array:
        """Leaving a point out divides its miss by 1 − h, where h is its share in the curve's height there."""
        others = 1 - (self.doubt(self.sample.x) / self.noise) ** 2
        return self.misses() / np.where(others > 1e-9, others, math.nan)

    def weights(self) -> Array:
        """In the units of the prior."""
        sample = self.sample
        return _without_rounding(self.posterior.weights, sample.across.into(sample.x), sample.up.into(sample.y))

    def own_weights(self) -> Array:
        """Of the powers of x as it was given."""
        sample, weights = self.sample, np.zeros(self.degree + 1)
        rescaled_x = Polynomial([-sample.across.zero, 1]) / sample.across.size
        found = (sample.up.zero + sample.up.size * Polynomial(self.weights())(rescaled_x)).coef
        weights[: len(found)] = found
        return _without_rounding(weights, sample.x, sample.y)

    def call(self) -> str:
        """For a script, after the sample's `program`."""
        prior = "prior_width=np.inf" if self.posterior.flat else f"prior_width={self.width!r}"
        return f"bv.BayesianCurve(degree={self.degree}, noise={self.posterior.noise!r}, {prior}).fit(x, y)"


def _without_rounding(weights: Array, x: Array, y: Array) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        terms = np.abs(weights) * (np.abs(x).max(initial=0) or 1) ** np.arange(len(weights))
    return np.where(terms > ROUNDING * np.abs(y).max(initial=0), weights, 0)


class Neighbours(Regression):
    """The mean y of the k nearest points, and of any that are as near as the last of them."""

    def __init__(self, sample: Sample, k: int) -> None:
        if k > len(sample.x):
            raise InputError(
                plural(
                    "k = {k} asks for more neighbours than the {n:,} point.",
                    "k = {k} asks for more neighbours than the {n:,} points.",
                    len(sample.x),
                    k=k,
                )
            )
        self.sample, self.k = sample, k
        order = sample.x.argsort()
        self._x, self._sums = sample.x[order], np.r_[0, sample.y[order].cumsum()]

    def _nearest(self, x: Array, k: int) -> tuple[Array, Array]:
        """The sum of their y, and their number. They stand together in the order of x."""
        first = np.searchsorted((self._x[:-k] + self._x[k:]) / 2, x)
        radius = np.maximum(x - self._x[first], self._x[first + k - 1] - x) + 1e-13 * np.abs(self._x).max()
        start, end = self._x.searchsorted(x - radius), self._x.searchsorted(x + radius, side="right")
        return self._sums[end] - self._sums[start], end - start

    def at(self, x: Array) -> Array:
        return np.divide(*self._nearest(x, self.k))

    def _misses_when_left_out(self) -> Array:
        if self.k == len(self._x):
            return np.array([math.nan])
        total, number = self._nearest(self.sample.x, self.k + 1)
        return self.sample.y - (total - self.sample.y) / (number - 1)
