"""Ready-made two-class mixtures in the plane. Links store only their settings, so the recipes must not change."""

from collections.abc import Mapping, Sequence

import numpy as np

from bayesviz.data.mixture import Mixture
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_pair, random_state
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import fraction, whole_number


def population(
    shape: str = "mixture",
    seed: int = 0,
    *,
    centres: int = 10,
    variance: float = 0.2,
    separation: float = 1,
    balance: float = 0.5,
    correlation: float = 0,
    moved: Mapping[int, Sequence[float]] | None = None,
) -> Mixture:
    """A "mixture" with `centres` for each class, one "gaussian" for each, a "correlated" pair, or "xor".

    At separation 1 the classes lie about (1, 0) and (0, 1). `balance` is the share of class 1. `moved` gives
    new places to some centres, by their numbers from 0, with those of class 0 first.
    """
    centres = whole_number(centres, say("The number of centres"), 1)
    variance, separation = float(fraction(variance, "variance")), float(fraction(separation, "separation"))
    balance, correlation = float(fraction(balance, "balance")), float(fraction(correlation, "correlation"))
    if not isinstance(moved, Mapping | None):
        raise InputError(say("moved must be a dict with a new place for the number of each moved centre."))
    means = 0.5 + separation * np.array([[[0.5, -0.5]], [[-0.5, 0.5]]])
    if shape == "mixture":
        # Drawn in pairs, so that more centres extend the same population.
        places = means + random_state(seed).standard_normal((centres, 2, 2)).transpose(1, 0, 2)
    elif shape == "gaussian":
        places = means
    elif shape == "correlated":
        places = 0.5 + separation * np.array([[[0.75, 0]], [[-0.75, 0]]])
    elif shape == "xor":
        places = 0.5 + separation * np.array([[[1, 1], [-1, -1]], [[1, -1], [-1, 1]]])
    else:
        raise InputError(say("The shape is mixture, gaussian, correlated or xor, not {text}.", text=quoted(shape)))
    each, points = places.shape[1], places.reshape(-1, 2).copy()
    for number, place in (moved or {}).items():
        centre = whole_number(number, say("The number of a moved centre"), 0, len(points) - 1)
        points[centre] = [float(fraction(value, "moved")) for value in as_pair(place, say("A centre’s new place"))]
    return Mixture(
        points,
        np.repeat([0, 1], each),
        weights=np.repeat([1 - balance, balance], each),
        covariances=variance * np.array([[1, correlation], [correlation, 1]]),
    )
