"""The decomposition of a classifier's expected squared loss (Brier score) into noise, squared bias and variance."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.features import as_float_array, as_table, require_complete
from bayesviz.classifiers.knn import check_enough_points
from bayesviz.classifiers.labels import score_weights
from bayesviz.classifiers.neighbours import nearest
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import say
from bayesviz.language.number_parsing import whole_number
from bayesviz.plottable import Plottable
from bayesviz.progress import checkpoint


class _Decomposition(NamedTuple):
    noise: Array
    squared_bias: Array
    variance: Array


class DecompositionByPoint(_Decomposition, Plottable):
    """The noise, squared bias and variance that make up the expected squared loss at each point."""


class DecompositionByK(_Decomposition, Plottable):
    """The noise, squared bias and variance that make up kNN's expected squared loss at k = 1, 2, …"""


def brier_decomposition(predictions: Any, truth: Any) -> DecompositionByPoint:
    """Split the expected Brier score at each point into noise, squared bias and variance.

    The Brier score is the squared difference between the predicted probability and the 0/1 label. The mean of a few
    fits still contains some of their variance, so variance / n_fits is subtracted from the squared bias. At a single
    point, that correction can make the squared bias negative.

    Parameters
    ----------
    predictions : array-like of shape (n_fits, n_points)
        P(1 | x) at each point, from models that were fitted to independent training sets.
    truth : array-like of shape (n_points,)
        The true P(1 | x) at each point.

    Returns
    -------
    named tuple
        The arrays `noise`, `squared_bias` and `variance`, each of shape (n_points,). `plot()` draws their means.

    Examples
    --------
    The noise is 0.5 · 0.5, the sample variance is 0.02, and the squared bias is (0.7 − 0.5)² − 0.02 / 2.

    >>> import bayesviz as bv
    >>> parts = bv.brier_decomposition([[0.6], [0.8]], truth=[0.5])
    >>> print(parts.noise, parts.squared_bias.round(2), parts.variance.round(2))
    [0.25] [0.03] [0.02]
    """
    predictions, truth = as_float_array(predictions), as_float_array(truth)
    if not predictions.size or not predictions.ndim or truth.shape not in (predictions.shape[1:], ()):
        raise InputError(say("Give a row of predictions for each fit, and a true probability for each column."))
    variance = predictions.var(axis=0, ddof=1 if len(predictions) > 1 else 0)
    squared_bias = (predictions.mean(axis=0) - truth) ** 2 - variance / len(predictions)
    return DecompositionByPoint(truth * (1 - truth), squared_bias, variance)


def knn_decomposition(
    samples: Sequence[Any], chance: Callable[[Array], Any], points: Any, weights: Any, k: int
) -> DecompositionByK:
    """Split the expected Brier score of k nearest neighbours into noise, squared bias and variance, for each k.

    Each neighbour votes with its true probability instead of a random label, and the variance that random labels would
    cause is added exactly. So twenty samples tell as much about the bias as a thousand samples with labels.

    Parameters
    ----------
    samples : list of array-like of shape (n_samples, n_features)
        Independent sets of training points, without labels.
    chance : callable
        A function that takes an array of points, and returns the true P(1 | x) for each.
    points : array-like of shape (n_points, n_features)
        The points at which the predictions are scored.
    weights : array-like of shape (n_points,)
        The relative weight of each point. The results are weighted means over the points.
    k : int
        The largest number of neighbours.

    Returns
    -------
    named tuple
        The arrays `noise`, `squared_bias` and `variance`, with an entry for each k from 1. `plot()` draws them.

    Examples
    --------
    Here P(1 | x) = x. At 0.4, the mean prediction is 0.2 with one neighbour and 0.5 with two, and each neighbour's
    label has the variance 0.2 · 0.8.

    >>> import bayesviz as bv
    >>> parts = bv.knn_decomposition([[[0.2], [0.8]]], lambda X: X[:, 0], points=[[0.4]], weights=[1], k=2)
    >>> print(parts.noise.round(2), parts.squared_bias.round(2), parts.variance.round(2))
    [0.24 0.24] [0.04 0.01] [0.16 0.08]
    """
    if not callable(chance):
        raise InputError(say("chance must be a function that gives P(1 | x) for a table of points."))
    samples = [_read_points(sample) for sample in as_list(samples, "samples")]
    points = _read_points(points)
    if not samples or any(sample.shape[1] != points.shape[1] for sample in samples):
        raise InputError(say("Give one or more samples, each with the same features as the points."))
    weights = score_weights(weights, len(points), "weights")
    k = whole_number(k, "k", 1)
    weights = weights / weights.sum()
    check_enough_points(k, min(map(len, samples)))
    ks = np.arange(1, k + 1)
    predictions = np.empty((k, len(samples), len(points)), np.float32)
    label_variance = np.zeros(k)
    for i, sample in enumerate(samples):
        checkpoint()
        true_probabilities = as_float_array(chance(sample))
        neighbours = nearest(sample, points, k, "euclidean", with_distances=False, labels=true_probabilities)
        probabilities = np.vstack([chunk for chunk, _ in neighbours])
        # The prediction at each k is the mean over the k nearest neighbours. A random label of probability p has the
        # variance p (1 − p).
        predictions[:, i] = (probabilities.cumsum(axis=1) / ks).T
        label_variance += (weights @ (probabilities * (1 - probabilities))).cumsum() / ks**2 / len(samples)
    truth = as_float_array(chance(points))
    by_k = [np.array(brier_decomposition(at_k.astype(float), truth)) @ weights for at_k in predictions]
    noise, squared_bias, variance = np.transpose(by_k)
    # The estimate of a tiny squared bias can be just below 0.
    return DecompositionByK(*np.maximum([noise, squared_bias, variance + label_variance], 0))


def _read_points(X: Any) -> Array:
    points = as_float_array(as_table(X))
    return require_complete(points, range(points.shape[1]))
