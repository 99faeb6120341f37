"""Ticks and sample points that the axes of several lessons share."""

import numpy as np

from bayesviz import kit

HALF_TICKS = {0: "0", 0.5: "1/2", 1: "1"}
QUARTER_TICKS = {0: "0", 0.25: "1/4", 0.5: "1/2", 0.75: "3/4", 1: "1"}


def spaced_integers(last: int, max_points: int = 101) -> kit.Array:
    """Return distinct integers that are spread evenly from 0 to `last`."""
    return np.unique(np.linspace(0, last, max_points).round().astype(int))
