"""P(value | class) as a kernel density: a small bell curve on each of the class's values, and their average."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import ndtri

from bayesviz.arrays import Array
from bayesviz.classifiers.bumps import log_bumps
from bayesviz.classifiers.factors import VARIANCE_FLOOR, Gaussian
from bayesviz.classifiers.features import numbers
from bayesviz.errors import InputError
from bayesviz.language.messages import say
from bayesviz.language.reading import Written, fraction


def checked_bandwidth(bandwidth: Written | None) -> float | None:
    if bandwidth is None:
        return None
    if not 1e-6 <= (number := fraction(bandwidth, say("The bandwidth"))) <= 1e6:
        raise InputError(say("The bandwidth must be from 1e-6 to 1e6, or None for the rule of thumb."))
    return float(number)


def scott(rows: Any) -> Any:
    """Scott's rule of thumb for the bandwidth."""
    return rows**-0.2


@dataclass(frozen=True)
class Distinct:
    """A column's different numbers in rising order, and each row's position among them, or −1 if it has no value."""

    values: Array
    codes: Array

    @classmethod
    def of(cls, column: Any) -> Self:
        codes, values = pd.factorize(numbers(column), sort=True)
        return cls(values, codes.astype(np.min_scalar_type(-len(values) - 1)))


class Kernel(Gaussian):
    """As in SciPy's `gaussian_kde`, a bump's width is the bandwidth times the class's deviation, by n − 1.

    A class with only one value has no deviation, and takes the column's. One with none takes the column's density.
    """

    def __init__(self, classes: int, bandwidth: float | None = None) -> None:
        super().__init__(classes)
        self.bandwidth = bandwidth
        self._tallies = [(np.empty(0), np.empty(0))] * classes
        self._spread()

    def learn(self, column: pd.Series, membership: Array) -> None:
        super().learn(column, membership)
        values = numbers(column)
        self._tallies = [
            _tally(np.r_[seen, values], np.r_[weights, rows])
            for (seen, weights), rows in zip(self._tallies, membership.T, strict=True)
        ]
        self._spread()

    def _spread(self) -> None:
        """For each class: its different values in order, their weights, its number of rows and its deviation."""
        whole = _tally(*map(np.concatenate, zip(*self._tallies, strict=True)))
        self.bumps = [tally if len(tally[0]) else whole for tally in self._tallies]
        self.sizes = np.array([_size(weights) for _, weights in self.bumps])
        pooled = _variance(*whole)
        variances = [_variance(*tally) or pooled for tally in self.bumps]
        self.deviations = np.sqrt(np.maximum(variances, VARIANCE_FLOOR * pooled))

    @property
    def widths(self) -> Array:
        """Of each class's bumps, in the column's unit."""
        return self.deviations * (self.bandwidth or scott(self.sizes))

    def log_density(self, values: Array, label: int) -> Array:
        """At values in rising order."""
        centres, weights = self.bumps[label]
        return log_bumps(values, centres, weights / weights.sum(), self.widths[label])

    def log_factors(self, column: Any) -> Array:
        return self.log_factors_of(Distinct.of(column))

    def log_factors_of(self, column: Distinct) -> Array:
        factors = np.zeros((len(self.rows), len(column.values) + 1))  # The code −1 picks the last, which stays 0.
        if self.varies:
            for label in range(len(self.rows)):
                factors[label, :-1] = self.log_density(column.values, label)
        return factors.take(column.codes, axis=1).T

    def sample(self, labels: Array, uniforms: Array) -> Array:
        """A uniform picks a bump, and its place within that bump's share picks the value."""
        if not self.varies:
            return super().sample(labels, uniforms)
        values = np.empty(len(labels))
        for label, ((centres, weights), width) in enumerate(zip(self.bumps, self.widths, strict=True)):
            drawn, starts = uniforms[labels == label] * weights.sum(), weights.cumsum() - weights
            picked = starts[1:].searchsorted(drawn, side="right")
            within = np.clip((drawn - starts[picked]) / weights[picked], 1e-16, 1 - 1e-16)
            values[labels == label] = centres[picked] + width * ndtri(within)
        return values


def _tally(values: Array, weights: Array) -> tuple[Array, Array]:
    counted = (weights > 0) & ~np.isnan(values)
    distinct, codes = np.unique(values[counted], return_inverse=True)
    return distinct, np.bincount(codes, weights[counted], len(distinct))


def _size(weights: Array) -> float:
    """A weight counts as so many rows. However small the weights, each value was at least one."""
    return max(weights.sum(), len(weights), 1)


def _variance(values: Array, weights: Array) -> float:
    if len(values) < 2:
        return 0
    offsets = values - values[0]
    squares = (offsets - np.average(offsets, weights=weights)) ** 2
    return np.average(squares, weights=weights) * _size(weights) / (_size(weights) - 1)
