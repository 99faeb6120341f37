"""The search for nearest neighbours.

Ties in distance are broken by a fixed random order of the points, because the order of the rows would favour one class
in a sorted file. The points are shuffled, and the last bits of each distance are replaced by the point's index after
the shuffle. The result is a sort key: one integer that ranks a point by distance first and by index second. Distances
that agree to about eleven digits therefore count as equal, as 0.3 − 0.2 and 0.2 − 0.1 should.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from bayesviz.arrays import Array, chunks

METRICS = {"euclidean": "sqeuclidean", "manhattan": "cityblock", "chebyshev": "chebyshev"}  # with their `cdist` names
MINKOWSKI_EXPONENTS = {"euclidean": 2.0, "manhattan": 1.0, "chebyshev": np.inf}
DISTANCES_PER_CHUNK = 2**16  # This many distances stay in the processor's cache.
# A k-d tree beats brute force only with many training points and few features.
MIN_POINTS_FOR_TREE, MAX_FEATURES_FOR_TREE = 3_001, 6
TIE_ORDER_SEED = 1_763  # Changing this seed would change the pictures that shared URLs show.


def nearest(
    points: Array, queries: Array, k: int, metric: str, with_distances: bool = True, labels: Array | None = None
) -> Iterator[tuple[Array, Array]]:
    """Yield the k nearest points and their distances for one chunk of the queries at a time, with shape (queries, k).

    A point is identified by its row number, or by its entry in `labels` if that is given. Without `with_distances`,
    the array of distances is empty.
    """
    # The mask covers the last bits of a sort key, which hold the index.
    index_mask = np.int64(2 ** max(len(points).bit_length(), 16) - 1)
    use_tree = len(points) >= MIN_POINTS_FOR_TREE and points.shape[1] <= MAX_FEATURES_FOR_TREE
    # Unlike `permutation`, this shuffle keeps the other points in the same order when a point is added.
    order = np.random.RandomState(TIE_ORDER_SEED).random_sample(len(points)).argsort()
    ids = order if labels is None else labels[order]
    search = _search_by_tree if use_tree else _search_by_brute_force
    for keys in search(points[order], queries, k, metric, index_mask):
        distances = (keys & ~index_mask).view(float) if with_distances else np.empty(0)
        # Brute force ranks by squared Euclidean distances, so those still need their root.
        yield ids.take(keys & index_mask), np.sqrt(distances) if metric == "euclidean" and not use_tree else distances


def _sort_keys(distances: Array, indices: Array, index_mask: np.int64) -> Array:
    """Round off the last bits of each distance, in place, and store the point's index in those bits."""
    # Floats that are not negative sort in the same order as their bits do when read as integers.
    keys = distances.view(np.int64)
    keys += index_mask // 2
    keys &= ~index_mask
    keys |= indices
    return keys


def _search_by_brute_force(points: Array, queries: Array, k: int, metric: str, index_mask: np.int64) -> Iterator[Array]:
    indices = np.arange(len(points))
    for rows in chunks(len(queries), max(DISTANCES_PER_CHUNK // len(points), 16)):
        keys = _sort_keys(cdist(queries[rows], points, METRICS[metric]), indices, index_mask)
        if len(points) > 3 * k:  # With many points, it is quicker to select the k nearest first and sort only those.
            keys.partition(k, axis=1)
            keys = keys[:, :k]
        keys.sort(axis=1)
        yield keys[:, :k]


def _search_by_tree(points: Array, queries: Array, k: int, metric: str, index_mask: np.int64) -> Iterator[Array]:
    # Only the first k copies of a repeated point can ever be among the k nearest.
    indices = np.flatnonzero(pd.DataFrame(points).groupby(list(range(points.shape[1]))).cumcount() < k)
    tree = KDTree(points[indices])
    for rows in chunks(len(queries), max(DISTANCES_PER_CHUNK // max(k, 100), 1)):
        chunk = queries[rows]
        best = np.empty((len(chunk), k), np.int64)
        pending = np.arange(len(chunk))
        n_candidates = min(k + 8, len(indices))
        while len(pending):
            distances, found = tree.query(chunk[pending], n_candidates, p=MINKOWSKI_EXPONENTS[metric])
            keys = np.sort(
                _sort_keys(distances, indices[found], index_mask).reshape(len(pending), n_candidates), axis=1
            )
            best[pending] = keys[:, :k]
            # If the k-th neighbour ties with the last candidate, the tree may have left out a tied point of lower
            # index. Such queries are repeated with more candidates.
            tied = (keys[:, k - 1] | index_mask) == (keys[:, -1] | index_mask)
            pending = pending[tied & (n_candidates < len(indices))]
            n_candidates = min(2 * n_candidates, len(indices))
        yield best
