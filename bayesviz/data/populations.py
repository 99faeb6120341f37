"""Ready-made two-class mixtures in the plane. Links store only their settings, so the recipes must not change."""

import numpy as np

from bayesviz.data.mixture import Mixture
from bayesviz.errors import InputError
from bayesviz.language.messages import quoted, say


def population(
    shape: str = "mixture",
    seed: int = 0,
    *,
    centres: int = 10,
    variance: float = 0.2,
    separation: float = 1,
    balance: float = 0.5,
    correlation: float = 0,
) -> Mixture:
    """A "mixture" with `centres` for each class, one "gaussian" for each, a "correlated" pair, or "xor".

    At separation 1 the classes lie about (1, 0) and (0, 1). `balance` is the share of class 1.
    """
    means = 0.5 + separation * np.array([[[0.5, -0.5]], [[-0.5, 0.5]]])
    if shape == "mixture":
        # Drawn in pairs, so that more centres extend the same population.
        places = means + np.random.RandomState(seed).standard_normal((centres, 2, 2)).transpose(1, 0, 2)
    elif shape == "gaussian":
        places = means
    elif shape == "correlated":
        places = 0.5 + separation * np.array([[[0.75, 0]], [[-0.75, 0]]])
    elif shape == "xor":
        places = 0.5 + separation * np.array([[[1, 1], [-1, -1]], [[1, -1], [-1, 1]]])
    else:
        raise InputError(say("The shape is mixture, gaussian, correlated or xor, not {text}.", text=quoted(shape)))
    each = places.shape[1]
    return Mixture(
        places.reshape(-1, 2),
        np.repeat([0, 1], each),
        weights=np.repeat([1 - balance, balance], each),
        covariances=variance * np.array([[1, correlation], [correlation, 1]]),
    )
