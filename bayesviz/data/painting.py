"""Editing a set of points by hand."""

from collections.abc import Iterable

import numpy as np

from bayesviz.arrays import Array

Stroke = tuple[str, tuple[float, ...]]


def paint(X: Array, y: Array, strokes: Iterable[Stroke], reach: tuple[float, float]) -> tuple[Array, Array]:
    """Apply ("1", (x, y)) to add a point of class 1, ("e", (x, y)) to erase and ("m", (x, y, x', y')) to move.

    The last two take the nearest point within `reach`, so they do nothing to a sample that has none there.
    """
    X = np.array(X, dtype=float)
    for tool, places in strokes:
        if tool.isdigit():
            X, y = np.vstack([X, places]), np.append(y, int(tool))
            continue
        distances = np.hypot(*((X - places[:2]) / reach).T)
        if distances.min(initial=np.inf) > 1:
            continue
        row = distances.argmin()
        if tool == "m":
            X[row] = places[2:]
        else:
            X, y = np.delete(X, row, axis=0), np.delete(y, row)
    return X, y
