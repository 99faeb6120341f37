"""Arithmetic that allows for the rounding and the overflow of floats."""

import numpy as np

from bayesviz import kit


def rounding_error(x: kit.Array, y: kit.Array) -> float:
    """Return the largest residual that the rounding of floats can cause. Such a residual counts as 0."""
    if not len(x):
        return 0
    # The three terms allow for the arithmetic of the fit, the rounding of x, and the rounding of y.
    from_x = min(4 * np.spacing(np.abs(x).max()) / np.ptp(x), 1e-5) if np.ptp(x) else 0
    return float(np.ptp(y) * (1e-11 + from_x) + 32 * np.spacing(np.abs(y).max()))


def is_constant(y: kit.Array) -> bool:
    """Tell whether the values differ by no more than rounding, as 0.1 + 0.2 does from 0.3."""
    return bool(np.ptp(y) <= 4 * np.spacing(np.abs(y).max()))


def root_mean_square(values: kit.Array) -> kit.Array:
    """Return the root mean square of each column. The values are scaled first, so that no square overflows."""
    scale = np.abs(values).max(axis=0).clip(1e-300, 1e300)
    return scale * np.sqrt(np.mean((values / scale) ** 2, axis=0))
