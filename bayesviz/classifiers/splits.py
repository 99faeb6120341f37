"""Stratified random splits of the rows: a test set, folds for cross-validation, and an order for learning curves."""

from typing import Any

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.classifiers.labels import flat_labels
from bayesviz.errors import InputError
from bayesviz.language.arguments import random_state
from bayesviz.language.messages import plural, say
from bayesviz.language.number_parsing import NumberLike, probability, whole_number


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
