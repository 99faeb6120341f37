"""Standardising: z = (x − mean) / standard deviation."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.base import numbers


@dataclass(frozen=True)
class Scale:
    centre: Array
    spread: Array

    @classmethod
    def of(cls, points: Array) -> Self:
        points = numbers(points)
        # Rounding can give a constant column a tiny deviation, which must not be blown up to 1.
        varies = np.ptp(points, axis=0) > 0
        spread = points.std(axis=0)
        return cls(np.where(varies, points.mean(axis=0), points[0]), np.where(varies & (spread > 0), spread, 1))

    def __call__(self, points: Array) -> Array:
        return (points - self.centre) / self.spread
