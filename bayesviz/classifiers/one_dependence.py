"""Repairs of naive Bayes, in which a feature may depend on one other feature besides the class.

By default one is added to every count, the class prior's included, as in Weka. All columns are categories.
"""

from collections.abc import Mapping
from copy import copy
from itertools import combinations
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree
from scipy.special import logsumexp

from bayesviz.arrays import Array
from bayesviz.classifiers.base import log
from bayesviz.classifiers.counting import Counting, smoothed
from bayesviz.classifiers.factors import Categorical
from bayesviz.classifiers.pairs import Pairs
from bayesviz.errors import InputError
from bayesviz.language.arguments import row_mask
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import non_negative, whole_number
from bayesviz.progress import checkpoint

CHANCES_AT_A_TIME = 500_000


class PairCounting(Counting):
    """Keeps its rows as small codes, and counts a pair of features when it needs them, as all pairs take gigabytes."""

    def __init__(self, alpha: float = 1) -> None:
        self.alpha = alpha

    def _read_parameters(self) -> None:
        self._alpha = self._prior_alpha = float(non_negative(self.alpha, "α"))
        self._priors = None

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        return tags

    def _clear(self, X: Any) -> None:
        self._singles = [Categorical(len(self.classes_), self._alpha) for _ in self.features_]
        self._learnt = np.zeros((len(self.features_), 0), np.int8)
        self._labels, self._weights = np.zeros(0, int), np.zeros(0)

    def _codes(self, X: Any) -> Array:
        """At [feature, row], with −1 for a value that is missing or was never seen."""
        columns = [column for _, column in self._columns(X)]
        return np.array([single.codes(column) for single, column in zip(self._singles, columns, strict=True)])

    def _learn(self, X: Any, membership: Array) -> None:
        for single, (_, column) in zip(self._singles, self._columns(X), strict=True):
            single.learn(column, membership)
        rows, most = membership.any(axis=1), max(len(single.values) for single in self._singles)
        self._learnt = np.hstack([self._learnt, self._codes(X)[:, rows]]).astype(np.min_scalar_type(-most - 1))
        self._labels = np.r_[self._labels, membership[rows].argmax(axis=1)]
        self._weights = np.r_[self._weights, membership[rows].max(axis=1)]

    def without(self, rows: Array) -> Self:
        """As if these of the rows that it has learnt from had been left out. Their counts are taken off."""
        self._check_fitted()
        rows = row_mask(rows, len(self._labels), "rows")
        model, classes = copy(self), len(self.classes_)
        labels, weights = self._labels[rows], self._weights[rows]
        model._labels, model._weights = self._labels[~rows], self._weights[~rows]
        model._learnt = np.ascontiguousarray(self._learnt[:, ~rows])
        model.class_count_ = self.class_count_ - np.bincount(labels, weights, classes)
        model._singles = list(map(copy, self._singles))
        for single, gone, left in zip(model._singles, self._learnt[:, rows], model._learnt, strict=True):
            size = len(single.values) + 1  # with a place for “missing” in front
            counts = (
                single.counts
                - np.bincount(labels * size + gone + 1, weights, classes * size).reshape(classes, -1)[:, 1:]
            )
            seen = np.bincount(left.astype(int) + 1, minlength=size)[1:] > 0
            single.values, single.counts = single.values[seen], np.maximum(counts[:, seen], 0)
            left[:] = np.append(seen.cumsum() - 1, -1)[left]
        return model

    def _pair(self, parent: int, child: int) -> Pairs:
        checkpoint()
        sizes = len(self._singles[parent].values), len(self._singles[child].values)
        return Pairs.of(
            self._learnt[parent], self._learnt[child], sizes, self._labels, self._weights, len(self.classes_)
        )

    def _position(self, feature: Any) -> int:
        if feature in self.features_:
            return self.features_.index(feature)
        if isinstance(feature, int | np.integer) and 0 <= feature < len(self.features_):
            return int(feature)
        raise InputError(say("There is no feature {name}.", name=quoted(feature)))

    def mutual_information(self) -> Array:
        """I(xᵢ; xⱼ | class) in nats, for each pair. It is 0 where naive Bayes's assumption holds."""
        self._check_fitted()
        information = np.zeros((len(self.features_),) * 2)
        for i, j in combinations(range(len(information)), 2):
            information[i, j] = information[j, i] = self._pair(i, j).information()
        return information.round(12)

    def _with_root(self, feature: int) -> Array:
        """P(class, value), smoothed as one table."""
        counts = self._singles[feature].counts
        return smoothed(counts.ravel(), self._alpha).reshape(counts.shape)

    def _log_tree(self, codes: Array, parents: Mapping[int, int], roots: Mapping[int, Array]) -> Array:
        """log of the product of a forest's tables, with unknown values summed out. `parents` lists parents first."""
        pairs = {node: self._pair(parent, node) for node, parent in parents.items()}
        most = max(len(single.values) for single in self._singles) * len(self.classes_)
        step = max(CHANCES_AT_A_TIME // max(most, 1), 1)
        # Only rows with an unknown value need room for all the values that it might be.
        unknown = (codes[[*parents, *roots]] < 0).any(axis=0)
        rows = np.flatnonzero(unknown)
        logs = np.empty((codes.shape[1], len(self.classes_)))
        for chunk in np.flatnonzero(~unknown), *(rows[start : start + step] for start in range(0, len(rows), step)):
            checkpoint()
            logs[chunk] = self._log_chunk(codes[:, chunk], parents, pairs, roots)
        return logs

    def _log_chunk(
        self, codes: Array, parents: Mapping[int, int], pairs: Mapping[int, Pairs], roots: Mapping[int, Array]
    ) -> Array:
        logs = np.zeros((codes.shape[1], len(self.classes_)))
        below: dict[int, Array] = {}  # for a node's unknown rows, what its children say: at [class, value, row]

        def allowed(node: int, rows: Array) -> Array:
            values, unknown = np.arange(len(self._singles[node].values))[:, None], codes[node, rows] < 0
            chances = np.tile((codes[node, rows] == values) | unknown, (len(self.classes_), 1, 1)).astype(float)
            chances[:, :, unknown] = below.pop(node, 1)
            return chances

        for node, parent in reversed(list(parents.items())):
            plain = (codes[node] >= 0) & (codes[parent] >= 0)
            logs[plain] += log(pairs[node].chance(codes[parent, plain], codes[node, plain], self._alpha))
            if len(rows := np.flatnonzero(~plain)):
                message, known = pairs[node].summed(allowed(node, rows), self._alpha), codes[parent, rows] >= 0
                logs[rows[known]] += log(message[:, codes[parent, rows[known]], np.flatnonzero(known)]).T
                message = below.get(parent, 1) * message[:, :, ~known]
                scale = message.max(
                    axis=1, keepdims=True
                )  # taken out at each step, so that long chains do not underflow
                below[parent] = message / np.where(scale, scale, 1)
                logs[rows[~known]] += log(scale[:, 0]).T
        for root, table in roots.items():
            known, rows = codes[root] >= 0, np.flatnonzero(codes[root] < 0)
            logs[known] += log(table[:, codes[root, known]]).T
            logs[rows] += log((allowed(root, rows) * table[:, :, None]).sum(axis=1)).T
        return logs

    def _informative(self) -> list[int]:
        return [j for j, single in enumerate(self._singles) if len(single.values)]

    def _vetoes(self, X: Any, row: int) -> list[Any]:
        codes = self._codes(X)[:, row]
        known = np.flatnonzero(codes >= 0).tolist()
        return [
            self.features_[j]
            for j in known
            if not all(self._pair(j, other).at(codes[[j]], codes[[other]]).all() for other in known)
        ]


class TAN(PairCounting):
    """Tree-augmented naive Bayes: the spanning tree of greatest conditional mutual information.

    It learns from complete rows. `links` keeps only that many of the strongest edges.
    """

    def __init__(self, root: Any = None, alpha: float = 1, links: int | None = None) -> None:
        super().__init__(alpha)
        self.root, self.links = root, links

    def _read_parameters(self) -> None:
        super()._read_parameters()
        self._links = None if self.links is None else whole_number(self.links, say("The number of links"))

    def _usable(self, X: Any) -> Array:
        return np.all([column.notna() for _, column in self._columns(X)], axis=0)

    def _learn(self, X: Any, membership: Array) -> None:
        self._root = 0 if self.root is None else self._position(self.root)
        super()._learn(X, membership)
        self._information = self.mutual_information()
        self._grow()

    def without(self, rows: Array) -> Self:
        model = super().without(rows)
        model._information = model.mutual_information()
        model._grow()
        return model

    def pruned(self, links: int) -> Self:
        """The same model with this many links, without counting again."""
        self._check_fitted()
        model = copy(self)
        model.links = model._links = whole_number(links, say("The number of links"))
        model._grow()
        return model

    def _grow(self) -> None:
        root, information = self._root, self._information
        tree = minimum_spanning_tree(np.triu(information.max() + 1 - information, 1)).tocoo()
        kept = np.argsort(tree.data, kind="stable")[: self._links]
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
        roots = {root: smoothed(self._singles[root].counts, self._alpha) for root in self._roots}
        return self.class_log_prior_ + self._log_tree(codes, self._parents, roots)


class SPODE(PairCounting):
    """One super-parent, on which all other features depend. Where it is missing, it is summed out."""

    def __init__(self, parent: Any, alpha: float = 1) -> None:
        super().__init__(alpha)
        self.parent = parent

    def _learn(self, X: Any, membership: Array) -> None:
        self._parent = self._position(self.parent)
        super()._learn(X, membership)
        self._check()

    def without(self, rows: Array) -> Self:
        model = super().without(rows)
        model._check()
        return model

    def _check(self) -> None:
        if self._parent not in self._informative():
            raise InputError(say("The parent {name} has no values.", name=quoted(self.parent)))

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
        terms = np.full((len(self.features_), codes.shape[1], len(self.classes_)), -np.inf)
        for parent in features:
            terms[parent, known[parent]] = log(self._with_root(parent)).T[codes[parent, known[parent]]]
        for first, second in combinations(features, 2):
            pair, rows = self._pair(first, second), np.flatnonzero(known[first] & known[second])
            for parent, child, counts in (first, second, pair), (second, first, pair.reversed()):
                terms[parent, rows] += log(counts.chance(codes[parent, rows], codes[child, rows], self._alpha))
        parents = known.sum(axis=0)[:, None]
        return np.where(parents, logsumexp(terms, axis=0) - np.log(np.maximum(parents, 1)), self.class_log_prior_)
