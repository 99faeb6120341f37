"""Naive Bayes over counts of words, dense or sparse. A missing count drops its word."""

from abc import abstractmethod
from typing import Any

import numpy as np
from scipy import sparse

from bayesviz.arrays import Array
from bayesviz.classifiers.base import log, numbers
from bayesviz.classifiers.counting import ClassPrior, Counting, smoothed
from bayesviz.errors import InputError


class BagOfWords(Counting):
    def _clear(self, X: Any) -> None:
        self.feature_count_: Array = np.zeros((len(self.classes_), len(self.features_)))

    def _counts(self, X: Any) -> tuple[Any, Any]:
        """The counts with 0 for a missing one, and 1 where one is missing."""
        X = self._rows(X)
        counts = sparse.csr_array(X if sparse.issparse(X) else numbers(X), dtype=float, copy=True)
        counts.sum_duplicates()
        missing = counts.copy()
        missing.data = np.isnan(numbers(counts.data)).astype(float)
        counts.data = np.nan_to_num(counts.data)
        return counts, missing

    @property
    @abstractmethod
    def feature_log_prob_(self) -> Array:
        """log P(word | class), at [class, word]."""

    @abstractmethod
    def log_factors(self, X: Any) -> Array:
        """Each word's term of the log-likelihood, at [row, word, class]. It is dense, so ask for few rows."""

    def _vetoes(self, X: Any, row: int) -> list[Any]:
        counts, missing = (part[[row]].toarray() for part in self._counts(X))
        vetoed = np.isneginf(self.log_factors(np.where(missing, np.nan, counts))[0]).any(axis=1)
        return [self.features_[word] for word in np.flatnonzero(vetoed).tolist()]


def _apart(logs: Array) -> Array:
    """Finite logarithms beside a flag for each −∞. Both can be summed, where 0 × −∞ would give NaN."""
    return np.hstack([np.where(np.isfinite(logs), logs, 0).T, np.isneginf(logs).T])


def _together(sums: Array) -> Array:
    finite, vetoes = np.hsplit(sums, 2)
    return np.where(vetoes > 0, -np.inf, finite)


class MultinomialNB(BagOfWords):
    """P(words | class) ∝ Π P(word | class)^count."""

    def _counts(self, X: Any) -> tuple[Any, Any]:
        counts, missing = super()._counts(X)
        if (counts.data < 0).any():
            raise InputError("A count cannot be negative.")
        return counts, missing

    def _learn(self, X: Any, membership: Array) -> None:
        self.feature_count_ += (self._counts(X)[0].T @ membership).T

    @property
    def feature_log_prob_(self) -> Array:
        """At α = 0 a word that no class has used is dropped, like any unseen value."""
        unseen = self.feature_count_.sum(axis=0) + self.alpha == 0
        return np.where(unseen, 0, log(smoothed(self.feature_count_, self.alpha)))

    def log_factors(self, X: Any) -> Array:
        counts = self._counts(X)[0].toarray()[:, :, None]
        return counts * np.where(counts > 0, self.feature_log_prob_.T, 0)

    def joint_log_likelihood(self, X: Any) -> Array:
        return _together(self._counts(X)[0] @ _apart(self.feature_log_prob_)) + self.class_log_prior_


class BernoulliNB(BagOfWords):
    """Each word is present or absent, and both are evidence. A count above `binarize` is present."""

    def __init__(
        self, alpha: float = 1, priors: ClassPrior = None, prior_alpha: float = 0, binarize: float | None = 0
    ) -> None:
        super().__init__(alpha, priors, prior_alpha)
        self.binarize = binarize

    def _clear(self, X: Any) -> None:
        super()._clear(X)
        self._absent_count = self.feature_count_.copy()

    def _present(self, X: Any) -> tuple[Any, Any]:
        counts, missing = self._counts(X)
        if self.binarize is None and not np.isin(counts.data, (0, 1)).all():
            raise InputError("With binarize=None every value must be 0 or 1.")
        if (threshold := self.binarize or 0) < 0:
            return sparse.csr_array((counts.toarray() > threshold) & (missing.toarray() == 0), dtype=float), missing
        return (counts > threshold).astype(float), missing

    def _learn(self, X: Any, membership: Array) -> None:
        present, missing = self._present(X)
        self.feature_count_ += (present.T @ membership).T
        # Whole numbers of rows tell a true 0 from what rounding leaves of fractional weights.
        absent, rows = (each.sum(axis=0) - (present + missing).T @ each for each in (membership, np.sign(membership)))
        self._absent_count += np.where(rows > 0, np.maximum(absent, 0), 0).T

    def _log_tables(self) -> Array:
        """log P(absent | class) and log P(present | class). At α = 0 an outcome that no class has had is dropped."""
        counts = np.stack([self._absent_count, self.feature_count_], axis=-1)
        return np.moveaxis(np.where(counts.sum(axis=0) + self.alpha == 0, 0, log(smoothed(counts, self.alpha))), -1, 0)

    @property
    def feature_log_prob_(self) -> Array:
        return self._log_tables()[1]

    def log_factors(self, X: Any) -> Array:
        present, missing = (part.toarray()[:, :, None] for part in self._present(X))
        if_absent, if_present = self._log_tables()
        return np.where(missing, 0, np.where(present, if_present.T, if_absent.T))

    def joint_log_likelihood(self, X: Any) -> Array:
        present, missing = self._present(X)
        if_absent, if_present = map(_apart, self._log_tables())
        return (
            _together(if_absent.sum(axis=0) - (present + missing) @ if_absent + present @ if_present)
            + self.class_log_prior_
        )
