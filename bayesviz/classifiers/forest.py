"""The likelihood of categorical features that form a forest: each depends on the class and on at most one parent.

Features are identified by position. `codes` has shape (features, rows), and holds the index of each value, or −1 if
the value is unknown. Unknown values are summed out, by passing messages from the leaves to the roots.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bayesviz.arrays import Array, chunks
from bayesviz.classifiers.log_probabilities import log
from bayesviz.classifiers.pair_counts import PairCounts
from bayesviz.progress import checkpoint

PROBABILITIES_PER_CHUNK = 500_000


@dataclass(frozen=True)
class Forest:
    parents: Mapping[int, int]  # each child's parent, with every feature listed before its own children
    pairs: Mapping[int, PairCounts]  # each child's joint counts with its parent
    roots: Mapping[int, Array]  # the probabilities, of shape (classes, values), of each feature without a parent
    n_values: list[int]  # for each feature
    n_classes: int
    alpha: float  # the pseudo-count

    def log_likelihood(self, codes: Array) -> Array:
        """Return the log probability of each row, with shape (rows, classes)."""
        chunk_size = max(PROBABILITIES_PER_CHUNK // max(max(self.n_values) * self.n_classes, 1), 1)
        # Only rows with an unknown value need memory for all its possible values, so only they are split into chunks.
        has_unknown = (codes[[*self.parents, *self.roots]] < 0).any(axis=0)
        incomplete = np.flatnonzero(has_unknown)
        logs = np.empty((codes.shape[1], self.n_classes))
        for rows in np.flatnonzero(~has_unknown), *(incomplete[part] for part in chunks(len(incomplete), chunk_size)):
            checkpoint()
            logs[rows] = self._pass_messages(codes[:, rows])
        return logs

    def _pass_messages(self, codes: Array) -> Array:
        logs = np.zeros((codes.shape[1], self.n_classes))
        # For the rows in which a node is unknown, this holds the product of the messages from the node's children.
        incoming: dict[int, Array] = {}

        def likelihoods(node: int, rows: Array) -> Array:
            """Return the likelihood of each value of the node, with shape (classes, values, rows)."""
            values = np.arange(self.n_values[node])[:, None]
            unknown = codes[node, rows] < 0
            result = np.tile((codes[node, rows] == values) | unknown, (self.n_classes, 1, 1)).astype(float)
            result[:, :, unknown] = incoming.pop(node, 1)
            return result

        for node, parent in reversed(list(self.parents.items())):
            both_known = (codes[node] >= 0) & (codes[parent] >= 0)
            pair_codes = codes[parent, both_known], codes[node, both_known]
            logs[both_known] += log(self.pairs[node].probabilities(*pair_codes, self.alpha))
            if len(rows := np.flatnonzero(~both_known)):
                message = self.pairs[node].sum_out_child(likelihoods(node, rows), self.alpha)
                known = codes[parent, rows] >= 0
                logs[rows[known]] += log(message[:, codes[parent, rows[known]], np.flatnonzero(known)]).T
                message = incoming.get(parent, 1) * message[:, :, ~known]
                # Each message is rescaled, so that a long chain of messages does not underflow.
                scale = message.max(axis=1, keepdims=True)
                incoming[parent] = message / np.where(scale, scale, 1)
                logs[rows[~known]] += log(scale[:, 0]).T
        for root, table in self.roots.items():
            known = codes[root] >= 0
            rows = np.flatnonzero(codes[root] < 0)
            logs[known] += log(table[:, codes[root, known]]).T
            logs[rows] += log((likelihoods(root, rows) * table[:, :, None]).sum(axis=1)).T
        return logs
