"""The evaluation of classifiers: data splits, cross-validation, the bias–variance decomposition and calibration."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_list_like
from scipy import sparse

from bayesviz.arrays import Array
from bayesviz.classifiers.base import GenerativeClassifier, log
from bayesviz.classifiers.features import as_float_array, as_table, require_complete
from bayesviz.classifiers.knn import KNN, check_enough_points
from bayesviz.classifiers.labels import flat_labels, score_weights
from bayesviz.classifiers.neighbours import nearest
from bayesviz.classifiers.scaling import Scale
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list, random_state
from bayesviz.language.messages import plural, quoted, say
from bayesviz.language.number_parsing import NumberLike, probability, whole_number
from bayesviz.plottable import Plottable
from bayesviz.progress import checkpoint, with_progress
from bayesviz.results import summary_repr


def _shuffled_by_class(y: Any, seed: int) -> list[Array]:
    """Return the row numbers of each class, in random order."""
    # The classes are ordered by first appearance, so that renaming one does not change the split.
    labels = pd.factorize(flat_labels(y))[0]
    order = random_state(seed).permutation(len(labels))
    return [order[labels[order] == label] for label in range(labels.max(initial=-1) + 1)]


def hold_out(y: Any, share: NumberLike = 0.25, seed: int = 0) -> Array:
    """Choose test rows at random, taking the same share of each class.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        The class label of each row.
    share : float, default=0.25
        The share of each class to hold out. Every class keeps at least one row for training.
    seed : int, default=0
        The seed of the shuffle.

    Returns
    -------
    ndarray of bool, of shape (n_samples,)
        True for each test row.

    Examples
    --------
    >>> import bayesviz as bv
    >>> test = bv.hold_out(["a"] * 8 + ["b"] * 4)
    >>> print(test[:8].sum(), test[8:].sum())
    2 1
    """
    y = flat_labels(y)
    share = probability(share, say("The share held out"))
    is_test = np.zeros(len(y), bool)
    for rows in _shuffled_by_class(y, seed):
        is_test[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    return is_test


def folds(y: Any, number: int = 10, seed: int = 0) -> Array:
    """Assign the rows to folds for cross-validation at random, spreading each class evenly over the folds.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        The class label of each row.
    number : int, default=10
        The number of folds, from 2 to the number of rows.
    seed : int, default=0
        The seed of the shuffle.

    Returns
    -------
    ndarray of int, of shape (n_samples,)
        The fold of each row, counted from 0.

    Examples
    --------
    >>> import bayesviz as bv
    >>> fold = bv.folds(list("aaaabb"), number=2)
    >>> sorted(fold[:4].tolist()), sorted(fold[4:].tolist())
    ([0, 0, 1, 1], [0, 1])
    """
    y = flat_labels(y)
    if (n_folds := whole_number(number, say("The number of folds"), 2)) > len(y):
        raise InputError(
            plural(
                "Cross-validation with {folds} needs at least {rows}, but there is {n}.",
                "Cross-validation with {folds} needs at least {rows}, but there are {n}.",
                len(y),
                folds=plural("{n} fold", "{n} folds", n_folds),
                rows=plural("{n} row", "{n} rows", n_folds),
            )
        )
    fold = np.zeros(len(y), int)
    fold[np.concatenate(_shuffled_by_class(y, seed))] = np.arange(len(y)) % n_folds
    return fold


def _read_folds(fold: Any, y: Array) -> Array:
    """Return each row's fold, given either a list of those folds or the number of folds."""
    if not is_list_like(fold):
        return folds(y, fold)
    column = pd.Series(list(fold))
    sortable = infer_dtype(column) not in ("mixed", "mixed-integer")
    if len(column) != len(y) or not sortable or column.isna().any() or column.nunique() < 2:
        raise InputError(say("Give each row a fold, with at least two different folds among them."))
    return column.to_numpy()


def knn_fold_errors(model: KNN, X: Any, y: Any, fold: Any, standardise: bool = False) -> Array:
    """Cross-validate k nearest neighbours for every k from 1 to the model's own k, with one search for each fold.

    Parameters
    ----------
    model : KNN
        The model, which gives the largest k, the metric and the weights. It is copied and left unchanged.
    X : array-like of shape (n_samples, n_features)
        The rows, as numbers.
    y : array-like of shape (n_samples,)
        The class label of each row.
    fold : int or array-like of shape (n_samples,)
        The number of stratified folds, or the fold of each row.
    standardise : bool, default=False
        Whether to standardise the features for each fold, by that fold's training rows.

    Returns
    -------
    ndarray of shape (n_folds, k)
        The error rate on each fold, with a column for each k from 1.

    Examples
    --------
    At k = 1, only the point 3 is misclassified. At k = 2, every vote is tied and goes to the first class.

    >>> import bayesviz as bv
    >>> bv.knn_fold_errors(bv.KNN(2), [[0], [1], [3], [9]], list("aabb"), fold=[0, 1, 0, 1]).tolist()
    [[0.5, 0.5], [0.0, 0.5]]
    """
    if not isinstance(model, KNN):
        raise InputError(say("Give a model such as bv.KNN(5), not {text}.", text=quoted(model)))
    model = _new_model(model)
    X = as_float_array(as_table(X))
    errors = []
    y = flat_labels(y, len(X))
    fold = _read_folds(fold, y)
    for is_test in with_progress(fold == np.unique(fold)[:, None], say("Cross-validating")):
        points = Scale.of(X[~is_test])(X) if standardise else X
        winners = model.fit(points[~is_test], y[~is_test]).rank(points[is_test]).winners_by_k()
        errors.append((model.classes_[winners] != y[is_test]).mean(axis=1))
    return np.array(errors)


class _Scores(NamedTuple):
    accuracy: float  # the share of all rows that were predicted correctly
    log_loss: Any  # the mean of −log P(true class) in nats, or None if the model gives no probabilities


class CrossValidation(_Scores, Plottable):
    """The result of `cross_validate`. It unpacks as the pair (accuracy, log_loss)."""

    accuracies: dict[Any, float]  # the accuracy on each fold

    def __repr__(self) -> str:
        return summary_repr(self, accuracy=self.accuracy, log_loss=self.log_loss, folds=len(self.accuracies))


def cross_validate(model: Any, X: Any, y: Any, fold: Any = 10) -> CrossValidation:
    """Score a classifier by predicting each row with a model that was fitted without that row's fold.

    Parameters
    ----------
    model : classifier or callable
        Any classifier with scikit-learn's API, which is copied and left unchanged, or a function or class that makes
        one when it is called without arguments.
    X : array-like or sparse matrix of shape (n_samples, n_features)
        The rows. For a pipeline that starts with `Vocabulary`, a list of texts.
    y : array-like of shape (n_samples,)
        The class label of each row.
    fold : int or array-like of shape (n_samples,), default=10
        The number of stratified folds, or the fold of each row.

    Returns
    -------
    CrossValidation
        The pair `accuracy`, `log_loss`. The log loss is in nats, or None if the model gives no probabilities. The
        attribute `accuracies` has the accuracy on each fold, and `plot()` draws them.

    Examples
    --------
    Only the point 3 is misclassified, because 1 is its nearest neighbour in the other fold.

    >>> import bayesviz as bv
    >>> result = bv.cross_validate(bv.KNN(1), [[0], [1], [3], [9]], list("aabb"), fold=[0, 1, 0, 1])
    >>> result.accuracy, result.accuracies
    (0.75, {0: 0.5, 1: 1.0})
    """
    if sparse.issparse(X):
        X = X.tocsr()
    elif not hasattr(X, "shape"):
        X = _to_pandas(as_list(X, "X"))
    y = flat_labels(y, X.shape[0])
    fold = _read_folds(fold, y)
    models = (_new_model(model).fit(X[fold != name], y[fold != name]) for name in np.unique(fold))
    return score_folds(models, X, y, fold)


def _to_pandas(rows: list[Any]) -> pd.DataFrame | pd.Series:
    """Convert a list of rows to a DataFrame, or to a Series if the rows are single values such as texts."""
    if not any(map(is_list_like, rows)):
        return pd.Series(rows)
    if not all(isinstance(row, dict) for row in rows):
        as_table(rows)  # This call refuses rows of unequal length, which pandas would pad.
    return pd.DataFrame(rows)


def _new_model(model: Any) -> Any:
    if hasattr(model, "fit") and not isinstance(model, type):
        return model.__sklearn_clone__() if hasattr(model, "__sklearn_clone__") else deepcopy(model)
    if not callable(model):
        raise InputError(
            say("Give a model such as bv.KNN(5), or a function that makes one, not {text}.", text=quoted(model))
        )
    return model()


def score_folds(models: Iterable[Any], X: pd.DataFrame, y: Array, fold: Array) -> CrossValidation:
    """Score models that are already fitted, one for each fold in sorted order, on the fold that each has not seen."""
    fold_names = np.unique(fold)
    correct = np.zeros(len(y), bool)
    losses = []
    for is_test, model in zip(with_progress(fold == fold_names[:, None], say("Cross-validating")), models, strict=True):
        predicted, logs = _predict_with_logs(model, X[is_test])
        correct[is_test] = predicted == y[is_test]
        if logs is not None:
            # Pick each row's log probability of its true class, which is −∞ if the model has never seen that class.
            losses.append(-np.where(model.classes_ == y[is_test, None], logs, -np.inf).max(axis=1).sum())
    result = CrossValidation(float(correct.mean()), float(sum(losses)) / len(y) if losses else None)
    result.accuracies = {fold_name: float(correct[fold == fold_name].mean()) for fold_name in fold_names.tolist()}
    return result


def _predict_with_logs(model: Any, X: Any) -> tuple[Array, Array | None]:
    """Return the predicted labels, and the log probabilities or None if the model has none."""
    if not hasattr(model, "classes_"):
        raise InputError(say("{model} is not a classifier, so it has no accuracy.", model=type(model).__name__))
    if isinstance(model, GenerativeClassifier):
        logs = model.predict_log_proba(X)  # The logarithms are accurate even where a probability would round to 0.
        return model.classes_[logs.argmax(axis=1)], logs
    if hasattr(model, "predict_log_proba"):
        with np.errstate(divide="ignore"):
            return model.predict(X), model.predict_log_proba(X)
    return model.predict(X), log(model.predict_proba(X)) if hasattr(model, "predict_proba") else None


def confusion_matrix(truth: Any, predicted: Any, classes: Array) -> Array:
    """Count the rows by their true class (first axis) and their predicted class (second axis)."""
    # The product of the two one-hot matrices counts the rows with each pair of classes.
    return (np.asarray(truth) == classes[:, None]).astype(int) @ (np.asarray(predicted)[:, None] == classes)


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


def interleaved(y: Any, seed: int = 0) -> Array:
    """Shuffle the rows so that the classes take turns, as for the growing training sets of a learning curve.

    The first n rows of the order have about the same mix of classes as all the rows, whatever n is.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        The class label of each row.
    seed : int, default=0
        The seed of the shuffle.

    Returns
    -------
    ndarray of int, of shape (n_samples,)
        The row numbers, in their new order.

    Examples
    --------
    >>> import bayesviz as bv
    >>> y = list("aaaabb")
    >>> "".join(y[row] for row in bv.interleaved(y))
    'abaaba'
    """
    by_class = _shuffled_by_class(y, seed)
    # Each class's rows are spaced evenly from 0 to 1, so sorting by that position merges the classes.
    positions = np.concatenate([np.arange(len(rows)) / len(rows) for rows in by_class])
    return np.concatenate(by_class)[positions.argsort(kind="stable")]


class _Bins(NamedTuple):
    predicted: Array
    happened: Array


class Calibration(_Bins, Plottable):
    """The mean prediction and the mean outcome in each bin that is not empty."""


def calibration(said: Any, truth: Any, weights: Any = None) -> Calibration:
    """Compute a calibration curve, which compares predicted probabilities with how often the event happened.

    The predictions are put into bins by the nearest of 0, 0.1, …, 1. Empty bins are left out.

    Parameters
    ----------
    said : array-like of shape (n_samples,)
        The predicted probability of one class for each row.
    truth : array-like of shape (n_samples,)
        1 if the row belongs to that class and 0 if not, or the row's true probability of the class.
    weights : array-like of shape (n_samples,), default=None
        The weight of each row. None gives all rows the same weight.

    Returns
    -------
    named tuple
        The arrays `predicted` and `happened`, with the mean prediction and the mean outcome in each bin. `plot()` draws
        the curve.

    Examples
    --------
    >>> import bayesviz as bv
    >>> curve = bv.calibration([0.1, 0.1, 0.9, 0.9], [0, 1, 1, 1])
    >>> print(curve.predicted, curve.happened)
    [0.1 0.9] [0.5 1. ]
    """
    predicted, truth = _read_probabilities(said), _read_probabilities(truth)
    weights = np.ones(len(predicted)) if weights is None else as_float_array(weights)
    if not predicted.shape == truth.shape == weights.shape or not (weights >= 0).all() or not weights.any():
        raise InputError(say("Give each prediction an outcome and a weight of at least 0, and some a weight above 0."))
    bins = np.rint(10 * predicted).astype(int)
    totals = np.bincount(bins, weights)
    occupied = totals > 0
    return Calibration(*(np.bincount(bins, weights * x)[occupied] / totals[occupied] for x in (predicted, truth)))


def _read_probabilities(values: Any) -> Array:
    with suppress(InputError):
        if (probabilities := as_float_array(values)).ndim == 1 and (np.abs(probabilities - 0.5) < 0.5 + 1e-9).all():
            return probabilities
    raise InputError(say("Predictions and outcomes must be flat lists of numbers from 0 to 1, all about one class."))
