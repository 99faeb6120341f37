"""The k-nearest-neighbours classifier."""

from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.base import NumericClassifier
from bayesviz.classifiers.features import check_range
from bayesviz.classifiers.neighbours import METRICS, nearest
from bayesviz.classifiers.ranking import Ranking
from bayesviz.errors import InputError
from bayesviz.language.messages import joined, plural, quoted, say
from bayesviz.language.number_parsing import whole_number
from bayesviz.progress import checkpoint


class KNN(NumericClassifier):
    """Classify each point by a vote among its k nearest training points.

    A tied vote goes to the first class. Ties in distance are broken in a fixed random order, so that a sorted table
    favours no class.

    Units matter by definition: a feature with large numbers dominates the distance. Put `Scale()` in front, unless the
    features share a unit. Shifting a feature, or scaling all features alike, does not change the predictions.

    Parameters
    ----------
    k : int, default=12
        The number of neighbours, from 1 to the number of training rows.
    metric : {"euclidean", "manhattan", "chebyshev"}, default="euclidean"
        The distance between points.
    weights : {"uniform", "distance"}, default="uniform"
        Whether all neighbours have an equal vote, or each has a vote of 1 / distance.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The sorted class labels.
    points_ : ndarray of shape (n_samples, n_features)
        The training points.
    labels_ : ndarray of shape (n_samples,)
        The class of each training point, as a position in `classes_`.
    n_features_in_ : int
        The number of features seen in `fit`.

    Examples
    --------
    The three points nearest to 2.2 are 2, 3 and 1.

    >>> import bayesviz as bv
    >>> model = bv.KNN(k=3).fit([[0], [1], [2], [3]], ["a", "a", "b", "b"])
    >>> model.predict([[2.2]]).tolist()
    ['b']
    >>> model.predict_proba([[2.2]]).round(2).tolist()
    [[0.33, 0.67]]
    """

    def __init__(self, k: int = 12, metric: str = "euclidean", weights: str = "uniform") -> None:
        self.k, self.metric, self.weights = k, metric, weights

    def _read_parameters(self) -> None:
        if self.metric not in list(METRICS):
            raise InputError(
                say("The distance is one of {metrics}, not {text}.", metrics=joined(METRICS), text=quoted(self.metric))
            )
        if self.weights not in ("uniform", "distance"):
            raise InputError(say("The weights are “uniform” or “distance”, not {text}.", text=quoted(self.weights)))
        self._k, self._metric, self._by_distance = whole_number(self.k, "k", 1), self.metric, self.weights == "distance"

    def _learn(self, points: Array, labels: Array) -> None:
        check_range(np.ptp(points, axis=0).max())
        check_enough_points(self._k, len(points))
        self.points_, self.labels_ = points.copy(), labels.astype(np.min_scalar_type(len(self.classes_)))

    def neighbours(self, x: Any) -> tuple[Array, Array]:
        """Find the k training points that are nearest to one point.

        Parameters
        ----------
        x : array-like of shape (n_features,)
            The point.

        Returns
        -------
        rows : ndarray of shape (k,)
            The neighbours' row numbers in the training data, nearest first.
        distances : ndarray of shape (k,)
            Their distances from the point.
        """
        query = self._read_points([x])
        rows, distances = next(nearest(self.points_, query, self._k, self._metric))
        return rows[0], distances[0]

    def rank(self, X: Any) -> Ranking:
        """Rank the k nearest neighbours of each row, which gives the predictions for every smaller k as well.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows to classify.

        Returns
        -------
        Ranking
            Its `votes(k)` has shape (n_classes, n_samples). Its `winners_by_k()` has a row for each k from 1, with
            the position in `classes_` of the class that is predicted for each row of X.
        """
        queries = self._read_points(X)
        labels = np.empty((self._k, len(queries)), self.labels_.dtype)
        weights = np.empty(labels.shape) if self._by_distance else None
        start = 0
        for neighbour_labels, distances in nearest(
            self.points_, queries, self._k, self._metric, with_distances=self._by_distance, labels=self.labels_
        ):
            checkpoint()
            chunk = slice(start, start + len(neighbour_labels))
            start = chunk.stop
            labels[:, chunk] = neighbour_labels.T
            if weights is not None:
                # Points at distance 0 outvote all others.
                is_at_point = distances == 0
                inverse_distances = 1 / np.where(is_at_point, 1, distances)
                weights[:, chunk] = np.where(is_at_point[:, :1], is_at_point, inverse_distances).T
        return Ranking(labels, weights, len(self.classes_))

    def scores(self, X: Any) -> Array:
        return self.rank(X).votes(self._k).T

    def predict_proba(self, X: Any) -> Array:
        """Return each class's share of the neighbours' votes.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows to classify.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            The shares, in the order of `classes_`.
        """
        votes = self.scores(X)
        return votes / votes.sum(axis=1, keepdims=True)


def check_enough_points(k: int, n_points: int) -> None:
    if k > n_points:
        raise InputError(
            plural(
                "k = {k} asks for more neighbours than the {n} sample to learn from. Lower k or add points.",
                "k = {k} asks for more neighbours than the {n} training points. Lower k or add points.",
                n_points,
                k=k,
            )
        )
