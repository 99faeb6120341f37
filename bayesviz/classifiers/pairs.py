"""Counts of how often each pair of values of two categorical features occurs in each class."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bayesviz.arrays import Array

PARENT, CHILD = 0, 1


class PairCounts:
    """The joint counts of a parent feature and a child feature, over the rows in which both are known.

    Values are given as codes from 0, with −1 for a missing value. `sizes` has the number of values of each feature.
    `counts` has shape (classes, pairs). If more pairs are possible than there are rows, it stores only the pairs that
    occur. `marginals` has the counts of the parent alone and of the child alone, each with shape (values, classes).
    """

    def __init__(
        self, parent: Array, child: Array, sizes: tuple[int, int], labels: Array, weights: Array, classes: int
    ) -> None:
        if not (known := (parent >= 0) & (child >= 0)).all():
            parent, child, labels, weights = (array[known] for array in (parent, child, labels, weights))
        self.sizes = sizes
        self._stores_all_pairs = sizes[PARENT] * sizes[CHILD] <= len(labels)
        keys = self._pair_keys(parent, child)
        # `columns` has each row's column in `counts`, and `stored` has the key of the pair in each column.
        columns, stored = (keys, np.arange(np.prod(sizes))) if self._stores_all_pairs else pd.factorize(keys)
        self._stored_keys = pd.Index(stored, copy=False)
        self.counts = np.bincount(labels * len(stored) + columns, weights, classes * len(stored)).reshape(classes, -1)
        self.marginals = [
            np.bincount(codes.astype(int) * classes + labels, weights, size * classes).reshape(size, classes)
            for codes, size in zip((parent, child), sizes, strict=True)
        ]

    def _pair_keys(self, parent: Array, child: Array) -> Array:
        """Combine each pair of codes into one integer."""
        return parent.astype(np.int64) * self.sizes[CHILD] + child

    def counts_of(self, parent: Array, child: Array) -> Array:
        """Return the counts of the given pairs of values, with shape (pairs, classes)."""
        if not self.counts.size:
            return np.zeros((len(parent), len(self.counts)))
        keys = self._pair_keys(parent, child)
        columns = keys if self._stores_all_pairs else self._stored_keys.get_indexer(keys)
        return (self.counts.take(columns, axis=1) * (columns >= 0)).T

    def _smoothing(self, alpha: float, given: int) -> tuple[Array, Array]:
        """Return the pseudo-count and the denominator for each value of the `given` feature and each class.

        Where α and the counts are all 0, the pseudo-count is 1. That gives the uniform distribution, which is the limit
        as α goes to 0.
        """
        pseudo_counts = alpha + (self.marginals[given] + alpha == 0)
        return pseudo_counts, self.marginals[given] + pseudo_counts * self.sizes[1 - given]

    def probabilities(self, parent: Array, child: Array, alpha: float, given: int = PARENT) -> Array:
        """Return P(child | parent, class) with shape (pairs, classes), or the reverse if `given` is CHILD."""
        pseudo_counts, totals = (array.take((parent, child)[given], axis=0) for array in self._smoothing(alpha, given))
        return (self.counts_of(parent, child) + pseudo_counts) / totals

    @cached_property
    def _matrices(self) -> list[Any]:
        """The counts of each class as a sparse matrix of shape (parent's values, child's values)."""
        parent, child = np.divmod(np.asarray(self._stored_keys), max(self.sizes[CHILD], 1))
        return [sparse.csr_array((n[n > 0], (parent[n > 0], child[n > 0])), self.sizes) for n in self.counts]

    def sum_out_child(self, likelihoods: Array, alpha: float) -> Array:
        """Return the sum of P(child | parent, class) · likelihood over the child's values.

        `likelihoods` has shape (classes, child's values, rows), and the result (classes, parent's values, rows).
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
