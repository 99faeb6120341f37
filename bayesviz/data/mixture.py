"""A world whose density is known: p(x, class) = Σ weightᵢ N(x; centreᵢ, Σᵢ) over the centres of that class."""

from functools import cached_property
from typing import Any, Protocol

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import ndtri

from bayesviz.arrays import Array
from bayesviz.classifiers.base import Classifier, log
from bayesviz.classifiers.features import numbers
from bayesviz.classifiers.labels import row_weights
from bayesviz.errors import InputError
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import whole_number
from bayesviz.results import Plottable, described

TEST_POINTS = 4_000
INTEGRATION_POINTS = 20_000


class Predictor(Protocol):
    def predict(self, X: Any) -> Array: ...


class Mixture(Classifier, Plottable):
    """As a classifier, it is the Bayes rule on the true density.

    `weights` has one number for each centre. `covariances` is one matrix, or one for each centre,
    and replaces `variance`.
    """

    def __init__(
        self, centres: Any, labels: Any, variance: float = 0.2, *, weights: Any = None, covariances: Any = None
    ) -> None:
        self._start(centres, labels)
        self.centres = self._points(centres).copy()
        self._named = False
        self.centre_classes = self._encode(labels, len(self.centres))
        size, dimensions = self.centres.shape
        weights = np.ones(size) if weights is None else numbers(weights)
        if weights.shape != (size,) or not (weights >= 0).all() or not weights.any():
            raise InputError(say("Give each centre a weight of at least 0, and some centre more than 0."))
        self.weights = weights / weights.sum()
        if covariances is None and not (numbers(variance).ndim == 0 and numbers(variance) > 0):
            raise InputError(say("The variance must be above 0, not {value}.", value=variance))
        try:
            given = numbers(variance) * np.eye(dimensions) if covariances is None else numbers(covariances)
            self.covariances = np.broadcast_to(given, (size, dimensions, dimensions))
            self._roots = np.linalg.cholesky(self.covariances)
            if not np.allclose(self.covariances, self.covariances.transpose(0, 2, 1)):
                raise ValueError
        except ValueError:
            raise InputError(
                say("A covariance must be a symmetric, positive definite {size} × {size} matrix.", size=dimensions)
            ) from None

    def __repr__(self) -> str:
        size, dimensions = self.centres.shape
        return described(self, centres=size, features=dimensions, classes=self.classes_)

    def sample(self, n: int, seed: int = 0) -> tuple[Array, Array]:
        """n points, with the classes taking turns in proportion to their weights. A larger n extends the sample."""
        n = whole_number(n, say("The number of points"))
        rng = np.random.RandomState(whole_number(seed, say("The seed"), 0, 2**32 - 1))
        uniforms = rng.random_sample((n, 1 + self.centres.shape[1]))
        shares = np.bincount(self.centre_classes, self.weights)
        with np.errstate(divide="ignore"):
            turns = (np.arange(n)[:, None] + 0.5) / shares.round(12)
        labels = np.argsort(turns, axis=None, kind="stable")[:n] % len(shares)
        chosen = np.zeros(n, int)
        for label in np.unique(labels):
            own = np.flatnonzero(self.centre_classes == label)
            edges = self.weights[own].cumsum()[:-1] / shares[label]
            chosen[labels == label] = own[edges.searchsorted(uniforms[labels == label, 0], side="right")]
        return self._scatter(chosen, uniforms[:, 1:]), self.classes_[labels]

    def _scatter(self, centres: Array, uniforms: Array) -> Array:
        return self.centres[centres] + np.einsum("nij,nj->ni", self._roots[centres], ndtri(uniforms))

    @cached_property
    def _distinct_roots(self) -> tuple[Array, Array]:
        return np.unique(self._roots, axis=0, return_inverse=True)

    def scores(self, X: Any) -> Array:
        points = self._points(X)
        logs = np.empty((len(self.centres), len(points)))
        roots, which = self._distinct_roots
        for i, root in enumerate(roots):
            whiten, own = np.linalg.inv(root).T, which.ravel() == i
            squares = cdist(self.centres[own] @ whiten, points @ whiten, "sqeuclidean")
            logs[own] = (log(self.weights[own]) - np.log(root.diagonal()).sum())[:, None] - squares / 2
        joint = np.eye(len(self.classes_))[self.centre_classes].T @ np.exp(logs - logs.max(axis=0))
        return (joint / joint.sum(axis=0)).T

    def predict_proba(self, X: Any) -> Array:
        return self.scores(X)

    def spread_points(self, n: int = TEST_POINTS) -> tuple[Array, Array]:
        """About n points and their weights, which cover the density more evenly than a random sample would."""
        size, dimensions = self.centres.shape
        each = max(whole_number(n, say("The number of points")) // size, 1)
        # Steps of the generalised golden ratio never repeat and leave no large gaps.
        ratio = max(np.roots([1, *[0] * (max(dimensions, 2) - 2), -1, -1]).real)
        index = np.arange(size * each)
        steps = [(index + 0.5) / each, *((index + 0.5) / ratio**power for power in range(1, dimensions))]
        return self._scatter(index // each, np.transpose(steps) % 1), self.weights[index // each] / each

    def bayes_error(self) -> float:
        """The error of the best possible rule: the mean of 1 − max P(class | x)."""
        return self._bayes_error

    @cached_property
    def _bayes_error(self) -> float:
        points, weights = self.spread_points(INTEGRATION_POINTS)
        return float(weights @ (1 - self.scores(points).T.max(axis=0)))

    def regret(self, points: Any, weights: Any) -> Array:
        """What answering each class (columns) at each point (rows) adds to the Bayes error."""
        truth = self.scores(points)
        return row_weights(weights, len(truth), "weights")[:, None] * (truth.max(axis=1, keepdims=True) - truth)

    def error(self, model: Predictor, n: int = TEST_POINTS) -> float:
        """A fitted model's error on new data: the Bayes error, plus its regret at n points of the population."""
        if isinstance(model, type) or not hasattr(model, "predict"):
            raise InputError(say("Give a fitted classifier, not {text}.", text=quoted(model)))
        points, weights = self.spread_points(n)
        answers = self._encode(model.predict(points), len(points))
        return self.bayes_error() + float(self.regret(points, weights)[np.arange(len(points)), answers].sum())
