"""The k-nearest-neighbours classifier, and rankings of neighbours that give its votes for many values of k."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.base import NumericClassifier
from bayesviz.classifiers.features import check_range
from bayesviz.classifiers.neighbours import METRICS, nearest
from bayesviz.errors import InputError
from bayesviz.language.messages import joined, plural, quoted, say
from bayesviz.language.reading import whole_number
from bayesviz.progress import checkpoint

WORD_BITS = 64
MAX_PACKED_K = 255  # Packed votes are counted in single bytes.


@dataclass(frozen=True)
class PackedRanking:
    """An unweighted `Ranking`, packed into 64-bit words so that votes are quick to count.

    `bits` has shape (classes − 1, words, points), with one bit for each neighbour that is set if the neighbour belongs
    to the class. The first class is not stored, since it gets all the remaining votes.
    """

    bits: Array

    def votes(self, k: int) -> Array:
        """Return the votes of the k nearest neighbours, with shape (classes, points)."""
        votes = np.zeros((len(self.bits) + 1, self.bits.shape[2]), np.uint8)
        for word, first in enumerate(range(0, k, WORD_BITS)):
            # The mask keeps the bits of this word that belong to the k nearest neighbours.
            mask = np.uint64(2 ** min(k - first, WORD_BITS) - 1)
            votes[1:] += np.bitwise_count(self.bits[:, word] & mask)
        votes[0] = k - votes.sum(axis=0, dtype=np.uint8)
        return votes


@dataclass(frozen=True)
class Ranking:
    """The nearest neighbours of many points, which give the votes for every k up to the number of neighbours.

    `labels` has shape (neighbours, points), with the nearest neighbour first, and holds positions in the model's
    `classes_`. `weights` has the weight of each neighbour's vote, or is None if all votes are equal.
    """

    labels: Array
    weights: Array | None
    classes: int

    def _votes_for(self, label: int, k: int) -> Array:
        """Return the vote that each of the k nearest neighbours gives to this class."""
        in_class = self.labels[:k] == label
        return in_class.view(np.uint8) if self.weights is None else in_class * self.weights[:k]

    def _vote_dtype(self) -> np.dtype[Any]:
        return np.min_scalar_type(len(self.labels)) if self.weights is None else np.dtype(float)

    def votes(self, k: int) -> Array:
        """Return the votes of the k nearest neighbours, with shape (classes, points)."""
        k = whole_number(k, "k", 1, len(self.labels))
        return np.array([self._votes_for(c, k).sum(axis=0, dtype=self._vote_dtype()) for c in range(self.classes)])

    def compact(self) -> "Ranking | PackedRanking":
        """Return the form of this ranking that is fastest for many calls of `votes`."""
        if self.weights is not None or len(self.labels) > MAX_PACKED_K:
            return self
        k, points = self.labels.shape
        padded = np.zeros((points, WORD_BITS * math.ceil(k / WORD_BITS)), self.labels.dtype)
        padded[:, :k] = self.labels.T
        words = [np.packbits(padded == label, bitorder="little").view("<u8") for label in range(1, self.classes)]
        return PackedRanking(np.reshape(words, (self.classes - 1, points, -1)).transpose(0, 2, 1).copy())

    def winners_by_k(self) -> Array:
        """Return the winner's position in `classes_`, with a row for each k from 1 and a column for each point."""
        winners = np.zeros_like(self.labels)
        most_votes = np.zeros(self.labels.shape, self._vote_dtype())
        for label in range(self.classes):
            votes = self._votes_for(label, len(self.labels)).astype(most_votes.dtype)
            for k in range(1, len(votes)):  # This loop is several times as fast as `cumsum` along the first axis.
                votes[k] += votes[k - 1]
            # This sets the winner to `label` wherever that class has more votes than the best so far.
            winners += (votes > most_votes) * (winners.dtype.type(label) - winners)
            np.maximum(most_votes, votes, out=most_votes)
        return winners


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
        for found, distances in nearest(self.points_, queries, self._k, self._metric, self._by_distance, self.labels_):
            checkpoint()
            chunk = slice(start, start + len(found))
            start = chunk.stop
            labels[:, chunk] = found.T
            if weights is not None:
                # Points at distance 0 outvote all others.
                exact = distances == 0
                weights[:, chunk] = np.where(exact[:, :1], exact, 1 / np.where(exact, 1, distances)).T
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


def check_enough_points(k: int, points: int) -> None:
    if k > points:
        raise InputError(
            plural(
                "k = {k} asks for more neighbours than the {n} sample to learn from. Lower k or add points.",
                "k = {k} asks for more neighbours than the {n} training points. Lower k or add points.",
                points,
                k=k,
            )
        )
