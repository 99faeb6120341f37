"""P(value | class) for one column of a table. A missing value drops the factor: it is 1 for every class.

Learning replaces a factor's arrays and never changes them, so a shallow copy of a factor is independent of it.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from bayesviz.arrays import Array
from bayesviz.classifiers.base import log
from bayesviz.classifiers.counting import smoothed
from bayesviz.classifiers.features import check_range, numbers
from bayesviz.errors import InputTypeError
from bayesviz.language.messages import say

VARIANCE_FLOOR = 1e-9  # of the column's own variance, so that its unit changes nothing


class Categorical:
    """(count + α) / (rows of the class + α · values). A value never seen counts as missing."""

    def __init__(self, classes: int, alpha: float) -> None:
        self.alpha = alpha
        self.values = pd.Index([], dtype=object)
        self.counts: Array = np.zeros((classes, 0))

    def codes(self, column: pd.Series) -> Array:
        """Positions in `values`, or −1."""
        return self._own(*_categories(column))

    def _own(self, codes: Array, seen: pd.Index) -> Array:
        return np.append(self.values.get_indexer(pd.Index(seen, dtype=object)), -1)[codes]

    def learn(self, column: pd.Series, membership: Array) -> None:
        codes, seen = _categories(column)
        self.values = pd.Index([*dict.fromkeys([*self.values, *seen.tolist()])], dtype=object, tupleize_cols=False)
        codes = self._own(codes, seen)
        counts = np.array([np.bincount(codes + 1, rows, len(self.values) + 1)[1:] for rows in membership.T])
        counts[:, : self.counts.shape[1]] += self.counts
        self.counts = counts

    def log_table(self) -> Array:
        """At [value, class], and 0 for a value that says nothing. So is a last row, which code −1 picks."""
        used = self.counts.sum(axis=0) + self.alpha > 0
        return np.vstack([np.where(used, log(smoothed(self.counts, self.alpha)), 0).T, np.zeros(len(self.counts))])

    def log_factors(self, column: pd.Series) -> Array:
        return self.log_table()[self.codes(column)]

    def sample(self, labels: Array, uniforms: Array) -> Array:
        edges = smoothed(self.counts, self.alpha).cumsum(axis=1)[labels, :-1]
        return np.array([*self.values, None], dtype=object)[(uniforms[:, None] >= edges).sum(axis=1)]


def _categories(column: pd.Series) -> tuple[Array, pd.Index]:
    try:
        return pd.factorize(column)
    except TypeError as error:
        raise InputTypeError(
            say("Each cell of the X argument must be a string or a number ({reason}).", reason=str(error))
        ) from None


class Gaussian:
    """The normal density with the class's mean and variance. A constant column says nothing, and is dropped.

    The variance divides by the class's rows less `ddof`.
    """

    def __init__(self, classes: int, ddof: int = 0) -> None:
        self.ddof = ddof
        self.rows, self._means, self._squares = np.zeros((3, classes))
        self._lowest, self._highest = np.inf, -np.inf
        self._settle()

    def learn(self, column: pd.Series, membership: Array) -> None:
        values = numbers(column)
        known = ~np.isnan(values) & membership.any(axis=1)
        values, membership = values[known], membership[known]
        self._lowest, self._highest = values.min(initial=self._lowest), values.max(initial=self._highest)
        check_range(self._highest - self._lowest)
        rows = membership.sum(axis=0)
        means = values @ membership / np.where(rows, rows, 1)
        # Merging means and squared deviations, not raw squares, keeps the digits of values far from 0.
        share = rows / np.where(rows, self.rows + rows, 1)
        shift = means - self._means
        squares = ((values[:, None] - means) ** 2 * membership).sum(axis=0) + shift**2 * self.rows * share
        self.rows, self._means, self._squares = self.rows + rows, self._means + shift * share, self._squares + squares
        self._settle()

    def _settle(self) -> None:
        """A class with no value in this column takes the column's own mean and variance."""
        rows = self.rows.sum() or 1
        mean = self.rows @ self._means / rows
        pooled = (self._squares.sum() + self.rows @ (self._means - mean) ** 2) / rows
        divisors = np.where(self.rows > self.ddof, self.rows - self.ddof, 1)
        self.means: Array = np.where(self.rows, self._means, mean)
        self.variances: Array = np.where(
            self.rows, np.maximum(self._squares / divisors, VARIANCE_FLOOR * pooled), pooled
        )
        self.varies = bool(self._highest > self._lowest and self.variances.all())

    def is_far(self, value: float) -> bool:
        """Beyond the column's numbers by five times their range."""
        return bool(max(self._lowest - value, value - self._highest) > 5 * (self._highest - self._lowest))

    def log_density(self, values: Array, label: int) -> Array:
        variance = self.variances[label]
        return -0.5 * (np.log(2 * np.pi * variance) + (values - self.means[label]) ** 2 / variance)

    def log_factors(self, column: Any) -> Array:
        values, classes = numbers(column), range(len(self.rows))
        if not self.varies:
            return np.zeros((len(values), len(classes)))
        factors = np.array([self.log_density(values, label) for label in classes])
        factors[:, np.isnan(values)] = 0
        return factors.T

    def sample(self, labels: Array, uniforms: Array) -> Array:
        return self.means[labels] + np.sqrt(self.variances[labels]) * ndtri(uniforms)
