"""Finding nearest neighbours. Equal distances go by a fixed lot, as row order would favour a class in a sorted file.

The points are shuffled, and the last bits of each distance are replaced by the point's place, so one integer sort ranks
by both. Distances that agree to about eleven digits thus count as equal, as 0.3 − 0.2 and 0.2 − 0.1 should.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from bayesviz.arrays import Array

METRICS = {"euclidean": ("sqeuclidean", 2.0), "manhattan": ("cityblock", 1.0), "chebyshev": ("chebyshev", np.inf)}
CHUNK = 2**16  # distances at a time: few enough to stay in the processor's cache
TREE_PAYS_FROM = 3_000  # training points, in few dimensions
LOT = 1_763  # a seed, and so a part of the link format


def nearest(
    points: Array, queries: Array, k: int, metric: str, measured: bool = True, labels: Array | None = None
) -> Iterator[tuple[Array, Array]]:
    """For each chunk of the queries: the k nearest points, and their distances if `measured`.

    The points are given by their rows, or by their `labels` if there are any.
    """
    row_bits = np.int64(2 ** max(len(points).bit_length(), 16) - 1)
    by_tree = len(points) > TREE_PAYS_FROM and points.shape[1] <= 6
    order = np.random.RandomState(LOT).random_sample(len(points)).argsort()  # an added point leaves the others' order
    names = order if labels is None else labels[order]
    for keys in (_by_tree if by_tree else _by_sorting)(points[order], queries, k, metric, row_bits):
        distances = (keys & ~row_bits).view(float) if measured else np.empty(0)
        yield names.take(keys & row_bits), np.sqrt(distances) if metric == "euclidean" and not by_tree else distances


def _keys(distances: Array, rows: Array, row_bits: np.int64) -> Array:
    keys = distances.view(np.int64)
    keys += row_bits // 2
    keys &= ~row_bits
    keys |= rows
    return keys


def _by_sorting(points: Array, queries: Array, k: int, metric: str, row_bits: np.int64) -> Iterator[Array]:
    rows, step = np.arange(len(points)), max(CHUNK // len(points), 16)
    for start in range(0, len(queries), step):
        keys = _keys(cdist(queries[start : start + step], points, METRICS[metric][0]), rows, row_bits)
        if len(points) > 3 * k:
            keys.partition(k, axis=1)
            keys = keys[:, :k]
        keys.sort(axis=1)
        yield keys[:, :k]


def _by_tree(points: Array, queries: Array, k: int, metric: str, row_bits: np.int64) -> Iterator[Array]:
    # Only the first k copies of a point can ever vote.
    rows = np.flatnonzero(pd.DataFrame(points).groupby(list(range(points.shape[1]))).cumcount() < k)
    tree = KDTree(points[rows])
    step = max(CHUNK // max(k, 100), 1)
    for start in range(0, len(queries), step):
        chunk = queries[start : start + step]
        best, unsure, width = np.empty((len(chunk), k), np.int64), np.arange(len(chunk)), min(k + 8, len(rows))
        while len(unsure):
            distances, found = tree.query(chunk[unsure], width, p=METRICS[metric][1])
            keys = np.sort(_keys(distances, rows[found], row_bits).reshape(len(unsure), width), axis=1)
            best[unsure] = keys[:, :k]
            # A tie that reaches the last point found may go on beyond it, among earlier rows.
            unsure = unsure[((keys[:, k - 1] | row_bits) == (keys[:, -1] | row_bits)) & (width < len(rows))]
            width = min(2 * width, len(rows))
        yield best
