"""A polynomial or the nearest neighbours on a sample, in the sample's own units, with their errors.

An error is the root of the mean squared miss. New points come from the true curve where that is known. Otherwise
each point in turn stands in for one, and is left out of the fit. For a polynomial, `leave_one_out` does that.
"""

import math
from copy import copy
from dataclasses import dataclass
from typing import Self

import numpy as np

from bayesviz import kit
from bayesviz.inference.curve_posterior import CurvePosterior
from bayesviz.inference.newton_basis import unscale_polynomial
from bayesviz.kit import plural, say
from bayesviz.lessons.curves.sample import Sample
from bayesviz.lessons.curves.scatter import root_mean_square, rounding_error
from bayesviz.lessons.curves.source import TrueCurve

NEW_X = np.linspace(0, 1, 2_001)[1::2]
HIGHEST = 1e240  # A height beyond this would overflow on its way to the picture.


def _size(misses: kit.Array) -> float:
    return float(root_mean_square(misses))


@dataclass(frozen=True)
class Errors:
    """NaN where it cannot be told."""

    training: float = math.nan
    test: float = math.nan


class Regression:
    sample: Sample

    def at(self, x: kit.Array) -> kit.Array:
        raise NotImplementedError

    def misses(self) -> kit.Array:
        misses = self.sample.y - self.at(self.sample.x)
        return np.where(np.abs(misses) > rounding_error(self.sample.x, self.sample.y), misses, 0)

    def training_error(self) -> float:
        return _size(self.misses()) if len(self.sample.x) else math.nan

    def errors_on_truth(self, truth: TrueCurve) -> Errors:
        test = math.hypot(_size(self.at(NEW_X) - truth.height(NEW_X)), self.sample.true_noise)
        return Errors(self.training_error(), test)


class Curve(Regression):
    """By default, least squares."""

    def __init__(self, sample: Sample, degree: int, noise: float = 1, width: float = math.inf) -> None:
        self.sample, self.degree, self.noise, self.width = sample, degree, noise, width
        if width == math.inf:
            sample.check_points()
        self.posterior = CurvePosterior(sample.summary, degree, noise / sample.up.size, width)

    def truncated(self, degree: int) -> Self:
        """The curve of a lower degree with the same points, noise and prior. It costs far less than a new fit."""
        curve = copy(self)
        curve.degree, curve.posterior = degree, self.posterior.truncated(degree)
        return curve

    def at_each_degree(self) -> list[Self]:
        return [self.truncated(degree) for degree in range(self.degree + 1)]

    @property
    def is_undecided(self) -> bool:
        """Many curves fit equally well, and no prior chooses among them."""
        return self.posterior.flat and self.degree >= self.sample.summary.distinct_x_count

    def at(self, x: kit.Array) -> kit.Array:
        with np.errstate(over="ignore", invalid="ignore"):
            heights = self.sample.up.back(self.posterior.mean(self.sample.across.into(x)))
        self._check_size(x, heights)
        return heights

    def doubt(self, x: kit.Array) -> kit.Array:
        with np.errstate(over="ignore", invalid="ignore"):
            doubts = self.sample.up.size * self.posterior.curve_std(self.sample.across.into(x))
        if not self.is_undecided:
            self._check_size(x, doubts)
        return doubts

    def _check_size(self, x: kit.Array, values: kit.Array) -> None:
        if not (usable := np.abs(values) <= HIGHEST).all():
            raise kit.InputError(
                say(
                    "At x = {x}, a curve of degree {degree} is too large to compute. Lower the degree, or choose an x "
                    "nearer to the points.",
                    x=kit.decimal(float(x[usable.argmin()])),
                    degree=self.degree,
                )
            )

    def deviation(self, x: kit.Array) -> kit.Array:
        """Of a new y."""
        return np.hypot(self.doubt(x), self.noise)

    def draws(self, x: kit.Array, normals: kit.Array) -> kit.Array:
        return self.sample.up.back(self.posterior.draws(self.sample.across.into(x), normals))

    def weights(self) -> kit.Array:
        """In the units of the prior."""
        sample = self.sample
        return _without_rounding(self.posterior.weights, sample.across.into(sample.x), sample.up.into(sample.y))

    def own_weights(self) -> kit.Array:
        """Of the powers of x as it was given."""
        with np.errstate(over="ignore"):
            sample, weights = self.sample, self.sample.up.size * self.weights()
        weights[0] += sample.up.zero
        return _without_rounding(
            unscale_polynomial(weights, sample.across.zero, sample.across.size), sample.x, sample.y
        )

    def call(self) -> str:
        """For a script, after the sample's `program`."""
        prior = "prior_width=np.inf" if self.posterior.flat else f"prior_width={self.width!r}"
        return f"bv.BayesianCurve(degree={self.degree}, noise={self.posterior.noise!r}, {prior}).fit(x, y)"


def _without_rounding(weights: kit.Array, x: kit.Array, y: kit.Array) -> kit.Array:
    with np.errstate(divide="ignore"):
        log_terms = np.log(np.abs(weights)) + np.arange(len(weights)) * np.log(np.abs(x).max(initial=0) or 1)
        return np.where(log_terms <= np.log(rounding_error(x, y)), 0, weights)


class Neighbours(Regression):
    """The mean y of the k nearest points, and of any that are as near as the last of them."""

    def __init__(self, sample: Sample, k: int) -> None:
        if k > len(sample.x):
            raise kit.InputError(
                plural(
                    "k = {k} asks for more neighbours than the {n:,} point.",
                    "k = {k} asks for more neighbours than the {n:,} points.",
                    len(sample.x),
                    k=k,
                )
            )
        self.sample, self.k = sample, k
        order = sample.x.argsort()
        self._centre = np.median(sample.y)  # Running sums of y itself would lose the digits in which the y differ.
        self._x, self._sums = sample.x[order], np.r_[0, (sample.y[order] - self._centre).cumsum()]

    def _nearest(self, x: kit.Array, k: int) -> tuple[kit.Array, kit.Array]:
        """The sum of their centred y, and their number. They stand together in the order of x."""
        first = np.searchsorted((self._x[:-k] + self._x[k:]) / 2, x)
        radius = np.maximum(x - self._x[first], self._x[first + k - 1] - x)
        radius += 1e-15 * (np.abs(x) + 100 * radius)  # Distances that differ only by rounding are equal.
        start, end = self._x.searchsorted(x - radius), self._x.searchsorted(x + radius, side="right")
        return self._sums[end] - self._sums[start], end - start

    def at(self, x: kit.Array) -> kit.Array:
        return self._centre + np.divide(*self._nearest(x, self.k))

    def errors(self) -> Errors:
        if self.sample.truth:
            return self.errors_on_truth(self.sample.truth)
        if self.k == len(self._x):
            return Errors(self.training_error())
        total, number = self._nearest(self.sample.x, self.k + 1)
        y = self.sample.y - self._centre
        return Errors(self.training_error(), _size(y - (total - y) / (number - 1)))
