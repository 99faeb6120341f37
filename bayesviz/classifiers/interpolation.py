"""A costly, smooth function at very many places, from its values at a few."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import chebyshev

from bayesviz.arrays import Array

DEGREE = 15
NODES = chebyshev.chebpts1(DEGREE + 1)  # These lie between −1 and 1.
TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(NODES, DEGREE))
TO_POWERS = np.transpose([np.pad(chebyshev.cheb2poly([0] * n + [1]), (0, DEGREE - n)) for n in range(DEGREE + 1)])
FEWEST_PLACES = 2 * len(NODES)  # With fewer in an interval, it is quicker to call the function at each.
TOLERANCE = 1e-12
FURTHEST = 1e6  # Further out, rounding would move the nodes.


def interpolated(function: Callable[[Array], Array], places: Array) -> Array:
    """`function(places)` to about twelve digits. The places are in rising order, and so are any that it is given.

    In each interval between two whole numbers that holds many places, a Chebyshev polynomial stands in for the
    function, provided that its last coefficients are negligible. Everywhere else the function itself is called.
    """
    floors = np.floor(places)
    starts = np.flatnonzero(np.diff(floors, prepend=-np.inf))
    counts, middles = np.diff(starts, append=len(places)), floors[starts] + 0.5
    crowded = (counts >= FEWEST_PLACES) & (np.abs(middles) < FURTHEST)
    if not crowded.any():
        return function(places)

    # One call serves the nodes and the scattered places, because each call has a large fixed cost.
    nodes, scattered = middles[crowded, None] + NODES / 2, np.repeat(~crowded, counts)
    asked, order = np.unique(np.r_[nodes.ravel(), places[scattered]], return_inverse=True)
    values = np.empty(len(places))
    at_nodes, values[scattered] = np.split(function(asked)[order], [nodes.size])

    coefficients = TO_COEFFICIENTS @ at_nodes.reshape(nodes.shape).T
    offsets = 2 * (places - floors)[~scattered] - 1
    values[~scattered] = _polynomials(coefficients, counts[crowded], offsets)
    rough = np.abs(coefficients[-2:]).max(axis=0) > TOLERANCE * np.maximum(np.abs(coefficients[0]), 1)
    if rough.any():
        again = np.flatnonzero(~scattered)[np.repeat(rough, counts[crowded])]
        values[again] = function(places[again])
    return values


def _polynomials(coefficients: Array, counts: Array, offsets: Array) -> Array:
    """Each column of Chebyshev coefficients at its own run of the offsets, whose lengths are `counts`."""
    values = np.zeros(len(offsets))
    for row in (TO_POWERS @ coefficients)[::-1]:  # Horner's rule works in place, unlike `chebval`.
        values *= offsets
        values += row.repeat(counts)
    return values
