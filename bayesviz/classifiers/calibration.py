"""Calibration curves, which compare predicted probabilities with observed frequencies."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.features import as_float_array
from bayesviz.errors import InputError
from bayesviz.language.messages import say
from bayesviz.plottable import Plottable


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
