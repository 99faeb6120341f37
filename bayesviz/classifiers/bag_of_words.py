"""Naive Bayes over counts of words, dense or sparse. A missing count drops its word.

Counts are kept sparse, and probabilities are worked out only for the words that are asked about.
"""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from bayesviz.arrays import Array
from bayesviz.classifiers.base import log
from bayesviz.classifiers.counting import ClassPrior, Counting, smoothed
from bayesviz.classifiers.features import numbers
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import say
from bayesviz.language.reading import fraction, whole_number

ROWS_AT_A_TIME, WORDS_AT_A_TIME = 1_000, 30_000


class BagOfWords(Counting):
    _takes_sparse = True

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on measurements, which are no counts
        return tags

    def _clear(self, X: Any) -> None:
        self._word_counts = sparse.csr_array((len(self.features_), len(self.classes_)))

    def _counts(self, X: Any) -> tuple[Any, Any]:
        """The counts with 0 for a missing one, and 1 where one is missing."""
        X = self._rows(X)
        counts = sparse.csr_array(X if sparse.issparse(X) else numbers(X), dtype=float, copy=True)
        counts.sum_duplicates()
        if not (unknown := np.isnan(numbers(counts.data))).any():
            return counts, sparse.csr_array(counts.shape)
        missing = sparse.csr_array((unknown.astype(float), counts.indices, counts.indptr), counts.shape, copy=True)
        missing.eliminate_zeros()
        counts.data[unknown] = 0
        return counts, missing

    def _positions(self, words: Any) -> Array | slice:
        self._check_fitted()
        if isinstance(words, slice):
            return words
        last = len(self.features_) - 1
        whole = isinstance(words, np.ndarray) and words.ndim == 1 and words.dtype.kind == "i"
        if whole and ((words >= 0) & (words <= last)).all():  # A vocabulary is too long to be checked word by word.
            return words
        return np.array(
            [whole_number(word, say("The position of a word"), 0, last) for word in as_list(words, "words")], int
        )

    def word_counts(self, words: Any) -> Array:
        """At [word, class], for the words at these positions."""
        words = self._positions(words)
        return self._word_counts[words].toarray()

    @property
    def feature_count_(self) -> Array:
        return self.word_counts(slice(None)).T

    @property
    def feature_log_prob_(self) -> Array:
        """log P(word | class), at [class, word]."""
        return self.word_log_probs(slice(None)).T

    @abstractmethod
    def word_log_probs(self, words: Any) -> Array:
        """log P(word | class), at [word, class]."""

    @abstractmethod
    def log_factors(self, X: Any) -> Array:
        """Each word's term of the log-likelihood, at [row, word, class]. It is dense, so ask for few rows."""

    @abstractmethod
    def _sums(self, counts: Any, missing: Any) -> Array:
        """The log-likelihoods of some rows, kept `_apart`."""

    @abstractmethod
    def _vetoing(self, counts: Any, missing: Any) -> Array:
        """The words that rule some class out in one row."""

    def joint_log_likelihood(self, X: Any) -> Array:
        counts, missing = self._counts(X)
        chunks = (slice(start, start + ROWS_AT_A_TIME) for start in range(0, max(counts.shape[0], 1), ROWS_AT_A_TIME))
        sums = np.vstack([self._sums(counts[rows], missing[rows]) for rows in chunks])
        return _together(sums) + self.class_log_prior_

    def _vetoes(self, X: Any, row: int) -> list[Any]:
        vetoing = self._vetoing(*(part[[row]] for part in self._counts(X)))
        return [self.features_[word] for word in vetoing[:10].tolist()]


def _apart(logs: Array) -> Array:
    """Finite logarithms beside a flag for each −∞. Both can be summed, where 0 × −∞ would give NaN."""
    return np.hstack([np.where(np.isfinite(logs), logs, 0), np.isneginf(logs)])


def _together(sums: Array) -> Array:
    finite, vetoes = np.split(sums, 2, axis=-1)
    return np.where(vetoes > 0, -np.inf, finite)


def _used(counts: Any) -> tuple[Array, Any]:
    """The words that these rows use, and the rows with a column for each of those."""
    words, columns = np.unique(counts.indices, return_inverse=True)
    return words, sparse.csr_array((counts.data, columns, counts.indptr), (counts.shape[0], len(words)))


def _by_class(counts: Any, membership: Array) -> Any:
    return sparse.csr_array((sparse.csr_array(membership.T) @ counts).T)


class MultinomialNB(BagOfWords):
    """P(words | class) ∝ Π P(word | class)^count.

    Units matter by definition: the features are counts, and twice the counts are twice the evidence.
    """

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags

    def _counts(self, X: Any) -> tuple[Any, Any]:
        counts, missing = super()._counts(X)
        if (counts.data < 0).any():
            raise InputError(say("Negative values in data cannot be counts."))
        return counts, missing

    def _learn(self, X: Any, membership: Array) -> None:
        self._word_counts = self._word_counts + _by_class(self._counts(X)[0], membership)
        self._totals = self._word_counts.sum(axis=0)

    def word_log_probs(self, words: Any) -> Array:
        """At α = 0 a word that no class has used is dropped, and a class without words finds all equally likely."""
        counts, size = self.word_counts(words), len(self.features_)
        totals = self._totals + self._alpha * size
        chances = np.where(totals > 0, (counts + self._alpha) / np.where(totals > 0, totals, 1), 1 / size)
        return np.where(counts.sum(axis=1, keepdims=True) + self._alpha == 0, 0, log(chances))

    def log_factors(self, X: Any) -> Array:
        counts = self._counts(X)[0].toarray()[:, :, None]
        return counts * np.where(counts > 0, self.feature_log_prob_.T, 0)

    def _sums(self, counts: Any, missing: Any) -> Array:
        words, counts = _used(counts)
        return counts @ _apart(self.word_log_probs(words))

    def _vetoing(self, counts: Any, missing: Any) -> Array:
        words = counts.indices[counts.data > 0]
        return words[np.isneginf(self.word_log_probs(words)).any(axis=1)]


class BernoulliNB(BagOfWords):
    """Each word is present or absent, and both are evidence.

    A count above `binarize` is present. Units matter by definition, as that threshold is in the features' own unit.
    """

    def __init__(
        self, alpha: float = 1, priors: ClassPrior = None, prior_alpha: float = 0, binarize: float | None = 0
    ) -> None:
        super().__init__(alpha, priors, prior_alpha)
        self.binarize = binarize

    def _read_parameters(self) -> None:
        super()._read_parameters()
        self._threshold = None if self.binarize is None else float(fraction(self.binarize, "binarize"))

    def _clear(self, X: Any) -> None:
        super()._clear(X)
        self._missing_counts = sparse.coo_array(self._word_counts.shape)

    def _counts(self, X: Any) -> tuple[Any, Any]:
        """1 where a word is present, and 1 where its count is missing."""
        counts, missing = super()._counts(X)
        if self._threshold is None and not np.isin(counts.data, (0, 1)).all():
            raise InputError(say("With binarize=None every value must be 0 or 1."))
        if (threshold := self._threshold or 0) < 0:
            return sparse.csr_array((counts.toarray() > threshold) & (missing.toarray() == 0), dtype=float), missing
        return (counts > threshold).astype(float), missing

    def _learn(self, X: Any, membership: Array) -> None:
        present, missing = self._counts(X)
        self._word_counts = self._word_counts + _by_class(present, membership)
        self._missing_counts = sparse.csc_array(self._missing_counts + _by_class(missing, membership))
        self._all_absent: dict[float, Array] = {}  # by α; models that share these counts share this too

    def _log_tables(self, words: Any) -> Array:
        """log P(absent | class) and log P(present | class). At α = 0 an outcome that no class has had is dropped."""
        words = self._positions(words)
        present = self.word_counts(words)
        absent = (
            self.class_count_ - present - (self._missing_counts[words].toarray() if self._missing_counts.nnz else 0)
        )
        absent[absent < 1e-12 * self.class_count_] = 0  # what rounding leaves of fractional weights
        if self._alpha:
            return np.log(np.array([absent, present]) + self._alpha) - np.log(absent + present + 2 * self._alpha)
        counts = np.stack([absent, present], axis=-1)
        return np.moveaxis(np.where(counts.sum(axis=1, keepdims=True) == 0, 0, log(smoothed(counts, 0))), -1, 0)

    def word_log_probs(self, words: Any) -> Array:
        return self._log_tables(words)[1]

    def _vocabulary(self) -> Iterator[Array]:
        size = len(self.features_)
        return (np.arange(start, min(start + WORDS_AT_A_TIME, size)) for start in range(0, size, WORDS_AT_A_TIME))

    def _absent_sums(self) -> Array:
        if self._alpha not in self._all_absent:
            sums = [_apart(self._log_tables(words)[0]).sum(axis=0) for words in self._vocabulary()]
            self._all_absent[self._alpha] = np.sum(sums, axis=0)
        return self._all_absent[self._alpha]

    def others_absent(self, words: Any) -> Array:
        """The terms of all words but these, added up for each class, when those are absent."""
        these = _apart(self._log_tables(words)[0]).sum(axis=0)
        return _together(self._absent_sums() - these)

    def log_factors(self, X: Any) -> Array:
        present, missing = (part.toarray()[:, :, None] for part in self._counts(X))
        if_absent, if_present = self._log_tables(slice(None))
        return np.where(missing, 0, np.where(present, if_present, if_absent))

    def _sums(self, counts: Any, missing: Any) -> Array:
        (words, present), (unknown, missing) = _used(counts), _used(missing)
        if_absent, if_present = map(_apart, self._log_tables(words))
        return self._absent_sums() + present @ (if_present - if_absent) - missing @ _apart(self._log_tables(unknown)[0])

    def _vetoing(self, counts: Any, missing: Any) -> Array:
        found = []
        for words in self._vocabulary():
            if_absent, if_present = (np.isneginf(logs).any(axis=1) for logs in self._log_tables(words))
            vetoes = np.where(np.isin(words, counts.indices), if_present, if_absent)
            found.append(words[vetoes & ~np.isin(words, missing.indices)])
        return np.concatenate(found)
