"""Counts of the pairs of values of two features. Where many pairs are possible, only those that occur are kept."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from bayesviz.arrays import Array


@dataclass(frozen=True)
class Pairs:
    """`counts` is at [class, pair]. A pair is a `parent`'s value and a `child`'s, as codes below `sizes`."""

    parent: Array
    child: Array
    counts: Array
    sizes: tuple[int, int]
    places: Callable[[Array, Array], Array]  # of pairs among the counts, or −1
    given: Array  # at [parent's value, class]: the rows where the child is known too
    given_child: Array

    @classmethod
    def of(
        cls, parent: Array, child: Array, sizes: tuple[int, int], labels: Array, weights: Array, classes: int
    ) -> Self:
        """Over the rows where both are known."""

        def keyed(parent: Array, child: Array) -> Array:
            return parent.astype(np.int64) * sizes[1] + child

        if not (known := (parent >= 0) & (child >= 0)).all():
            parent, child, labels, weights = (each[known] for each in (parent, child, labels, weights))
        places: Callable[[Array, Array], Array] = keyed
        if sizes[0] * sizes[1] <= len(labels):
            keys = np.arange(sizes[0] * sizes[1])
        else:
            index = pd.Index(keys := pd.unique(keyed(parent, child)))
            places = lambda parent, child: index.get_indexer(keyed(parent, child))  # noqa: E731
        counts = np.bincount(labels * len(keys) + places(parent, child), weights, classes * len(keys))
        first, second = np.divmod(keys, max(sizes[1], 1))
        margins = (
            np.bincount(codes.astype(int) * classes + labels, weights, size * classes).reshape(size, classes)
            for codes, size in zip((parent, child), sizes, strict=True)
        )
        return cls(first, second, counts.reshape(classes, -1), sizes, places, *margins)

    def reversed(self) -> "Pairs":
        return Pairs(
            self.child,
            self.parent,
            self.counts,
            self.sizes[::-1],
            lambda a, b: self.places(b, a),
            self.given_child,
            self.given,
        )

    def at(self, parent: Array, child: Array) -> Array:
        """The counts of these pairs, at [pair, class]."""
        if not self.counts.size:
            return np.zeros((len(parent), len(self.counts)))
        places = self.places(parent, child)
        return (self.counts.take(places, axis=1) * (places >= 0)).T

    def _smoothing(self, alpha: float) -> Array:
        """Where there are no counts at all, the limit as α goes to 0 is uniform."""
        return alpha + (self.given + alpha == 0)

    def chance(self, parent: Array, child: Array, alpha: float) -> Array:
        """P(child | parent, class), at [pair, class]."""
        smoothing = self._smoothing(alpha)
        totals = self.given + smoothing * self.sizes[1]
        return (self.at(parent, child) + smoothing.take(parent, axis=0)) / totals.take(parent, axis=0)

    @cached_property
    def _matrices(self) -> list[Any]:
        return [
            sparse.csr_array((each[each > 0], (self.parent[each > 0], self.child[each > 0])), self.sizes)
            for each in self.counts
        ]

    def summed(self, below: Array, alpha: float) -> Array:
        """Σ P(child | parent, class) · below over the child's values. Both are at [class, value, row]."""
        smoothing = self._smoothing(alpha).T[:, :, None]
        counted = np.array([matrix @ each for matrix, each in zip(self._matrices, below, strict=True)])
        return (counted + smoothing * below.sum(axis=1, keepdims=True)) / (
            self.given.T[:, :, None] + smoothing * self.sizes[1]
        )

    def information(self) -> float:
        """I(parent; child | class), in nats."""
        margins = self.counts, self.given, self.given_child, self.counts.sum(axis=1)
        both, first, second, neither = ((n * np.log(n + (n == 0))).sum() for n in margins)
        return max(both - first - second + neither, 0) / (self.counts.sum() or 1)
