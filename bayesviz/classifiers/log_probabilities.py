"""Arithmetic on log probabilities, with a row for each example and a column for each class."""

from typing import Any

import numpy as np

from bayesviz.arrays import Array

TIE_TOLERANCE = 1e-12  # Log probabilities that differ by less than this count as equal.


def log(values: Any) -> Array:
    """Return the natural logarithm. The logarithm of 0 is −∞, without a warning."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def subtract_row_max(logs: Array) -> Array:
    """Subtract the maximum from each row of log probabilities.

    The logarithms of equal products can differ in their last bits, so all classes that tie for the maximum get 0.
    """
    best = logs.max(axis=1, keepdims=True)
    return np.where(best - logs < TIE_TOLERANCE, 0, logs - best)


def normalise_logs(logs: Array) -> Array:
    """Shift each row of log probabilities so that the probabilities sum to 1. Each row's maximum must be near 0."""
    return logs - np.log(np.exp(logs).sum(axis=1, keepdims=True))
