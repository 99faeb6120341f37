"""Repairs of naive Bayes, in which a feature may depend on one other feature besides the class.

By default one is added to every count, the class prior's included, as in Weka. All columns are categories.
"""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree
from scipy.special import logsumexp, xlogy

from bayesviz.arrays import Array
from bayesviz.classifiers.base import log
from bayesviz.classifiers.counting import Counting, smoothed
from bayesviz.classifiers.factors import Categorical
from bayesviz.errors import InputError, quoted
from bayesviz.exact import count

MOST_COUNTS = 10_000_000


class PairCounting(Counting):
    """Counts every pair of values within each class, over the rows where both are known."""

    def __init__(self, alpha: float = 1) -> None:
        super().__init__(alpha, prior_alpha=alpha)

    def _clear(self, X: Any) -> None:
        self._singles = [Categorical(len(self.classes_), self.alpha) for _ in self.features_]
        self._pairs: Array = np.zeros((len(self.classes_), 0, 0))
        self._starts: Array = np.zeros(len(self.features_) + 1, int)

    def _codes(self, X: Any) -> Array:
        """At [feature, row], with −1 for a value that is missing or was never seen."""
        return np.array(
            [single.codes(column) for single, (_, column) in zip(self._singles, self._columns(X), strict=True)]
        )

    def _learn(self, X: Any, membership: Array) -> None:
        for single, (_, column) in zip(self._singles, self._columns(X), strict=True):
            single.learn(column, membership)
        starts = np.cumsum([0, *(len(single.values) for single in self._singles)])
        if len(self.classes_) * starts[-1] ** 2 > MOST_COUNTS:
            raise InputError(
                f"The columns have {starts[-1]:,} different values, too many to count in pairs. Group numbers "
                f"into ranges."
            )
        codes = self._codes(X)
        features, rows = np.nonzero(codes >= 0)
        has = sparse.csr_array(
            (np.ones(len(rows)), (rows, starts[features] + codes[features, rows])), (len(membership), starts[-1])
        )
        pairs = np.array([(has.T @ has.multiply(weights[:, None])).toarray() for weights in membership.T])
        # New values go after a feature's old ones, which shifts the counts of later features.
        old = np.arange(self._starts[-1]) + np.repeat((starts - self._starts)[:-1], np.diff(self._starts))
        pairs[:, old[:, None], old] += self._pairs
        self._pairs, self._starts = pairs, starts

    def _pair(self, parent: int, child: int) -> Array:
        """Counts at [class, parent's value, child's value]."""
        return self._pairs[:, slice(*self._starts[parent : parent + 2]), slice(*self._starts[child : child + 2])]

    def _position(self, feature: Any) -> int:
        if feature in self.features_:
            return self.features_.index(feature)
        if isinstance(feature, int) and 0 <= feature < len(self.features_):
            return feature
        raise InputError(f"There is no feature {quoted(feature)}.")

    def mutual_information(self) -> Array:
        """I(xᵢ; xⱼ | class) in nats, for each pair. It is 0 where naive Bayes's assumption holds."""
        information = np.zeros((len(self.features_),) * 2)
        for i, j in combinations(range(len(information)), 2):
            pair = self._pair(i, j)
            both, first, second, neither = (
                xlogy(n, n).sum() for n in (pair, pair.sum(2), pair.sum(1), pair.sum((1, 2)))
            )
            information[i, j] = information[j, i] = max(both - first - second + neither, 0) / (pair.sum() or 1)
        return information.round(12)

    def _with_root(self, feature: int) -> Array:
        """P(class, value), smoothed as one table."""
        counts = self._singles[feature].counts
        return smoothed(counts.ravel(), self.alpha).reshape(counts.shape)

    def _log_tree(self, codes: Array, parents: Mapping[int, int], roots: Mapping[int, Array]) -> Array:
        """log of the product of a forest's tables, with unknown values summed out. `parents` lists parents first."""
        logs = np.zeros((codes.shape[1], len(self.classes_)))
        below: dict[int, Array] = {}

        def allowed(node: int) -> Array:
            code = codes[node][:, None, None]
            return ((code == np.arange(len(self._singles[node].values))) | (code < 0)) * below.pop(
                node, np.ones((len(self.classes_), 1))
            )

        for node, parent in reversed(list(parents.items())):
            message = below.get(parent, 1) * np.einsum(
                "rcv,cuv->rcu", allowed(node), smoothed(self._pair(parent, node), self.alpha)
            )
            scale = message.max(axis=2)  # taken out at each step, so that long chains do not underflow
            below[parent] = message / np.where(scale, scale, 1)[:, :, None]
            logs += log(scale)
        return logs + sum(log((allowed(root) * table).sum(axis=2)) for root, table in roots.items())

    def _informative(self) -> list[int]:
        return [j for j, single in enumerate(self._singles) if len(single.values)]

    def _vetoes(self, X: Any, row: int) -> list[Any]:
        codes = self._codes(X)[:, row]
        known = np.flatnonzero(codes >= 0).tolist()
        return [
            self.features_[j]
            for j in known
            if not self._pairs[:, self._starts[j] + codes[j], self._starts[known] + codes[known]].all()
        ]


class TAN(PairCounting):
    """Tree-augmented naive Bayes: the spanning tree of greatest conditional mutual information.

    It learns from complete rows. `links` keeps only that many of the strongest edges.
    """

    def __init__(self, root: Any = None, alpha: float = 1, links: int | None = None) -> None:
        super().__init__(alpha)
        self.root, self.links = root, None if links is None else count(links, "The number of links")

    def _usable(self, X: Any) -> Array:
        return np.all([column.notna() for _, column in self._columns(X)], axis=0)

    def _learn(self, X: Any, membership: Array) -> None:
        root = 0 if self.root is None else self._position(self.root)
        super()._learn(X, membership)
        information = self.mutual_information()
        tree = minimum_spanning_tree(np.triu(information.max() + 1 - information, 1)).tocoo()
        kept = np.argsort(tree.data, kind="stable")[: self.links]
        forest = sparse.csr_array((tree.data[kept], (tree.row[kept], tree.col[kept])), information.shape)
        self._parents: dict[int, int] = {}
        self._roots: list[int] = []
        for start in (root, *range(len(information))):
            if start not in self._parents and start not in self._roots:
                order, parents = breadth_first_order(forest, start, directed=False)
                self._roots.append(start)
                self._parents |= {int(node): int(parents[node]) for node in order[1:]}

    @property
    def parents_(self) -> dict[Any, Any]:
        """Each feature that depends on another, and that other."""
        return {self.features_[child]: self.features_[parent] for child, parent in self._parents.items()}

    def joint_log_likelihood(self, X: Any) -> Array:
        codes = self._codes(X)
        roots = {root: smoothed(self._singles[root].counts, self.alpha) for root in self._roots}
        return self.class_log_prior_ + self._log_tree(codes, self._parents, roots)


class SPODE(PairCounting):
    """One super-parent, on which all other features depend. Where it is missing, it is summed out."""

    def __init__(self, parent: Any, alpha: float = 1) -> None:
        super().__init__(alpha)
        self.parent = parent

    def _learn(self, X: Any, membership: Array) -> None:
        self._parent = self._position(self.parent)
        super()._learn(X, membership)
        if self._parent not in self._informative():
            raise InputError(f"The parent {quoted(self.parent)} has no values.")

    def joint_log_likelihood(self, X: Any) -> Array:
        codes, parent = self._codes(X), self._parent
        children = {child: parent for child in self._informative() if child != parent}
        joint = self._log_tree(codes, children, {parent: self._with_root(parent)})
        return np.where(codes.max(axis=0)[:, None] >= 0, joint, self.class_log_prior_)


class AODE(PairCounting):
    """The mean of the SPODEs whose parent is known in the row."""

    def joint_log_likelihood(self, X: Any) -> Array:
        codes, features = self._codes(X), self._informative()
        known = codes >= 0
        terms = np.full((len(self.features_), len(self.classes_), codes.shape[1]), -np.inf)
        for parent in features:
            term = log(self._with_root(parent))[:, codes[parent]]
            for child in set(features) - {parent}:
                table = log(smoothed(self._pair(parent, child), self.alpha))
                term += np.where(known[child], table[:, codes[parent], codes[child]], 0)
            terms[parent] = np.where(known[parent], term, -np.inf)
        parents = known.sum(axis=0)[:, None]
        return np.where(parents, logsumexp(terms, axis=0).T - np.log(np.maximum(parents, 1)), self.class_log_prior_)
