"""Fast evaluation of an expensive, smooth function at many points, by piecewise Chebyshev interpolation."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import chebyshev

from bayesviz.arrays import Array

DEGREE = 15
NODES = chebyshev.chebpts1(DEGREE + 1)  # The nodes lie between −1 and 1.
# The first matrix turns values at the nodes into Chebyshev coefficients, and the second turns those coefficients into
# the coefficients of 1, x, x², …
TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(NODES, DEGREE))
TO_POWERS = np.transpose([np.pad(chebyshev.cheb2poly([0] * n + [1]), (0, DEGREE - n)) for n in range(DEGREE + 1)])
MIN_POINTS_PER_INTERVAL = 2 * len(NODES)  # With fewer points, calling the function at each one is quicker.
TOLERANCE = 1e-12
MAX_COORDINATE = 1e6  # Further from 0, rounding would move the nodes.


def evaluate_by_interpolation(function: Callable[[Array], Array], points: Array) -> Array:
    """Return `function(points)` to about twelve digits.

    In each interval between two whole numbers that holds many points, a Chebyshev polynomial replaces the function,
    provided that its last coefficients are negligible. Everywhere else the function itself is called. The points must
    be in ascending order, and the function is always called with points in ascending order.
    """
    # Group the points by their interval. An interval is crowded if it has enough points to be worth interpolating.
    floors = np.floor(points)
    starts = np.flatnonzero(np.diff(floors, prepend=-np.inf))
    counts = np.diff(starts, append=len(points))
    middles = floors[starts] + 0.5
    crowded = (counts >= MIN_POINTS_PER_INTERVAL) & (np.abs(middles) < MAX_COORDINATE)
    if not crowded.any():
        return function(points)

    # One call serves the nodes and the scattered points, because each call has a large fixed cost.
    nodes = middles[crowded, None] + NODES / 2
    scattered = np.repeat(~crowded, counts)
    arguments, order = np.unique(np.r_[nodes.ravel(), points[scattered]], return_inverse=True)
    values = np.empty(len(points))
    at_nodes, values[scattered] = np.split(function(arguments)[order], [nodes.size])

    coefficients = TO_COEFFICIENTS @ at_nodes.reshape(nodes.shape).T
    offsets = 2 * (points - floors)[~scattered] - 1  # each point's position in its interval, from −1 to 1
    values[~scattered] = _evaluate_polynomials(coefficients, counts[crowded], offsets)
    inaccurate = np.abs(coefficients[-2:]).max(axis=0) > TOLERANCE * np.maximum(np.abs(coefficients[0]), 1)
    if inaccurate.any():
        to_recompute = np.flatnonzero(~scattered)[np.repeat(inaccurate, counts[crowded])]
        values[to_recompute] = function(points[to_recompute])
    return values


def _evaluate_polynomials(coefficients: Array, counts: Array, offsets: Array) -> Array:
    """Evaluate the polynomial in column i of the Chebyshev coefficients at the next `counts[i]` offsets."""
    values = np.zeros(len(offsets))
    for row in (TO_POWERS @ coefficients)[::-1]:  # Horner's rule works in place, unlike `chebval`.
        values *= offsets
        values += row.repeat(counts)
    return values
