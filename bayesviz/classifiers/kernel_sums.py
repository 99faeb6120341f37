"""Fast weighted sums of many Gaussian kernels of equal width, as a kernel density estimate needs them.

The sums are computed as logarithms, so that they do not underflow to 0 far from all the kernels. A kernel's width is
its standard deviation. The constants and the private functions measure all lengths in kernel widths.
"""

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.interpolation import evaluate_by_interpolation
from bayesviz.progress import checkpoint

MAX_PAIRS_PER_BLOCK = 2**15  # At most this many pairs of a point and a kernel are evaluated at once.
NEGLIGIBLE_LOG_RATIO = 30  # A term that is e^30 times smaller than the sum lies beyond the sum's twelfth digit.
MAX_DISTANCE = 1e150  # The square of a larger distance might overflow.
GRID_SPACING, GRID_MARGIN = 0.4, 4  # for the grid of `_log_sum_via_grid`
MAX_GRID_START = 1e6  # Further from 0, rounding would make a grid uneven.


def log_kernel_sum(points: Array, centres: Array, weights: Array, width: float) -> Array:
    """Return log Σ weight · N(point; centre, width²) at each point, to about twelve digits.

    The points and the centres must both be in ascending order.
    """
    if not len(points):
        return points
    with np.errstate(over="ignore"):
        points = np.clip((points - centres[0]) / width, -MAX_DISTANCE, MAX_DISTANCE)
    centres = (centres - centres[0]) / width
    log_weights = np.log(weights)
    return evaluate_by_interpolation(lambda x: _log_sum(x, centres, log_weights), points) - np.log(width)


def _log_sum(points: Array, centres: Array, log_weights: Array) -> Array:
    """Find for each point the radius beyond which all kernels together are negligible, and sum the kernels within."""
    after = centres.searchsorted(points)
    left, right = (np.abs(points - centres.take(index, mode="clip")) for index in (after - 1, after))
    log_ratio = NEGLIGIBLE_LOG_RATIO + np.ptp(log_weights) + np.log(len(centres))
    # The radii are enlarged a little, so that rounding cannot exclude the nearest kernel.
    radii = (1 + 1e-12) * np.sqrt(np.minimum(left, right) ** 2 + 2 * log_ratio)
    return _log_sum_within(points, radii, centres, log_weights)


def _log_sum_within(points: Array, radii: Array, centres: Array, log_weights: Array) -> Array:
    """Split the points in halves until they fit in one block, or lie densely enough for a grid to save work."""
    nearby = slice(*centres.searchsorted([points[0] - radii[0], points[-1] + radii[-1]]))
    centres, log_weights = centres[nearby], log_weights[nearby]
    if len(points) == 1 or len(points) * len(centres) <= MAX_PAIRS_PER_BLOCK:
        return _log_sum_directly(points, centres, log_weights)
    low = (points[0] + centres[0]) / 2 - GRID_MARGIN
    high = (points[-1] + centres[-1]) / 2 + GRID_MARGIN
    n_nodes = (high - low) / GRID_SPACING  # A grid costs nodes × (points + centres), against points × centres.
    if 2 * n_nodes < min(len(points), len(centres)) and abs(low) < MAX_GRID_START:
        return _log_sum_via_grid(low + np.arange(0, high - low, GRID_SPACING), points, radii, centres, log_weights)
    halves = slice(len(points) // 2), slice(len(points) // 2, None)
    return np.concatenate([_log_sum_within(points[half], radii[half], centres, log_weights) for half in halves])


def _log_sum_directly(points: Array, centres: Array, log_weights: Array) -> Array:
    checkpoint()
    # NumPy is fastest when it works in place, the longer axis is contiguous, and `exp` does not underflow.
    terms = np.subtract(points[:, None], centres, order="F" if len(points) > len(centres) else "C")
    terms *= terms
    terms *= -0.5
    terms += log_weights
    largest = terms.max(axis=1)
    terms -= largest[:, None]
    ratios = np.exp(np.maximum(terms, -700, out=terms), out=terms)
    return largest + np.log(ratios.sum(axis=1) / np.sqrt(2 * np.pi))


def _log_sum_via_grid(grid: Array, points: Array, radii: Array, centres: Array, log_weights: Array) -> Array:
    """Sum in two stages, at a cost proportional to points + centres instead of points × centres.

    A Gaussian is the convolution of two Gaussians that are √2 times narrower, and a sum over an even grid gives that
    convolution to within 1e-13. The grid nodes that matter lie around the midpoint of a point and a centre.
    """
    grid, points, radii, centres = (np.sqrt(2) * x for x in (grid, points, radii / 2 + GRID_MARGIN, centres))
    on_grid = _log_sum(grid, centres, log_weights)
    # Each of the two narrower Gaussians is √2 times higher, which makes the factor of 2.
    return _log_sum_within(points, radii, grid, on_grid + np.log(2 * GRID_SPACING))
