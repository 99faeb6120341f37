"""Ready-made two-class mixtures in the plane.

A shared URL stores only the arguments of `population`, so the same arguments must always give the same mixture.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from bayesviz.data.mixture import Mixture
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_pair, random_state
from bayesviz.language.messages import quoted, say
from bayesviz.language.number_parsing import fraction, whole_number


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
    """Return one of the lessons' two-class mixtures in the plane.

    Parameters
    ----------
    shape : {"mixture", "gaussian", "correlated", "xor"}, default="mixture"
        "gaussian" has one centre for each class, at (1, 0) and (0, 1). "mixture" scatters several centres around each
        of those. "correlated" has two centres side by side, and "xor" has four, at the corners of a square.
    seed : int, default=0
        The seed that places the centres of a "mixture".
    centres : int, default=10
        The number of centres in each class of a "mixture".
    variance : float, default=0.2
        The variance of each feature around a centre.
    separation : float, default=1
        The factor by which the distance between the classes is multiplied.
    balance : float, default=0.5
        The share of class 1.
    correlation : float, default=0
        The correlation of the two features around a centre, for any shape.
    moved : dict of int to (x, y), optional
        New positions for some centres. The centres are numbered from 0, starting with those of class 0.

    Returns
    -------
    Mixture
        A mixture with the classes 0 and 1.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.population("gaussian", separation=2).centres.tolist()
    [[1.5, -0.5], [-0.5, 1.5]]
    """
    centres = whole_number(centres, say("The number of centres"), 1)
    variance = float(fraction(variance, "variance"))
    separation = float(fraction(separation, "separation"))
    balance = float(fraction(balance, "balance"))
    correlation = float(fraction(correlation, "correlation"))
    if not isinstance(moved, Mapping | None):
        raise InputError(say("moved must be a dict with a new place for the number of each moved centre."))
    # These arrays of positions have the shape (classes, centres, 2).
    means = 0.5 + separation * np.array([[[0.5, -0.5]], [[-0.5, 0.5]]])
    if shape == "mixture":
        # The centres are drawn in pairs, one for each class, so that adding centres leaves the others in place.
        positions = means + random_state(seed).standard_normal((centres, 2, 2)).transpose(1, 0, 2)
    elif shape == "gaussian":
        positions = means
    elif shape == "correlated":
        positions = 0.5 + separation * np.array([[[0.75, 0]], [[-0.75, 0]]])
    elif shape == "xor":
        positions = 0.5 + separation * np.array([[[1, 1], [-1, -1]], [[1, -1], [-1, 1]]])
    else:
        raise InputError(say("The shape is mixture, gaussian, correlated or xor, not {text}.", text=quoted(shape)))
    per_class = positions.shape[1]
    points = positions.reshape(-1, 2).copy()
    for number, position in (moved or {}).items():
        centre = whole_number(number, say("The number of a moved centre"), 0, len(points) - 1)
        points[centre] = [float(fraction(value, "moved")) for value in as_pair(position, say("A centre’s new place"))]
    return Mixture(
        points,
        np.repeat([0, 1], per_class),
        weights=np.repeat([1 - balance, balance], per_class),
        covariances=variance * np.array([[1, correlation], [correlation, 1]]),
    )
