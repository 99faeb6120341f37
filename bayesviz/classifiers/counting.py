"""Models that learn by adding up rows, and can therefore learn in batches and with weights."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Self

import numpy as np
from scipy import sparse

from bayesviz.arrays import Array
from bayesviz.classifiers.base import Generative, log
from bayesviz.classifiers.labels import row_weights
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list, by_name
from bayesviz.language.messages import joined, quoted, say
from bayesviz.language.reading import Written, non_negative

ClassPrior = Sequence[Written] | Mapping[Any, Written] | None


class Counting(Generative):
    """`alpha` is added to every count of a feature, and `prior_alpha` to every class's. `priors` overrides it."""

    class_count_: Array

    def __init__(self, alpha: float = 1, priors: ClassPrior = None, prior_alpha: float = 0) -> None:
        self.alpha, self.priors, self.prior_alpha = alpha, priors, prior_alpha

    def _read_parameters(self) -> None:
        self._alpha, self._priors = float(non_negative(self.alpha, "α")), self.priors
        self._prior_alpha = float(non_negative(self.prior_alpha, say("The prior’s α")))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    @abstractmethod
    def _clear(self, X: Any) -> None:
        """Set up empty counts."""

    @abstractmethod
    def _learn(self, X: Any, membership: Array) -> None:
        """Add rows. `membership` holds each row's weight in the column of its class."""

    def _usable(self, X: Any) -> Array:
        """The rows that the model can learn from."""
        return np.ones(X.shape[0], bool)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        return self._first_fit(X, y, None, sample_weight)

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Learn from more rows. The first call names all `classes`, unless its own rows hold them all."""
        if not hasattr(self, "classes_"):
            return self._first_fit(X, y, classes, sample_weight)
        self._add(X, y, sample_weight)
        return self

    def _first_fit(self, X: Any, y: Any, classes: Any, sample_weight: Any) -> Self:
        with self._fitting():
            self._start(X, y, classes)
            self.class_count_ = np.zeros(len(self.classes_))
            self._clear(self._rows(X))
            self._add(X, y, sample_weight)
        return self

    def _add(self, X: Any, y: Any, sample_weight: Any) -> None:
        X = self._rows(X)
        labels = self._encode(y, X.shape[0])
        weights = row_weights(sample_weight, len(labels))
        if not (counted := weights > 0).all():  # such a row must not even add a category
            X, labels, weights = (X.tocsr() if sparse.issparse(X) else X)[counted], labels[counted], weights[counted]
        weights = weights * self._usable(X)
        if not weights.any() and not self.class_count_.any():
            raise InputError(
                say("There is nothing to learn from: every row has weight zero, or lacks a value that the model needs.")
            )
        if not len(labels):
            return
        membership = np.zeros((len(labels), len(self.classes_)))
        membership[np.arange(len(labels)), labels] = weights
        self._learn(X, membership)
        self.class_count_ = self.class_count_ + membership.sum(axis=0)

    def smoothed_by(self, alpha: float, priors: ClassPrior = None) -> Self:
        """The same counts under another α and other priors, at no cost."""
        self._check_fitted()
        model = copy(self)
        model.alpha, model.priors = float(non_negative(alpha, "α")), priors
        model._alpha, model._priors = model.alpha, priors
        return model

    @property
    def class_prior_(self) -> Array:
        if (priors := by_name(self._priors)) is None:
            return smoothed(self.class_count_, self._prior_alpha)
        if not isinstance(priors, Mapping):
            priors = as_list(priors, "priors")
        given = priors if isinstance(priors, Mapping) else dict(zip(self.classes_, priors, strict=False))
        if len(priors) != len(self.classes_) or set(given) != set(self.classes_):
            raise InputError(
                say("Give one prior for each class: {classes}.", classes=joined(map(quoted, self.classes_)))
            )
        weights = [
            non_negative(given[label], say("The prior of {name}", name=quoted(label))) for label in self.classes_
        ]
        if not any(weights):
            raise InputError(say("At least one class needs a prior above 0."))
        return np.array([float(each / sum(weights)) for each in weights])

    @property
    def class_log_prior_(self) -> Array:
        return log(self.class_prior_)


def smoothed(counts: Array, alpha: float) -> Array:
    """(count + α) / (total + α · values) along the last axis. With no counts at all, its limit: uniform."""
    counts = counts + alpha
    counts = counts + (counts.sum(axis=-1, keepdims=True) == 0)
    return counts / counts.sum(axis=-1, keepdims=True)
