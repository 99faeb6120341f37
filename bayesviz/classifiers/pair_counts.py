"""Counts of how often each pair of values of two categorical features occurs in each class."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bayesviz.arrays import Array

PARENT, CHILD = 0, 1  # the positions of the two features in `n_values` and `marginals`


def crosstab(rows: Array, columns: Array, weights: Array, shape: tuple[int, int]) -> Array:
    """Return a table of this shape, in which each weight is added to the cell at its row and column."""
    return np.bincount(rows * shape[1] + columns, weights, shape[0] * shape[1]).reshape(shape)


class PairCounts:
    """The joint counts of a parent feature and a child feature, over the rows in which both are known.

    Values are given as codes from 0, with −1 for a missing value. `n_values` has the number of values of each feature.
    `counts` has shape (classes, pairs). If more pairs are possible than there are rows, it stores only the pairs that
    occur. `marginals` has the counts of the parent alone and of the child alone, each with shape (values, classes).
    """

    def __init__(
        self, parent: Array, child: Array, n_values: tuple[int, int], labels: Array, weights: Array, n_classes: int
    ) -> None:
        if not (known := (parent >= 0) & (child >= 0)).all():
            parent, child, labels, weights = (array[known] for array in (parent, child, labels, weights))
        self.n_values = n_values
        self._stores_all_pairs = n_values[PARENT] * n_values[CHILD] <= len(labels)
        keys = self._pair_keys(parent, child)
        pair_of_row, stored_keys = (
            (keys, np.arange(np.prod(n_values))) if self._stores_all_pairs else pd.factorize(keys)
        )
        self._stored_keys = pd.Index(stored_keys, copy=False)
        self.counts = crosstab(labels, pair_of_row, weights, (n_classes, len(stored_keys)))
        self.marginals = [
            crosstab(codes.astype(int), labels, weights, (size, n_classes))
            for codes, size in zip((parent, child), n_values, strict=True)
        ]

    def _pair_keys(self, parent: Array, child: Array) -> Array:
        """Combine each pair of codes into one integer."""
        return parent.astype(np.int64) * self.n_values[CHILD] + child

    def counts_of(self, parent: Array, child: Array) -> Array:
        """Return the counts of the given pairs of values, with shape (pairs, classes)."""
        if not self.counts.size:
            return np.zeros((len(parent), len(self.counts)))
        keys = self._pair_keys(parent, child)
        columns = keys if self._stores_all_pairs else self._stored_keys.get_indexer(keys)
        return (self.counts.take(columns, axis=1) * (columns >= 0)).T  # A pair that is not stored has the column −1.

    def _smoothing(self, alpha: float, given: int) -> tuple[Array, Array]:
        """Return the pseudo-count and the denominator for each value of the `given` feature and each class.

        Where α and the counts are all 0, the pseudo-count is 1. That gives the uniform distribution, which is the limit
        as α goes to 0.
        """
        pseudo_counts = alpha + (self.marginals[given] + alpha == 0)
        return pseudo_counts, self.marginals[given] + pseudo_counts * self.n_values[1 - given]

    def probabilities(self, parent: Array, child: Array, alpha: float, given: int = PARENT) -> Array:
        """Return P(child | parent, class) with shape (pairs, classes), or the reverse if `given` is CHILD."""
        pseudo_counts, totals = self._smoothing(alpha, given)
        values = parent if given == PARENT else child
        return (self.counts_of(parent, child) + pseudo_counts.take(values, axis=0)) / totals.take(values, axis=0)

    @cached_property
    def _matrices(self) -> list[Any]:
        """The counts of each class as a sparse matrix of shape (parent's values, child's values)."""
        parent, child = np.divmod(np.asarray(self._stored_keys), max(self.n_values[CHILD], 1))
        return [sparse.csr_array((n[n > 0], (parent[n > 0], child[n > 0])), self.n_values) for n in self.counts]

    def sum_out_child(self, likelihoods: Array, alpha: float) -> Array:
        """Return the sum of P(child | parent, class) · likelihood over the child's values.

        `likelihoods` has shape (classes, child's values, rows to classify). The result has the parent's values instead.
        """
        pseudo_counts, totals = (array.T[:, :, None] for array in self._smoothing(alpha, PARENT))
        sums = np.array([matrix @ rows for matrix, rows in zip(self._matrices, likelihoods, strict=True)])
        return (sums + pseudo_counts * likelihoods.sum(axis=1, keepdims=True)) / totals

    def mutual_information(self) -> float:
        """Return the conditional mutual information I(parent; child | class), in nats."""
        tables = self.counts, *self.marginals, self.counts.sum(axis=1)
        # Each of the four is Σ n log n over a table of counts, with 0 log 0 = 0.
        joint, parent, child, by_class = ((n * np.log(n + (n == 0))).sum() for n in tables)
        return max(joint - parent - child + by_class, 0) / (self.counts.sum() or 1)
