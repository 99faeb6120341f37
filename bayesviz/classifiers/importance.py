"""Drawing from a posterior that is nearly normal, by importance sampling.

That is the case with many rows of overlapping classes, which is just where Markov chains would be slow.
"""

import math

import numpy as np
from numpy.random import RandomState
from scipy.special import softmax

from bayesviz.arrays import Array
from bayesviz.classifiers.logistic_posterior import LogisticPosterior, Normal

DRAWS = 10_000  # In mirrored pairs, they leave a probability a standard error of at most 0.0035.
PILOT = 400  # draws, which tell how well the normal distribution fits
# These limit the standard deviation of the log ratio of the two densities.
SAME, NEAR = 0.05, 0.5
MIN_EFFICIENCY = 0.7  # The effective sample size must be this share of the draws.


def importance_draws(
    posterior: LogisticPosterior, laplace: Normal, draws: int | None, rng: RandomState
) -> Array | None:
    """A row for each draw, or None if the posterior is too far from Laplace's approximation."""
    draws = draws or DRAWS
    pilot = _mirrored_normals(PILOT, posterior.size, rng)
    # The posterior leans to one side of its mode. One Newton step on the average gradient finds its mean.
    lean = posterior.gradient(laplace.mean + pilot @ laplace.root.T).mean(axis=0) @ laplace.root
    mean = laplace.mean - laplace.root @ lean

    def log_ratios(normals: Array) -> Array:
        return (normals**2).sum(axis=1) / 2 - posterior.loss(mean + normals @ laplace.root.T)

    if (mismatch := log_ratios(pilot).std()) > NEAR:
        return None
    normals = _mirrored_normals(max(draws, PILOT), posterior.size, rng)
    if mismatch > SAME:
        shares = softmax(log_ratios(normals))
        if 1 / (shares @ shares) < MIN_EFFICIENCY * len(normals):
            return None
        # Evenly spaced picks repeat or drop as few draws as their shares allow.
        picks = (rng.random_sample() + np.arange(draws)) / draws
        normals = rng.permutation(normals[shares.cumsum()[:-1].searchsorted(picks)])
    return mean + normals[:draws] @ laplace.root.T


def _mirrored_normals(rows: int, size: int, rng: RandomState) -> Array:
    """Each row is followed by its negative, which cancels most of the sampling error of a probability."""
    normals = rng.standard_normal((math.ceil(rows / 2), size))
    return np.stack([normals, -normals], axis=1).reshape(-1, size)
