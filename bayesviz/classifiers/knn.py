"""k nearest neighbours: the k closest training points vote, and a tied vote goes to the first class."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.base import Learner
from bayesviz.classifiers.features import check_range
from bayesviz.classifiers.neighbours import METRICS, nearest
from bayesviz.errors import InputError
from bayesviz.language.messages import joined, plural, quoted, say
from bayesviz.language.reading import whole_number
from bayesviz.progress import checkpoint


@dataclass(frozen=True)
class Ballots:
    """Equal votes, 64 neighbours to a word, at [class − 1, word, point]. The first class has the rest."""

    bits: Array

    def votes(self, k: int) -> Array:
        votes = np.zeros((len(self.bits) + 1, self.bits.shape[2]), np.uint8)
        for word, first in enumerate(range(0, k, 64)):
            voting = np.uint64(2 ** min(k - first, 64) - 1)
            votes[1:] += np.bitwise_count(self.bits[:, word] & voting)
        votes[0] = k - votes.sum(axis=0, dtype=np.uint8)
        return votes


@dataclass(frozen=True)
class Ranking:
    """The neighbours of many points (columns), nearest first (rows). One ranking answers every smaller k."""

    labels: Array
    weights: Array | None
    classes: int

    def _ballots(self, label: int, k: int) -> Array:
        ballots = self.labels[:k] == label
        return ballots.view(np.uint8) if self.weights is None else ballots * self.weights[:k]

    def _tally_type(self) -> np.dtype[Any]:
        return np.min_scalar_type(len(self.labels)) if self.weights is None else np.dtype(float)

    def votes(self, k: int) -> Array:
        """The votes of the k nearest, at [class, point]."""
        k = whole_number(k, "k", 1, len(self.labels))
        return np.array([self._ballots(c, k).sum(axis=0, dtype=self._tally_type()) for c in range(self.classes)])

    def compact(self) -> "Ranking | Ballots":
        """For asking after the votes at one k after another."""
        if self.weights is not None or len(self.labels) > 255:
            return self
        k, points = self.labels.shape
        padded = np.zeros((points, 64 * math.ceil(k / 64)), self.labels.dtype)
        padded[:, :k] = self.labels.T
        words = [np.packbits(padded == label, bitorder="little").view("<u8") for label in range(1, self.classes)]
        return Ballots(np.reshape(words, (self.classes - 1, points, -1)).transpose(0, 2, 1).copy())

    def winners_by_k(self) -> Array:
        """The winning class at [k − 1, point]."""
        winners = np.zeros_like(self.labels)
        most = np.zeros(self.labels.shape, self._tally_type())
        for label in range(self.classes):
            votes = self._ballots(label, len(self.labels)).astype(most.dtype)
            for k in range(1, len(votes)):  # several times as fast as cumsum down the rows
                votes[k] += votes[k - 1]
            winners += (votes > most) * (winners.dtype.type(label) - winners)
            np.maximum(most, votes, out=most)
        return winners


class KNN(Learner):
    """The k nearest training points vote.

    Units matter by definition: a feature with large numbers dominates the distance. Put `Scale()` in front, unless the
    features share a unit. Shifting a feature, or scaling all of them alike, changes nothing.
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

    def fit(self, X: Any, y: Any) -> Self:
        with self._fitting():
            self._start(X, y)
            self.points_ = self._points(X).copy()
            check_range(np.ptp(self.points_, axis=0).max() if len(self.points_) else 0)
            self.labels_ = self._encode(y, len(self.points_)).astype(np.min_scalar_type(len(self.classes_)))
            check_enough(self._k, len(self.points_))
        return self

    def neighbours(self, x: Any) -> tuple[Array, Array]:
        """The rows of the k training points nearest to one point, and their distances."""
        query = self._points([x])
        rows, distances = next(nearest(self.points_, query, self._k, self._metric))
        return rows[0], distances[0]

    def rank(self, X: Any) -> Ranking:
        queries = self._points(X)
        labels = np.empty((self._k, len(queries)), self.labels_.dtype)
        weights = np.empty(labels.shape) if self._by_distance else None
        start = 0
        for found, distances in nearest(self.points_, queries, self._k, self._metric, self._by_distance, self.labels_):
            checkpoint()
            chunk = slice(start, start := start + len(found))
            labels[:, chunk] = found.T
            if weights is not None:
                # Points at distance 0 outvote all others.
                hit = distances == 0
                weights[:, chunk] = np.where(hit[:, :1], hit, 1 / np.where(hit, 1, distances)).T
        return Ranking(labels, weights, len(self.classes_))

    def scores(self, X: Any) -> Array:
        return self.rank(X).votes(self._k).T

    def predict_proba(self, X: Any) -> Array:
        votes = self.scores(X)
        return votes / votes.sum(axis=1, keepdims=True)


def check_enough(k: int, points: int) -> None:
    if k > points:
        raise InputError(
            plural(
                "k = {k} asks for more neighbours than the {n} sample to learn from. Lower k or add points.",
                "k = {k} asks for more neighbours than the {n} training points. Lower k or add points.",
                points,
                k=k,
            )
        )
