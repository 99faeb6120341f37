"""The base classes of all classifiers, and of those whose features are numbers."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.features import FeatureCheckMixin
from bayesviz.classifiers.labels import check_not_continuous, flat_labels, label_codes, score_weights, sorted_classes
from bayesviz.estimator import Estimator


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
