"""Counts the votes of nearest neighbours for many values of k, from one ranking of the neighbours by distance."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.language.number_parsing import whole_number

WORD_BITS = 64
MAX_PACKED_K = 255  # Packed votes are counted in single bytes.


@dataclass(frozen=True)
class PackedRanking:
    """An unweighted `Ranking`, packed into 64-bit words so that votes are quick to count.

    `bits` has shape (classes − 1, words, points), with one bit for each neighbour that is set if the neighbour belongs
    to the class. The first class is not stored, since it gets all the remaining votes.
    """

    bits: Array

    def votes(self, k: int) -> Array:
        """Return the votes of the k nearest neighbours, with shape (classes, points)."""
        votes = np.zeros((len(self.bits) + 1, self.bits.shape[2]), np.uint8)
        for word, first in enumerate(range(0, k, WORD_BITS)):
            # The mask keeps the bits of this word that belong to the k nearest neighbours.
            mask = np.uint64(2 ** min(k - first, WORD_BITS) - 1)
            votes[1:] += np.bitwise_count(self.bits[:, word] & mask)
        votes[0] = k - votes.sum(axis=0, dtype=np.uint8)
        return votes


@dataclass(frozen=True)
class Ranking:
    """The nearest neighbours of many points, which give the votes for every k up to the number of neighbours.

    `labels` has shape (neighbours, points), with the nearest neighbour first, and holds positions in the model's
    `classes_`. `weights` has the weight of each neighbour's vote, or is None if all votes are equal.
    """

    labels: Array
    weights: Array | None
    n_classes: int

    def _votes_for(self, label: int, k: int) -> Array:
        """Return the vote that each of the k nearest neighbours gives to this class."""
        in_class = self.labels[:k] == label
        return in_class.view(np.uint8) if self.weights is None else in_class * self.weights[:k]

    def _vote_dtype(self) -> np.dtype[Any]:
        return np.min_scalar_type(len(self.labels)) if self.weights is None else np.dtype(float)

    def votes(self, k: int) -> Array:
        """Return the votes of the k nearest neighbours, with shape (classes, points)."""
        k = whole_number(k, "k", 1, len(self.labels))
        return np.array([self._votes_for(c, k).sum(axis=0, dtype=self._vote_dtype()) for c in range(self.n_classes)])

    def compact(self) -> "Ranking | PackedRanking":
        """Return the form of this ranking that is fastest for many calls of `votes`."""
        if self.weights is not None or len(self.labels) > MAX_PACKED_K:
            return self
        k, n_points = self.labels.shape
        padded = np.zeros((n_points, WORD_BITS * math.ceil(k / WORD_BITS)), self.labels.dtype)
        padded[:, :k] = self.labels.T
        words = [np.packbits(padded == label, bitorder="little").view("<u8") for label in range(1, self.n_classes)]
        return PackedRanking(np.reshape(words, (self.n_classes - 1, n_points, -1)).transpose(0, 2, 1).copy())

    def winners_by_k(self) -> Array:
        """Return the winner's position in `classes_`, with a row for each k from 1 and a column for each point."""
        winners = np.zeros_like(self.labels)
        most_votes = np.zeros(self.labels.shape, self._vote_dtype())
        for label in range(self.n_classes):
            votes = self._votes_for(label, len(self.labels)).astype(most_votes.dtype)
            for k in range(1, len(votes)):  # This loop is several times as fast as `cumsum` along the first axis.
                votes[k] += votes[k - 1]
            # This sets the winner to `label` wherever that class has more votes than the best so far.
            winners += (votes > most_votes) * (winners.dtype.type(label) - winners)
            np.maximum(most_votes, votes, out=most_votes)
        return winners
