"""P(value | class) for one column of a table. A missing value drops the factor: it is 1 for every class."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from bayesviz.arrays import Array
from bayesviz.classifiers.base import log, numbers
from bayesviz.classifiers.counting import smoothed

VARIANCE_FLOOR = 1e-9  # of the column's own variance, so that its unit changes nothing


class Categorical:
    """(count + α) / (rows of the class + α · values). A value never seen counts as missing."""

    def __init__(self, classes: int, alpha: float) -> None:
        self.alpha = alpha
        self.values = pd.Index([], dtype=object)
        self.counts: Array = np.zeros((classes, 0))

    def codes(self, column: pd.Series) -> Array:
        """Positions in `values`, or −1."""
        return self.values.get_indexer(pd.Index(column, dtype=object))

    def learn(self, column: pd.Series, membership: Array) -> None:
        seen = pd.Index(column.dropna().unique(), dtype=object)
        self.values = pd.Index([*self.values, *seen[self.values.get_indexer(seen) < 0]], dtype=object)
        codes = self.codes(column)
        counts = np.array([np.bincount(codes + 1, rows, len(self.values) + 1)[1:] for rows in membership.T])
        counts[:, : self.counts.shape[1]] += self.counts
        self.counts = counts

    def uses(self, column: pd.Series) -> Array:
        return np.append(self.counts.sum(axis=0) + self.alpha > 0, False)[self.codes(column)]

    def log_factors(self, column: pd.Series) -> Array:
        table = np.vstack([log(smoothed(self.counts, self.alpha)).T, np.zeros(len(self.counts))])
        return np.where(self.uses(column)[:, None], table[self.codes(column)], 0)

    def sample(self, labels: Array, uniforms: Array) -> Array:
        edges = smoothed(self.counts, self.alpha).cumsum(axis=1)[labels, :-1]
        return np.array([*self.values, None], dtype=object)[(uniforms[:, None] >= edges).sum(axis=1)]


class Gaussian:
    """The normal density with the class's mean and variance. A constant column says nothing, and is dropped.

    The variance divides by the class's rows less `ddof`.
    """

    def __init__(self, classes: int, ddof: int = 0) -> None:
        self.ddof = ddof
        self.rows, self._means, self._squares = np.zeros((3, classes))
        self._lowest, self._highest = np.inf, -np.inf

    def learn(self, column: pd.Series, membership: Array) -> None:
        values = numbers(column)
        known = ~np.isnan(values) & membership.any(axis=1)
        values, membership = values[known], membership[known]
        self._lowest, self._highest = values.min(initial=self._lowest), values.max(initial=self._highest)
        rows = membership.sum(axis=0)
        means = values @ membership / np.where(rows, rows, 1)
        # Merging means and squared deviations, not raw squares, keeps the digits of values far from 0.
        share = rows / np.where(rows, self.rows + rows, 1)
        shift = means - self._means
        self._squares += ((values[:, None] - means) ** 2 * membership).sum(axis=0) + shift**2 * self.rows * share
        self._means += shift * share
        self.rows += rows

    def _pooled(self) -> tuple[Any, Any]:
        rows = self.rows.sum() or 1
        mean = self.rows @ self._means / rows
        return mean, (self._squares.sum() + self.rows @ (self._means - mean) ** 2) / rows

    @property
    def means(self) -> Array:
        """A class with no value in this column takes the column's own mean and variance."""
        return np.where(self.rows, self._means, self._pooled()[0])

    @property
    def variances(self) -> Array:
        pooled = self._pooled()[1]
        divisors = np.where(self.rows > self.ddof, self.rows - self.ddof, 1)
        own = np.maximum(self._squares / divisors, VARIANCE_FLOOR * pooled)
        return np.where(self.rows, own, pooled)

    def uses(self, column: pd.Series) -> Array:
        return ~np.isnan(numbers(column)) & (self._highest > self._lowest) & self.variances.all()

    def log_factors(self, column: pd.Series) -> Array:
        used, variances = self.uses(column), self.variances
        factors = np.zeros((len(column), len(self.rows)))
        if used.any():
            deviations = numbers(column)[used, None] - self.means
            factors[used] = -0.5 * (np.log(2 * np.pi * variances) + deviations**2 / variances)
        return factors

    def sample(self, labels: Array, uniforms: Array) -> Array:
        return self.means[labels] + np.sqrt(self.variances[labels]) * ndtri(uniforms)
