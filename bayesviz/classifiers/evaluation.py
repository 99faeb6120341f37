"""Judging a model on rows that it has not seen."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_list_like
from scipy import sparse

from bayesviz.arrays import Array
from bayesviz.classifiers.base import Generative, log
from bayesviz.classifiers.features import as_table, complete, numbers
from bayesviz.classifiers.knn import KNN, check_enough
from bayesviz.classifiers.labels import flat_labels, row_weights
from bayesviz.classifiers.neighbours import nearest
from bayesviz.classifiers.scaling import Scale
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list, random_state
from bayesviz.language.messages import plural, quoted, say
from bayesviz.language.reading import Written, probability, whole_number
from bayesviz.progress import checkpoint, with_progress
from bayesviz.results import Plottable, described


def _shuffled_by_class(y: Any, seed: int) -> list[Array]:
    # Classes go by first appearance, so that renaming one does not change the split.
    labels = pd.factorize(flat_labels(y))[0]
    order = random_state(seed).permutation(len(labels))
    return [order[labels[order] == label] for label in range(labels.max(initial=-1) + 1)]


def hold_out(y: Any, share: Written = 0.25, seed: int = 0) -> Array:
    """A mask of test rows: this share of each class, always leaving the class a row to train on."""
    y = flat_labels(y)
    share, held = probability(share, say("The share held out")), np.zeros(len(y), bool)
    for rows in _shuffled_by_class(y, seed):
        held[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    return held


def folds(y: Any, number: int = 10, seed: int = 0) -> Array:
    """Each row's fold, with every class spread evenly over them."""
    y = flat_labels(y)
    if (needed := whole_number(number, say("The number of folds"), 2)) > len(y):
        raise InputError(
            plural(
                "Cross-validation with {folds} needs at least {rows}, but there is {n}.",
                "Cross-validation with {folds} needs at least {rows}, but there are {n}.",
                len(y),
                folds=plural("{n} fold", "{n} folds", needed),
                rows=plural("{n} row", "{n} rows", needed),
            )
        )
    fold = np.zeros(len(y), int)
    fold[np.concatenate(_shuffled_by_class(y, seed))] = np.arange(len(y)) % needed
    return fold


def _each_fold(fold: Any, y: Array) -> Array:
    """From each row's fold, or from the number of folds."""
    if not is_list_like(fold):
        return folds(y, fold)
    column = pd.Series(list(fold))
    alike = infer_dtype(column) not in ("mixed", "mixed-integer")  # Only such values can be sorted.
    if len(column) != len(y) or not alike or column.isna().any() or column.nunique() < 2:
        raise InputError(say("Give each row a fold, with at least two different folds among them."))
    return column.to_numpy()


def knn_fold_errors(model: KNN, X: Any, y: Any, fold: Any, standardise: bool = False) -> Array:
    """The error on each fold (rows) for each k up to the model's own (columns).

    With `standardise`, the features are scaled anew for each fold, by the rows that train.
    """
    if not isinstance(model, KNN):
        raise InputError(say("Give a model such as bv.KNN(5), not {text}.", text=quoted(model)))
    errors, X = [], numbers(as_table(X))
    y = flat_labels(y, len(X))
    fold = _each_fold(fold, y)
    for held in with_progress(fold == np.unique(fold)[:, None], say("Cross-validating")):
        points = Scale.of(X[~held])(X) if standardise else X
        winners = model.fit(points[~held], y[~held]).rank(points[held]).winners_by_k()
        errors.append((model.classes_[winners] != y[held]).mean(axis=1))
    return np.array(errors)


class CrossValidation(tuple[float, Any], Plottable):
    """Unpacks as the accuracy and the log loss."""

    accuracies: dict[Any, float]  # of each fold

    @property
    def accuracy(self) -> float:
        return self[0]

    @property
    def log_loss(self) -> float | None:
        """In nats. A model without probabilities has none."""
        return self[1]

    def __repr__(self) -> str:
        return described(self, accuracy=self.accuracy, log_loss=self.log_loss, folds=len(self.accuracies))


def cross_validate(model: Any, X: Any, y: Any, fold: Any = 10) -> CrossValidation:
    """Each row is predicted by a model that was fitted without its fold.

    `model` is a classifier, which stays as it is, or a maker of one. `fold` has each row's fold, or is their number.
    """
    if sparse.issparse(X):
        X = X.tocsr()
    elif not hasattr(X, "shape"):
        X = _as_rows(as_list(X, "X"))
    y = flat_labels(y, X.shape[0])
    fold = _each_fold(fold, y)
    return validate((_unfitted(model).fit(X[fold != each], y[fold != each]) for each in np.unique(fold)), X, y, fold)


def _as_rows(rows: list[Any]) -> pd.DataFrame | pd.Series:
    """A table, or one column if the rows are single values such as texts."""
    if not any(map(is_list_like, rows)):
        return pd.Series(rows)
    if not all(isinstance(row, dict) for row in rows):
        as_table(rows)  # It refuses rows of unequal length, which pandas would fill up.
    return pd.DataFrame(rows)


def _unfitted(model: Any) -> Any:
    if hasattr(model, "fit") and not isinstance(model, type):
        return model.__sklearn_clone__() if hasattr(model, "__sklearn_clone__") else deepcopy(model)
    if not callable(model):
        raise InputError(
            say("Give a model such as bv.KNN(5), or a function that makes one, not {text}.", text=quoted(model))
        )
    return model()


def validate(models: Iterable[Any], X: pd.DataFrame, y: Array, fold: Array) -> CrossValidation:
    """The same, given the model that was fitted without each fold."""
    names, right, losses = np.unique(fold), np.zeros(len(y), bool), []
    for held, model in zip(with_progress(fold == names[:, None], say("Cross-validating")), models, strict=True):
        answers, logs = _answers(model, X[held])
        right[held] = answers == y[held]
        if logs is not None:
            losses.append(-np.where(model.classes_ == y[held, None], logs, -np.inf).max(axis=1).sum())
    result = CrossValidation((float(right.mean()), float(sum(losses)) / len(y) if losses else None))
    result.accuracies = {name: float(right[fold == name].mean()) for name in names.tolist()}
    return result


def _answers(model: Any, X: Any) -> tuple[Array, Array | None]:
    """With the log probabilities, if the model has any."""
    if not hasattr(model, "classes_"):
        raise InputError(say("{model} is not a classifier, so it has no accuracy.", model=type(model).__name__))
    if isinstance(model, Generative):
        logs = model.predict_log_proba(X)  # exact where a probability would round to 0
        return model.classes_[logs.argmax(axis=1)], logs
    if hasattr(model, "predict_log_proba"):
        with np.errstate(divide="ignore"):
            return model.predict(X), model.predict_log_proba(X)
    return model.predict(X), log(model.predict_proba(X)) if hasattr(model, "predict_proba") else None


def confusion(truth: Any, predicted: Any, classes: Array) -> Array:
    """Counts at [true class, predicted class]."""
    return (np.asarray(truth) == classes[:, None]).astype(int) @ (np.asarray(predicted)[:, None] == classes)


class Parts(NamedTuple):
    noise: Array
    squared_bias: Array
    variance: Array


class PartsByPoint(Parts, Plottable):
    """Of the squared loss at each point."""


class PartsByK(Parts, Plottable):
    """Of kNN's squared loss at k = 1, 2, …"""


def brier_decomposition(predictions: Any, truth: Any) -> PartsByPoint:
    """Noise, bias² and variance at each point, from P(1 | x) by many fits (rows) and its true value.

    They add up to the expected squared difference between the prediction and the 0/1 label. The mean of a few fits
    still holds some of their variance, which is taken out of bias². At a single point that can leave it below 0.
    """
    predictions, truth = numbers(predictions), numbers(truth)
    if not predictions.size or not predictions.ndim or truth.shape not in (predictions.shape[1:], ()):
        raise InputError(say("Give a row of predictions for each fit, and a true probability for each column."))
    variance = predictions.var(axis=0, ddof=1 if len(predictions) > 1 else 0)
    squared_bias = (predictions.mean(axis=0) - truth) ** 2 - variance / len(predictions)
    return PartsByPoint(truth * (1 - truth), squared_bias, variance)


def knn_decomposition(
    samples: Sequence[Any], chance: Callable[[Array], Any], points: Any, weights: Any, k: int
) -> PartsByK:
    """kNN's noise, bias² and variance over weighted points, for each k up to this one.

    `chance` gives the true P(1 | x). Each neighbour votes with that chance instead of a label drawn by it, and the
    variance of such a draw is added exactly. So twenty samples tell as much about the bias as a thousand with labels.
    """
    if not callable(chance):
        raise InputError(say("chance must be a function that gives P(1 | x) for a table of points."))
    samples, points = [_points(sample) for sample in as_list(samples, "samples")], _points(points)
    if not samples or any(sample.shape[1] != points.shape[1] for sample in samples):
        raise InputError(say("Give one or more samples, each with the same features as the points."))
    weights, k = row_weights(weights, len(points), "weights"), whole_number(k, "k", 1)
    check_enough(k, min(map(len, samples)))
    ks = np.arange(1, k + 1)
    votes, label_variance = np.empty((k, len(samples), len(points)), np.float32), np.zeros(k)
    for i, sample in enumerate(samples):
        checkpoint()
        neighbours = nearest(sample, points, k, "euclidean", measured=False, labels=numbers(chance(sample)))
        ballots = np.vstack([chances for chances, _ in neighbours])
        votes[:, i] = (ballots.cumsum(axis=1) / ks).T
        label_variance += (weights @ (ballots * (1 - ballots))).cumsum() / ks**2 / len(samples)
    truth = numbers(chance(points))
    parts = np.array([np.array(brier_decomposition(each.astype(float), truth)) @ weights for each in votes])
    parts[:, 2] += label_variance
    return PartsByK(*np.maximum(parts, 0).T)  # a bias² of almost 0 can be estimated just below it


def _points(X: Any) -> Array:
    points = numbers(as_table(X))
    return complete(points, range(points.shape[1]))


def interleaved(y: Any, seed: int = 0) -> Array:
    """A random order of the rows, every beginning of which has about the same mix of classes."""
    by_class = _shuffled_by_class(y, seed)
    turns = np.concatenate([np.arange(len(rows)) / len(rows) for rows in by_class])
    return np.concatenate(by_class)[turns.argsort(kind="stable")]


class Bins(NamedTuple):
    predicted: Array
    happened: Array


class Calibration(Bins, Plottable):
    """The mean prediction and the mean outcome in each bin that has any."""


def calibration(said: Any, truth: Any, weights: Any = None) -> Calibration:
    """Predictions go to the nearest of 0, 0.1, …, 1. `truth` has each row's outcome as 0 or 1, or its true chance."""
    said, truth = _chances(said), _chances(truth)
    weights = np.ones(len(said)) if weights is None else numbers(weights)
    if not said.shape == truth.shape == weights.shape or not (weights >= 0).all() or not weights.any():
        raise InputError(say("Give each prediction an outcome and a weight of at least 0, and some a weight above 0."))
    bins = np.rint(10 * said).astype(int)
    mass = np.bincount(bins, weights)
    return Calibration(*(np.bincount(bins, weights * each)[mass > 0] / mass[mass > 0] for each in (said, truth)))


def _chances(values: Any) -> Array:
    with suppress(InputError):
        if (chances := numbers(values)).ndim == 1 and (np.abs(chances - 0.5) < 0.5 + 1e-9).all():
            return chances
    raise InputError(say("Predictions and outcomes must be flat lists of numbers from 0 to 1, all about one class."))
