"""Least squares on 0/1 labels: minimise Σ (y − b − w·φ(x))² + ridge · |w|², and cut the score at 1/2.

φ holds all products of the features up to `degree`. The features, and then these terms, are standardised,
so the penalty is a prior w ~ N(0, σ² / ridge) that does not depend on units.
"""

from itertools import combinations_with_replacement
from math import comb
from typing import Any, Self

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.base import Learner
from bayesviz.classifiers.scaling import Scale
from bayesviz.errors import InputError
from bayesviz.language.messages import plural, say
from bayesviz.language.reading import non_negative, whole_number
from bayesviz.progress import checkpoint

MAX_TERMS = 5_000
BLOCK = 1_000  # This many rows stay in the processor's cache.


def _fewer_rows(design: Array, targets: Array) -> tuple[Array, Array]:
    """An equivalent problem of least squares, in which each block of rows has become the R of its QR decomposition."""
    size = max(BLOCK, 4 * (design.shape[1] + targets.shape[1]))
    while len(design) > size:
        triangles = []
        for start in range(0, len(design), size):
            checkpoint()
            block = slice(start, start + size)
            triangles.append(np.linalg.qr(np.hstack([design[block], targets[block]]), mode="r"))
        design, targets = np.hsplit(np.vstack(triangles), [design.shape[1]])
    return design, targets


class LeastSquares(Learner):
    """A polynomial fitted to 0/1 labels. It standardises the features, so their units change nothing."""

    def __init__(self, degree: int = 1, ridge: float = 0) -> None:
        self.degree, self.ridge = degree, ridge

    def _read_parameters(self) -> None:
        self._degree = whole_number(self.degree, say("The degree"), 1)
        self._ridge = float(non_negative(self.ridge, say("The ridge penalty")))

    def fit(self, X: Any, y: Any) -> Self:
        with self._fitting():
            self._start(X, y)
            points = self._points(X)
            self._learn(points, self._encode(y, len(points)))
        return self

    def _learn(self, points: Array, labels: Array) -> None:
        if comb(points.shape[1] + self._degree, self._degree) > MAX_TERMS:
            raise InputError(
                plural(
                    "Degree {degree} in {n} feature needs over {most:,} terms.",
                    "Degree {degree} in {n} features needs over {most:,} terms.",
                    points.shape[1],
                    degree=self._degree,
                    most=MAX_TERMS,
                )
            )
        targets = np.eye(len(self.classes_))[labels]
        self._feature_scale = Scale.of(points)
        terms = self._terms(points)
        checkpoint()
        self._term_scale = Scale.of(terms)
        checkpoint()
        self._shares = targets.mean(axis=0)
        design, centred = _fewer_rows(self._term_scale(terms), targets - self._shares)
        left, singular, right = np.linalg.svd(design, full_matrices=False)
        # Directions that the data does not span get weight 0, which settles collinear and constant features.
        kept = singular > 1e-12 * singular[0]
        shrunk = singular[kept] / (singular[kept] ** 2 + self._ridge)
        self.weights_ = right[kept].T @ (shrunk[:, None] * (left[:, kept].T @ centred))

    def _terms(self, points: Array) -> Array:
        features = self._feature_scale(points).T
        terms: dict[tuple[int, ...], Array] = {(): np.ones(len(points))}
        for degree in range(1, self._degree + 1):
            for factors in combinations_with_replacement(range(len(features)), degree):
                terms[factors] = terms[factors[:-1]] * features[factors[-1]]
        return np.array(list(terms.values())[1:]).T

    def scores(self, X: Any) -> Array:
        checkpoint()
        terms = self._terms(self._points(X))
        # Rounding keeps a score of exactly 1/2 a tie.
        return (self._shares + self._term_scale(terms) @ self.weights_).round(12)

    def decision_function(self, X: Any) -> Array:
        """The second class's fitted 0/1 label less 1/2, so it wins above 0. Of more classes, each fitted label."""
        scores = self.scores(X)
        # Half the difference is the same number, and rounding cannot make it disagree with `predict`.
        return (scores[:, 1] - scores[:, 0]) / 2 if len(self.classes_) == 2 else scores

    def line(self) -> tuple[Array, Array]:
        """At degree 1: each class's intercept, and its slopes (features × classes) in the features' own units."""
        self._check_fitted()
        if self._degree != 1:
            raise InputError(say("At degree {degree} the score is a curve, not a line.", degree=self._degree))
        slopes = self.weights_ / (self._feature_scale.spread_ * self._term_scale.spread_)[:, None]
        return self._shares - self._feature_scale.centre_ @ slopes, slopes
