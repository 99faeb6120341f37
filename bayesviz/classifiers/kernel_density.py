"""The naive Bayes factor P(value | class) as a kernel density estimate.

The estimate is the average of Gaussian kernels, one centred on each training value of the class. The width of a kernel
is its standard deviation. A label is the index of a class.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import ndtri

from bayesviz.arrays import Array
from bayesviz.classifiers.factors import MIN_VARIANCE_RATIO, GaussianFactor, code_dtype
from bayesviz.classifiers.features import as_float_array
from bayesviz.classifiers.kernel_sums import log_kernel_sum
from bayesviz.errors import InputError
from bayesviz.language.messages import say
from bayesviz.language.number_parsing import NumberLike, fraction


def read_bandwidth(bandwidth: NumberLike | None) -> float | None:
    if bandwidth is None:
        return None
    if not 1e-6 <= (number := fraction(bandwidth, say("The bandwidth"))) <= 1e6:
        raise InputError(say("The bandwidth must be from 1e-6 to 1e6, or None for the rule of thumb."))
    return float(number)


def scott_bandwidth(n_rows: Any) -> Any:
    """Return the bandwidth that Scott's rule of thumb gives for this number of rows."""
    return n_rows**-0.2


@dataclass(frozen=True)
class DistinctValues:
    """A column's distinct numbers in ascending order. `codes` has each row's position among them, or −1 if missing."""

    values: Array
    codes: Array

    @classmethod
    def of(cls, column: Any) -> Self:
        codes, values = pd.factorize(as_float_array(column), sort=True)
        return cls(values, codes.astype(code_dtype(len(values))))


class Kernels(NamedTuple):
    """A kernel for each distinct value, in ascending order, with the total weight of the rows that have that value."""

    centres: Array
    weights: Array

    @classmethod
    def at(cls, values: Array, weights: Array) -> Self:
        counted = (weights > 0) & ~np.isnan(values)
        centres, codes = np.unique(values[counted], return_inverse=True)
        return cls(centres, np.bincount(codes, weights[counted], len(centres)))

    def sample_size(self) -> float:
        """Count a weight of w as w rows. However small the weights are, there is at least one row for each value."""
        return max(self.weights.sum(), len(self.weights), 1)

    def sample_variance(self) -> float:
        """Return the weighted variance of the centres, dividing by n − 1."""
        if len(self.centres) < 2:
            return 0
        offsets = self.centres - self.centres[0]
        squares = (offsets - np.average(offsets, weights=self.weights)) ** 2
        return np.average(squares, weights=self.weights) * self.sample_size() / (self.sample_size() - 1)


class KernelFactor(GaussianFactor):
    """P(value | class) is a kernel density estimate.

    As in SciPy's `gaussian_kde`, a kernel's width is the bandwidth times the class's sample standard deviation, which
    divides by n − 1. A class with only one distinct value uses the standard deviation of the whole column. A class
    with no values uses the density of the whole column.
    """

    def __init__(self, n_classes: int, bandwidth: float | None = None) -> None:
        super().__init__(n_classes)
        self.bandwidth = bandwidth
        self._own_kernels = [Kernels(np.empty(0), np.empty(0))] * n_classes
        self._update_kernels()

    def learn(self, column: pd.Series, one_hot_weights: Array) -> None:
        super().learn(column, one_hot_weights)
        values = as_float_array(column)
        self._own_kernels = [
            Kernels.at(np.r_[own.centres, values], np.r_[own.weights, weights])
            for own, weights in zip(self._own_kernels, one_hot_weights.T, strict=True)
        ]
        self._update_kernels()

    def _update_kernels(self) -> None:
        all_centres, all_weights = map(np.concatenate, zip(*self._own_kernels, strict=True))
        whole_column = Kernels.at(all_centres, all_weights)
        self.kernels = [own if len(own.centres) else whole_column for own in self._own_kernels]
        self._sample_sizes = np.array([kernels.sample_size() for kernels in self.kernels])
        column_variance = whole_column.sample_variance()
        variances = [kernels.sample_variance() or column_variance for kernels in self.kernels]
        self.class_stds = np.sqrt(np.maximum(variances, MIN_VARIANCE_RATIO * column_variance))

    @property
    def widths(self) -> Array:
        """The width of each class's kernels, in the column's unit."""
        return self.class_stds * (self.bandwidth or scott_bandwidth(self._sample_sizes))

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
        if self.varies:  # A constant column drops its factor.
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
