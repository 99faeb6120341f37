"""Models that learn by adding up rows, and can therefore learn in batches and with weights."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Self

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.base import Generative, log, numbers
from bayesviz.errors import InputError
from bayesviz.language.messages import joined, quoted, say
from bayesviz.language.reading import Written, weight

ClassPrior = Sequence[Written] | Mapping[Any, Written] | None


class Counting(Generative):
    """`alpha` is added to every count of a feature, and `prior_alpha` to every class's. `priors` overrides it."""

    class_count_: Array

    def __init__(self, alpha: float = 1, priors: ClassPrior = None, prior_alpha: float = 0) -> None:
        self.alpha, self.priors = float(weight(alpha, "α")), priors
        self.prior_alpha = float(weight(prior_alpha, say("The prior’s α")))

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
        self._begin(X, y)
        return self.partial_fit(X, y, sample_weight=sample_weight)

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Learn from more rows. The first call names all `classes`, unless its own rows hold them all."""
        if not hasattr(self, "classes_"):
            self._begin(X, y if classes is None else classes)
        X = self._rows(X)
        labels = self._encode(y, X.shape[0])
        weights = np.ones(len(labels)) if sample_weight is None else numbers(sample_weight)
        if weights.shape != labels.shape or not (weights >= 0).all():
            raise InputError(say("sample_weight needs one number of at least 0 for each row."))
        weights = weights * self._usable(X)
        if not weights.any() and not self.class_count_.any():
            raise InputError(
                say("There is nothing to learn from: every row has weight 0, or lacks a value that the model needs.")
            )
        membership = np.zeros((len(labels), len(self.classes_)))
        membership[np.arange(len(labels)), labels] = weights
        self._learn(X, membership)
        self.class_count_ = self.class_count_ + membership.sum(axis=0)
        return self

    def smoothed_by(self, alpha: float, priors: ClassPrior = None) -> Self:
        """The same counts under another α and other priors, at no cost."""
        model = copy(self)
        model.alpha, model.priors = float(weight(alpha, "α")), priors
        return model

    def _begin(self, X: Any, classes: Any) -> None:
        self._start(X, classes)
        self.class_count_ = np.zeros(len(self.classes_))
        self._clear(self._rows(X))

    @property
    def class_prior_(self) -> Array:
        if self.priors is None:
            return smoothed(self.class_count_, self.prior_alpha)
        given = self.priors if isinstance(self.priors, Mapping) else dict(zip(self.classes_, self.priors, strict=False))
        if len(self.priors) != len(self.classes_) or set(given) != set(self.classes_):
            raise InputError(
                say("Give one prior for each class: {classes}.", classes=joined(map(quoted, self.classes_)))
            )
        weights = [weight(given[label], say("The prior of {name}", name=quoted(label))) for label in self.classes_]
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
