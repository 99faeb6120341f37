"""Univariate distributions. Each has a density, quantiles, and `points()`, the x values at which to draw it."""

import math
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.special import betaln, ndtr, ndtri, stdtrit

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.language.messages import say
from bayesviz.language.number_parsing import NumberLike, fraction, probability

Z_GRID = np.linspace(-4, 4, 101)  # A density is drawn at these distances from its mean, in standard deviations.


def as_floats(values: ArrayLike, what: str) -> Array:
    """Convert a number or a list of numbers to an array. `what` names the argument in the error message."""
    with suppress(TypeError, ValueError, OverflowError):
        if not np.isnan(array := np.asarray(values, float)).any():
            return array
    raise InputError(say("{what} must be a number or a list of numbers.", what=what))


@dataclass(frozen=True)
class Normal:
    mean: Fraction
    variance: Fraction

    def log_density(self, x: Array) -> Array:
        variance = float(self.variance)
        return -((x - float(self.mean)) ** 2 / variance + math.log(2 * math.pi * variance)) / 2

    def density(self, x: Array) -> Array:
        return np.exp(self.log_density(x))

    def quantiles(self, levels: Array) -> Array:
        return float(self.mean) + math.sqrt(self.variance) * ndtri(levels)

    def points(self) -> Array:
        return float(self.mean) + math.sqrt(self.variance) * Z_GRID


@dataclass(frozen=True)
class StudentT:
    df: int  # degrees of freedom
    centre: Fraction
    squared_scale: Fraction

    @property
    def mean(self) -> Fraction | None:
        return self.centre if self.df > 1 else None

    @property
    def variance(self) -> Fraction | float:
        return self.squared_scale * self.df / (self.df - 2) if self.df > 2 else math.inf

    def log_density(self, x: Array) -> Array:
        squared_width = float(self.df * self.squared_scale)
        log_normaliser = betaln(1 / 2, self.df / 2) + math.log(squared_width) / 2
        return -(self.df + 1) / 2 * np.log1p((x - float(self.centre)) ** 2 / squared_width) - log_normaliser

    def density(self, x: Array) -> Array:
        return np.exp(self.log_density(x))

    def quantiles(self, levels: Array) -> Array:
        # At a level of 0 or 1, the result of stdtrit depends on SciPy's version, whereas ndtri gives ±inf.
        standard = np.where((levels == 0) | (levels == 1), ndtri(levels), stdtrit(self.df, levels))
        return float(self.centre) + math.sqrt(self.squared_scale) * standard

    def points(self) -> Array:
        """Return x values that are densest at the mode and span twice the width of the central 95%."""
        extent = math.asinh(2 * stdtrit(self.df, 0.975))
        return float(self.centre) + math.sqrt(self.squared_scale) * np.sinh(extent * Z_GRID / Z_GRID.max())


@dataclass(frozen=True, eq=False)
class NormalMixture:
    """A weighted sum of normal distributions. Their means are `origin + offsets`, which keeps precision far from 0."""

    weights: Array
    origin: float
    offsets: Array
    variances: Array

    @property
    def mean(self) -> float:
        return self.origin + float(self.weights @ self.offsets)

    @property
    def variance(self) -> float:
        return float(self.weights @ (self.variances + (self.offsets - self.weights @ self.offsets) ** 2))

    def density(self, x: Array) -> Array:
        squares = np.subtract.outer(x - self.origin, self.offsets) ** 2 / self.variances
        return np.exp(-squares / 2) @ (self.weights / np.sqrt(2 * np.pi * self.variances))

    def quantiles(self, levels: Array) -> Array:
        return self.origin + np.array([self._quantile(level) for level in levels.tolist()])

    def _quantile(self, level: float) -> float:
        if level in (0, 1):
            return float(ndtri(level))
        stds = np.sqrt(self.variances)

        def excess(offset: float) -> float:
            # The upper tail is summed directly, because its probability would be lost in a sum that is nearly 1.
            if level > 1 / 2:
                return float(1 - level - self.weights @ ndtr((self.offsets - offset) / stds))
            return float(self.weights @ ndtr((offset - self.offsets) / stds) - level)

        # The mixture's quantile lies between the lowest and the highest of its components' quantiles. A margin
        # keeps it strictly inside, as brentq needs.
        component_quantiles = self.offsets + stds * ndtri(level)
        low = (component_quantiles - stds).min()
        high = (component_quantiles + stds).max()
        return float(brentq(excess, low, high, xtol=1e-12 * stds.min(), maxiter=1_000))

    def points(self) -> Array:
        """Return x values across nearly all of the mass, with more of them across the tallest component."""
        stds = np.sqrt(self.variances)
        tallest = (self.weights / stds).argmax()
        dense = self.origin + self.offsets[tallest] + stds[tallest] * Z_GRID
        low, high = self.quantiles(np.array([0.01, 0.99]))
        return np.union1d(dense, np.linspace(low, high, len(dense)))


Distribution = Normal | StudentT | NormalMixture


def positive_fraction(value: NumberLike, what: str) -> Fraction:
    if (number := fraction(value, what)) <= 0:
        raise InputError(say("{what} must be above 0.", what=what))
    return number


def interval_levels(mass: NumberLike) -> Array:
    """Return the two quantile levels that enclose a central interval, such as 0.025 and 0.975 for 0.95."""
    return 0.5 + float(probability(mass, say("The interval’s mass"))) * np.array([-0.5, 0.5])
