"""Adding, moving and erasing the points of a sample by hand.

One edit is called a stroke, and consists of a tool and its numbers. ("1", (x, y)) adds a point of class 1,
("e", (row,)) erases a point, and ("m", (row, x, y)) moves one. A point's coordinates may replace its row number.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers import features
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list, as_pair
from bayesviz.language.messages import quoted, say

Stroke = tuple[str, tuple[float, ...]]
ADDED_ROW = -1  # A point that was added by hand gets this row number.


def apply_strokes(
    X: Array, y: Array, rows: Array, strokes: Iterable[Stroke], radii: tuple[float, float]
) -> list[Array]:
    """Return the points, their labels and their row numbers after the strokes.

    Coordinates select the nearest point within `radii`, which has one distance for x and one for y.
    """
    X = np.array(X, dtype=float)
    for tool, numbers in strokes:
        if tool.isdigit():
            X = np.vstack([X, numbers])
            y = np.append(y, int(tool))
            rows = np.append(rows, ADDED_ROW)
            continue
        target = numbers[:-2] if tool == "m" else numbers
        # Distances are in units of `radii`. A row number puts its own point at distance 0, and all others at infinity.
        distances = np.hypot(*((X - target) / radii).T) if len(target) == 2 else np.where(rows == target[0], 0, np.inf)
        if distances.min(initial=np.inf) > 1:
            continue
        if tool == "m":
            X[distances.argmin()] = numbers[-2:]
        else:
            X, y, rows = (np.delete(each, distances.argmin(), axis=0) for each in (X, y, rows))
    return [X, y, rows]


def paint(
    X: Any, y: Any, strokes: Iterable[Stroke], reach: tuple[float, float], rows: Any = None
) -> tuple[Array, Array]:
    """Add, move and erase points, as a visitor does in a lesson.

    Parameters
    ----------
    X : array-like of shape (n_points, 2)
        The points, which are not changed.
    y : array-like of shape (n_points,)
        Their labels.
    strokes : list of (str, tuple of float)
        The edits, in order. ("1", (x, y)) adds a point of class 1, ("e", (row,)) erases a point, and
        ("m", (row, x, y)) moves one. In place of `row`, two coordinates select the nearest point within `reach`.
        A stroke that selects no point does nothing.
    reach : (float, float)
        How far a point may be from such coordinates, along x and along y.
    rows : array-like of shape (n_points,), optional
        The number by which strokes refer to each point. The default is 0, 1, 2 and so on.

    Returns
    -------
    X : ndarray of shape (n_points_after, 2)
        The points after the strokes, with the added ones last.
    y : ndarray of shape (n_points_after,)
        Their labels.

    Examples
    --------
    >>> import bayesviz as bv
    >>> X, y = bv.paint([[0, 0], [1, 1]], [0, 1], [("e", (0,)), ("0", (2, 3))], reach=(0.1, 0.1))
    >>> X.tolist(), y.tolist()
    ([[1.0, 1.0], [2.0, 3.0]], [1, 0])
    """
    X = features.as_float_array(X)
    radii = features.as_float_array(as_pair(reach, "reach"))
    if not X.size:
        X = X.reshape(0, 2)
    rows = np.arange(X.size // 2) if rows is None else features.as_float_array(rows)
    if X.shape[1:] != (2,) or not np.array(y, dtype=object).shape == rows.shape == (len(X),):
        raise InputError(say("Give two coordinates and a label for each point, and a row number too if you give any."))
    if radii.shape != (2,) or not (radii > 0).all():
        raise InputError(say("reach must be two numbers above 0."))
    checked = [_validate_stroke(stroke) for stroke in as_list(strokes, "strokes")]
    X, y, _ = apply_strokes(X, np.asarray(y), rows, checked, tuple(radii))
    return X, y


def _validate_stroke(stroke: Any) -> Stroke:
    if isinstance(stroke, list | tuple) and len(stroke) == 2:
        tool = str(stroke[0])
        numbers = features.as_float_array(stroke[1])
        sizes = (2,) if tool.isdecimal() else {"e": (1, 2), "m": (3, 4)}.get(tool, ())
        if numbers.ndim == 1 and len(numbers) in sizes:
            return tool, tuple(numbers.tolist())
    raise InputError(
        say(
            'A stroke is a tool and its numbers, such as ("1", (0.5, 2)) or ("e", (17,)), not {text}.',
            text=quoted(stroke),
        )
    )


def simplify_strokes(
    X: Array, y: Array, strokes: tuple[Stroke, ...], radii: tuple[float, float], rows: Array
) -> list[Stroke]:
    """Return the fewest strokes that have the same result.

    They refer to the sample's points by row number, so a shared URL that holds them reveals no data from a file.
    """
    points, labels, rows_after = apply_strokes(X, y, rows, strokes, radii)
    kept = np.isin(rows, rows_after)
    added = rows_after == ADDED_ROW
    moved = np.flatnonzero((points[~added] != X[kept]).any(axis=1))
    present = set(rows.tolist())
    return [
        # A stroke with an odd count of numbers starts with a row number. If that row is absent, the stroke is kept,
        # because the row comes back when fewer points are held out or more are drawn.
        *((tool, numbers) for tool, numbers in strokes if len(numbers) % 2 and numbers[0] not in present),
        *(("e", (row,)) for row in rows[~kept].tolist()),
        *(("m", (int(rows_after[i]), *points[i].tolist())) for i in moved),
        *((str(label), tuple(point)) for label, point in zip(labels[added], points[added].tolist(), strict=True)),
    ]
