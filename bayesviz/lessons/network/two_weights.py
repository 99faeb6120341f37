"""The posterior of a logistic regression with two weights: exact on a grid, and by a Metropolis chain."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import contour_generator

from bayesviz import kit
from bayesviz.classifiers.layers import Layers
from bayesviz.classifiers.logistic_posterior import MAX_LOGIT, fit_laplace, large_logits_error

STEPS = 2_000
NEGLIGIBLE = 16  # how far the log density falls from its peak to the grid's edge, at least


def log_likelihood(signed: kit.Array, weights: kit.Array) -> Any:
    """`signed` has the points, with those of class 0 mirrored. So a point is right if its score is above 0."""
    scores = weights @ signed.T
    # This is log(1 / (1 + exp(−score))). NumPy's logaddexp would take several times as long.
    return (np.minimum(scores, 0) - np.log1p(np.exp(-np.abs(scores)))).sum(axis=-1)


def is_separable(signed: kit.Array) -> bool:
    """Whether some line through 0 has no point on its wrong side, and some on the right one."""
    angles = np.sort(np.arctan2(*signed[signed.any(axis=1)].T))
    return bool(len(angles)) and max(b - a for a, b in pairwise([*angles, angles[0] + 2 * np.pi])) > np.pi + 1e-9


@dataclass(frozen=True)
class Grid:
    weights: kit.Array  # at [row, column, weight]
    chances: kit.Array

    def moments(self) -> tuple[kit.Array, kit.Array]:
        """The means and the standard deviations."""
        mean = np.tensordot(self.chances, self.weights, 2)
        return mean, np.sqrt(np.tensordot(self.chances, (self.weights - mean) ** 2, 2))

    def outline(self, share: float) -> kit.Array:
        """Around the most probable cells that hold this share. The posterior has one peak, so it is one loop."""
        ordered = np.sort(self.chances, axis=None)[::-1]
        level = np.interp(share, ordered.cumsum(), ordered)
        first, second = np.moveaxis(self.weights, -1, 0)
        loops: Any = contour_generator(first, second, np.log(self.chances + 1e-300)).lines(np.log(level))
        return max(loops, key=len)


class TwoWeights:
    def __init__(self, points: kit.Array, labels: kit.Array, width: float) -> None:
        if width * np.abs(points).max() > MAX_LOGIT:  # Rounding would blur the grid, even where a peak is found.
            raise large_logits_error()
        self.signed, self.width = np.where(labels[:, None], points, -points), width
        layers = Layers(features=2, hidden=0, classes=2, has_biases=False)
        _, laplace = fit_laplace(layers, points, labels.astype(int), width)
        self.peak = laplace.mean
        # This is the Cholesky factor of Laplace's covariance, which itself may be too ill-conditioned to be factored.
        triangle = np.linalg.qr(laplace.root.T).R.T
        self.root: kit.Array = triangle * np.sign(triangle.diagonal())
        self.deviations: kit.Array = np.linalg.norm(self.root, axis=1)  # of Laplace's approximation

    def rounded(self, weights: kit.Array, decimals: int) -> kit.Array:
        """With more decimals for a weight that is known to better than 0.01, as that of a large feature is."""
        extra = np.maximum(-2 - np.floor(np.log10(self.deviations)), 0).astype(int).tolist()
        return np.array([round(weight, decimals + more) for weight, more in zip(weights.tolist(), extra, strict=True)])

    def log_density(self, weights: kit.Array) -> Any:
        """Up to a constant."""
        return log_likelihood(self.signed, weights) - (weights**2).sum(axis=-1) / (2 * self.width**2)

    @cached_property
    def grid(self) -> Grid:
        """Along the axes of Laplace's ellipse. Each side moves out until the posterior is negligible there."""
        axes, deviations, _ = np.linalg.svd(self.root)
        reach, floor = np.full((2, 2), 5.0), self.log_density(self.peak) - NEGLIGIBLE

        def cells(size: int) -> kit.Array:
            steps = np.stack(np.meshgrid(*(np.linspace(-back, on, size) for back, on in reach), indexing="ij"), -1)
            return self.peak + steps * deviations @ axes.T

        while True:
            weights = cells(41)
            edges = np.array([[weights[0], weights[-1]], [weights[:, 0], weights[:, -1]]])
            if not (too_near := self.log_density(edges).max(axis=-1) > floor).any():
                break
            reach[too_near] *= 1.3
        weights = cells(121 if len(self.signed) <= 100 else 61)
        density = np.exp([self.log_density(row) - floor for row in kit.interruptible(weights)])
        return Grid(weights, density / density.sum())

    @cached_property
    def chain(self) -> kit.Array:
        """Its steps are random numbers added up, so they never amplify rounding, as following a gradient could."""
        rng = np.random.RandomState(0)
        jumps, lots = 1.8 * rng.standard_normal((STEPS, 2)) @ self.root.T, np.log(rng.random_sample(STEPS))
        here, height, visits = self.peak, self.log_density(self.peak), []
        for jump, lot in kit.interruptible(zip(jumps, lots, strict=True)):
            if (there := self.log_density(here + jump)) - height > lot:
                here, height = here + jump, there
            visits.append(here)
        return np.array(visits)
