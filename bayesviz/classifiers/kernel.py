"""The naive Bayes factor P(value | class) as a kernel density estimate.

The estimate is the average of Gaussian kernels, one centred on each training value of the class. The width of a kernel
is its standard deviation.

A `label` is the index of a class. `membership` has shape (rows, classes), and holds each row's weight in the column of
its class. A column `varies` if it has two different training values, and otherwise its factor is dropped.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import ndtri

from bayesviz.arrays import Array
from bayesviz.classifiers.factors import MIN_VARIANCE_RATIO, GaussianFactor
from bayesviz.classifiers.features import as_float_array
from bayesviz.classifiers.kernel_sums import log_kernel_sum
from bayesviz.errors import InputError
from bayesviz.language.messages import say
from bayesviz.language.reading import NumberLike, fraction


def read_bandwidth(bandwidth: NumberLike | None) -> float | None:
    if bandwidth is None:
        return None
    if not 1e-6 <= (number := fraction(bandwidth, say("The bandwidth"))) <= 1e6:
        raise InputError(say("The bandwidth must be from 1e-6 to 1e6, or None for the rule of thumb."))
    return float(number)


def scott_bandwidth(rows: Any) -> Any:
    """Return the bandwidth that Scott's rule of thumb gives for this number of rows."""
    return rows**-0.2


@dataclass(frozen=True)
class DistinctValues:
    """A column's distinct numbers in ascending order. `codes` has each row's position among them, or −1 if missing."""

    values: Array
    codes: Array

    @classmethod
    def of(cls, column: Any) -> Self:
        codes, values = pd.factorize(as_float_array(column), sort=True)
        # A negative bound gives the smallest signed type, as the code −1 needs.
        return cls(values, codes.astype(np.min_scalar_type(-len(values) - 1)))


class KernelFactor(GaussianFactor):
    """P(value | class) is a kernel density estimate.

    As in SciPy's `gaussian_kde`, a kernel's width is the bandwidth times the class's sample standard deviation, which
    divides by n − 1. A class with only one distinct value uses the standard deviation of the whole column. A class
    with no values uses the density of the whole column.
    """

    def __init__(self, classes: int, bandwidth: float | None = None) -> None:
        super().__init__(classes)
        self.bandwidth = bandwidth
        # each class's distinct training values, and the total weight of each
        self._tallies = [(np.empty(0), np.empty(0))] * classes
        self._update_kernels()

    def learn(self, column: pd.Series, membership: Array) -> None:
        super().learn(column, membership)
        values = as_float_array(column)
        self._tallies = [
            _tally(np.r_[seen, values], np.r_[weights, new_weights])
            for (seen, weights), new_weights in zip(self._tallies, membership.T, strict=True)
        ]
        self._update_kernels()

    def _update_kernels(self) -> None:
        """Compute each class's kernels as (centres, weights), its sample size and its standard deviation."""
        whole_column = _tally(*map(np.concatenate, zip(*self._tallies, strict=True)))
        self.kernels = [tally if len(tally[0]) else whole_column for tally in self._tallies]
        self._sample_sizes = np.array([_sample_size(weights) for _, weights in self.kernels])
        column_variance = _variance(*whole_column)
        variances = [_variance(*tally) or column_variance for tally in self.kernels]
        self.deviations = np.sqrt(np.maximum(variances, MIN_VARIANCE_RATIO * column_variance))

    @property
    def widths(self) -> Array:
        """The width of each class's kernels, in the column's unit."""
        return self.deviations * (self.bandwidth or scott_bandwidth(self._sample_sizes))

    def log_density(self, values: Array, label: int) -> Array:
        """Return the class's log density at the values, which must be in ascending order."""
        centres, weights = self.kernels[label]
        return log_kernel_sum(values, centres, weights / weights.sum(), self.widths[label])

    def log_factors(self, column: Any) -> Array:
        return self.log_factors_of(DistinctValues.of(column))

    def log_factors_of(self, column: DistinctValues) -> Array:
        """Return `log_factors` for a column that is already sorted into its distinct values."""
        # The code −1 of a missing value picks the extra last column, which stays 0.
        factors = np.zeros((len(self.row_counts), len(column.values) + 1))
        if self.varies:
            for label in range(len(self.row_counts)):
                factors[label, :-1] = self.log_density(column.values, label)
        return factors.take(column.codes, axis=1).T

    def sample(self, labels: Array, uniforms: Array) -> Array:
        """Turn each uniform random number into a value drawn from the class at the same position in `labels`.

        The range from 0 to 1 is divided among the class's kernels by weight. The part in which a number falls picks the
        kernel, and its position within that part is the quantile to take from the kernel.
        """
        if not self.varies:
            return super().sample(labels, uniforms)
        values = np.empty(len(labels))
        for label, ((centres, weights), width) in enumerate(zip(self.kernels, self.widths, strict=True)):
            drawn = uniforms[labels == label] * weights.sum()
            starts = weights.cumsum() - weights
            picked = starts[1:].searchsorted(drawn, side="right")
            quantiles = np.clip((drawn - starts[picked]) / weights[picked], 1e-16, 1 - 1e-16)
            values[labels == label] = centres[picked] + width * ndtri(quantiles)
        return values


def _tally(values: Array, weights: Array) -> tuple[Array, Array]:
    """Return the distinct values in ascending order and the total weight of each, skipping NaN and weights of 0."""
    counted = (weights > 0) & ~np.isnan(values)
    distinct, codes = np.unique(values[counted], return_inverse=True)
    return distinct, np.bincount(codes, weights[counted], len(distinct))


def _sample_size(weights: Array) -> float:
    """Count a weight of w as w rows. However small the weights are, there is at least one row for each value."""
    return max(weights.sum(), len(weights), 1)


def _variance(values: Array, weights: Array) -> float:
    """Return the weighted sample variance, which divides by n − 1."""
    if len(values) < 2:
        return 0
    offsets = values - values[0]
    squares = (offsets - np.average(offsets, weights=weights)) ** 2
    return np.average(squares, weights=weights) * _sample_size(weights) / (_sample_size(weights) - 1)
