"""The sum of many bell-shaped bumps of one width, in logarithms, so that it is not 0 even far from them all."""

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.interpolation import interpolated
from bayesviz.progress import checkpoint

BLOCK = 2**15  # pairs of a place and a bump that are worked on at once
NEGLIGIBLE = 30  # a share of e to the minus this is beyond the twelfth digit
# Lengths are in widths of a bump.
FURTHEST = 1e150  # squares of more might overflow
SPACING, MARGIN, GRID_ENDS = 0.4, 4, 1e6  # further out, rounding would make a grid uneven


def log_bumps(places: Array, centres: Array, weights: Array, width: float) -> Array:
    """log Σ weight · N(place; centre, width²), to about twelve digits. Places and centres are in rising order."""
    if not len(places):
        return places
    with np.errstate(over="ignore"):
        places = np.clip((places - centres[0]) / width, -FURTHEST, FURTHEST)
    centres, log_weights = (centres - centres[0]) / width, np.log(weights)

    def log_sums(at: Array) -> Array:
        return _add_up(at, _reach(at, centres, log_weights), centres, log_weights)

    return interpolated(log_sums, places) - np.log(width)


def _reach(places: Array, centres: Array, log_weights: Array) -> Array:
    """From each place, the distance beyond which all bumps together are nothing beside the nearest."""
    after = centres.searchsorted(places)
    left, right = (np.abs(places - centres.take(each, mode="clip")) for each in (after - 1, after))
    spare = NEGLIGIBLE + np.ptp(log_weights) + np.log(len(centres))
    return (1 + 1e-12) * np.sqrt(np.minimum(left, right) ** 2 + 2 * spare)  # rounding must not lose the nearest


def _add_up(places: Array, reach: Array, centres: Array, log_weights: Array) -> Array:
    """Bumps of width 1. The places are halved until they fit in a block, or lie thickly enough for a grid."""
    within = slice(*centres.searchsorted([places[0] - reach[0], places[-1] + reach[-1]]))
    centres, log_weights = centres[within], log_weights[within]
    if len(places) == 1 or len(places) * len(centres) <= BLOCK:
        return _directly(places, centres, log_weights)
    low, high = (places[0] + centres[0]) / 2 - MARGIN, (places[-1] + centres[-1]) / 2 + MARGIN
    if 2 * (high - low) / SPACING < min(len(places), len(centres)) and abs(low) < GRID_ENDS:
        return _through(low + np.arange(0, high - low, SPACING), places, reach, centres, log_weights)
    halves = slice(len(places) // 2), slice(len(places) // 2, None)
    return np.concatenate([_add_up(places[half], reach[half], centres, log_weights) for half in halves])


def _directly(places: Array, centres: Array, log_weights: Array) -> Array:
    checkpoint()
    # NumPy is quickest along the longer side, in place, and without underflows.
    terms = np.subtract(places[:, None], centres, order="F" if len(places) > len(centres) else "C")
    terms *= terms
    terms *= -0.5
    terms += log_weights
    largest = terms.max(axis=1)
    terms -= largest[:, None]
    shares = np.exp(np.maximum(terms, -700, out=terms), out=terms)
    return largest + np.log(shares.sum(axis=1) / np.sqrt(2 * np.pi))


def _through(grid: Array, places: Array, reach: Array, centres: Array, log_weights: Array) -> Array:
    """At a cost of places + centres, where the direct way costs places × centres.

    A bump is a narrower bump blurred by another, and a sum over an even grid gives that blur to within 1e-13.
    The nodes that count lie around the midpoint of a place and a centre.
    """
    grid, places, reach, centres = (np.sqrt(2) * each for each in (grid, places, reach / 2 + MARGIN, centres))
    on_grid = _add_up(grid, _reach(grid, centres, log_weights), centres, log_weights)
    return _add_up(places, reach, grid, on_grid + np.log(2 * SPACING))
