"""The base classes of all classifiers, and helpers for applying Bayes' rule to log probabilities."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.features import FeatureCheckMixin
from bayesviz.classifiers.labels import check_not_continuous, flat_labels, label_codes, score_weights, sorted_classes
from bayesviz.errors import InputError
from bayesviz.estimator import Estimator
from bayesviz.language.messages import joined, quoted, say, sentences

MAX_FEATURES_IN_ERROR = 10
TIE_TOLERANCE = 1e-12  # Log probabilities that differ by less than this count as equal.


def zero_frequency_error(names: Sequence[Any], row: int | None = None) -> InputError:
    """Return the error for a row in which the named features give every class probability 0. Rows count from 1."""
    features = joined(map(quoted, names[:MAX_FEATURES_IN_ERROR]))
    if row:
        cause = say(
            "The posterior is undefined for row {row}: zero counts for {features} rule out every class.",
            row=row,
            features=features,
        )
    else:
        cause = say("The posterior is undefined: zero counts for {features} rule out every class.", features=features)
    return InputError(sentences(cause, say("Raise α above 0.")))


class Classifier(FeatureCheckMixin, ABC):
    """Anything that assigns classes to rows. A subclass implements `scores`."""

    classes_: Array

    @abstractmethod
    def scores(self, X: Any) -> Array:
        """Score each class for each row. `predict` chooses the class with the highest score.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows to classify.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            The scores, in the order of `classes_`.
        """

    def predict(self, X: Any) -> Array:
        """Predict the class of each row. A tie goes to the class that comes first in `classes_`.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows to classify. After a fit to a DataFrame, the columns of a DataFrame are matched by name.

        Returns
        -------
        ndarray of shape (n_samples,)
            The predicted labels.
        """
        winners = self.scores(X).argmax(axis=1)
        return self.classes_[winners]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the accuracy of the predictions.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The test rows.
        y : array-like of shape (n_samples,)
            Their true labels.
        sample_weight : array-like of shape (n_samples,), default=None
            The weight of each row. None gives all rows the same weight.

        Returns
        -------
        float
            The weighted share of rows that are predicted correctly.
        """
        predicted = self.predict(X)
        correct = predicted == flat_labels(y, len(predicted))
        return float(np.average(correct, weights=score_weights(sample_weight, len(correct))))

    def _record_features_and_classes(self, X: Any, y: Any, classes: Any = None) -> None:
        """Record the features of X and the classes. Unless `classes` is given, the classes are the labels in y."""
        self._record_features(X)
        labels = flat_labels(y if classes is None else classes)
        self.classes_ = sorted_classes(labels)
        if classes is None:
            check_not_continuous(self.classes_, len(labels))


class NumericClassifier(Classifier, Estimator):
    """A classifier whose features must all be numbers, with no value missing."""

    _sklearn_type = "classifier"

    @abstractmethod
    def _learn(self, points: Array, labels: Array) -> None:
        """Fit the model to validated points. The labels are positions in `classes_`."""

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the model to training data. If the fit fails, the model is left unfitted.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The training rows, as numbers without missing values.
        y : array-like of shape (n_samples,)
            Their labels, which may be numbers or strings.

        Returns
        -------
        self
        """
        with self._fitting():
            self._record_features_and_classes(X, y)
            points = self._read_points(X)
            self._learn(points, label_codes(y, len(points), self.classes_))
        return self


class GenerativeClassifier(Classifier, Estimator):
    """A classifier that models the joint probability P(class, x), and predicts by Bayes' rule."""

    _sklearn_type = "classifier"

    @abstractmethod
    def joint_log_likelihood(self, X: Any) -> Array:
        """Return log P(class, x) for each row x of X, with shape (n_samples, n_classes)."""

    @abstractmethod
    def _zero_probability_features(self, X: Any, row: int) -> list[Any]:
        """Return the features whose value in this row of X has probability 0 in at least one class."""

    def scores(self, X: Any) -> Array:
        """Return the log posterior of each class, shifted so that the highest in each row is 0."""
        joint = self.joint_log_likelihood(X)
        best = joint.max(axis=1)
        if np.isneginf(best).any():
            row = int(best.argmin())
            raise zero_frequency_error(self._zero_probability_features(X, row), row + 1 if len(joint) > 1 else None)
        return subtract_row_max(joint)

    def predict_log_proba(self, X: Any) -> Array:
        """Return the natural logarithm of `predict_proba`, accurate even where a probability would round to 0."""
        return normalise_logs(self.scores(X))

    def predict_proba(self, X: Any) -> Array:
        """Return the posterior probability of each class.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows to classify.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            P(class | x), in the order of `classes_`.

        Raises
        ------
        InputError
            If every class has probability 0 for some row, which can happen at `alpha=0`.
        """
        return np.exp(self.predict_log_proba(X))


def subtract_row_max(joint: Array) -> Array:
    """Subtract the maximum from each row of log probabilities.

    The logarithms of equal products can differ in their last bits, so all classes that tie for the maximum get 0.
    """
    best = joint.max(axis=1, keepdims=True)
    return np.where(best - joint < TIE_TOLERANCE, 0, joint - best)


def normalise_logs(logs: Array) -> Array:
    """Shift each row of log probabilities so that the probabilities sum to 1. Each row's maximum must be near 0."""
    return logs - np.log(np.exp(logs).sum(axis=1, keepdims=True))


def log(values: Any) -> Array:
    """Return the natural logarithm. The logarithm of 0 is −∞, without a warning."""
    with np.errstate(divide="ignore"):
        return np.log(values)
