"""Validation of y, which has a class label for each row, and of the rows' weights."""

from typing import Any

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.classifiers.features import as_float_array
from bayesviz.errors import InputError
from bayesviz.estimator import flat_target
from bayesviz.language.messages import plural, quoted, say

MAX_DECIMAL_CLASSES = 20  # Up to this many different decimals, such as 0.5 and 1.5, are always accepted as classes.


def flat_labels(y: Any, n_rows: int | None = None) -> Array:
    """Return y as a one-dimensional array of valid labels. If `n_rows` is given, y must have that length."""
    labels = flat_target(y)
    # An array of booleans or integers skips the conversion, which would not change it.
    if not (type(labels) is np.ndarray and labels.dtype.kind in "biu"):
        labels = pd.Series(labels).to_numpy()
    if n_rows is not None and len(labels) != n_rows:
        given = plural("{n} label", "{n} labels", len(labels))
        raise InputError(
            plural("There is {n} row but {labels}.", "There are {n} rows but {labels}.", n_rows, labels=given)
        )
    if not len(labels):
        raise InputError(say("There are no rows to learn from."))
    if pd.isna(labels).any():
        raise InputError(say("Row {row} has no label.", row=pd.isna(labels).argmax() + 1))
    if labels.dtype.kind == "c":
        raise InputError(say("Complex data not supported: a label must be a name or a real number."))
    if labels.dtype.kind == "f" and np.isinf(labels).any():
        raise InputError(say("The label of row {row} is infinite.", row=np.isinf(labels).argmax() + 1))
    return labels


def label_codes(y: Any, n_rows: int, classes: Array) -> Array:
    """Return the position of each row's label in `classes`."""
    labels = flat_labels(y, n_rows)
    codes = pd.Index(classes).get_indexer(labels)
    if (codes < 0).any():
        label = quoted(labels[codes.argmin()])
        raise InputError(say("The label {label} is not among the model's classes.", label=label))
    return codes


def row_weights(sample_weight: Any, n_rows: int, name: str = "sample_weight") -> Array:
    """Return a validated weight for each row, which is 1 by default. An error calls the argument `name`."""
    weights = np.ones(n_rows) if sample_weight is None else as_float_array(sample_weight)
    if weights.shape != (n_rows,) or not (weights >= 0).all():
        raise InputError(say("{name} needs one number of at least 0 for each row.", name=name))
    return weights


def score_weights(sample_weight: Any, n_rows: int, name: str = "sample_weight") -> Array:
    """Return `row_weights` for a score that is a weighted mean, and so needs some weight above 0."""
    if not (weights := row_weights(sample_weight, n_rows, name)).any():
        raise InputError(say("Every row has weight zero, so there is no score."))
    return weights


def sorted_classes(labels: Array) -> Array:
    """Return the distinct labels in sorted order, with numbers before strings."""
    classes = pd.unique(labels)
    return classes[sorted(range(len(classes)), key=lambda i: (isinstance(classes[i], str), classes[i]))]


def check_not_continuous(classes: Array, n_rows: int) -> None:
    """Refuse a y that looks like a regression target, since making each value a class would be a silent mistake."""
    if classes.dtype.kind == "f" and len(classes) > max(MAX_DECIMAL_CLASSES, n_rows / 2) and (classes % 1).any():
        raise InputError(
            say(
                "y looks continuous, with {values:,} different numbers in {rows:,} rows. A classifier needs classes.",
                values=len(classes),
                rows=n_rows,
            )
        )
