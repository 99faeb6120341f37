"""Adding, moving and erasing the points of a sample by hand.

One edit is called a stroke, and is stored as a tool and its numbers. ("1", (x, y)) adds a point of class 1,
("e", (row,)) erases a point, and ("m", (row, x, y)) moves one. A point's coordinates may replace its row number.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.features import as_float_array
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list, as_pair
from bayesviz.language.messages import quoted, say

Stroke = tuple[str, tuple[float, ...]]
ERASE, MOVE = "e", "m"  # Any other tool is the number of a class, and adds a point.
ADDED_ROW = -1  # A point that was added by hand gets this row number.


def target_of(tool: str, numbers: tuple[float, ...]) -> tuple[float, ...]:
    """Return the numbers that select the point to erase or move: (row,) or (x, y). A stroke that adds has none."""
    return numbers if tool == ERASE else numbers[:-2]


def selects_by_row(tool: str, numbers: tuple[float, ...]) -> bool:
    return len(target_of(tool, numbers)) == 1


def allowed_lengths(tool: str) -> tuple[int, ...]:
    """Return how many numbers a stroke may have. A target takes one or two, and a new position takes two."""
    return (2,) if tool.isdecimal() else {ERASE: (1, 2), MOVE: (3, 4)}.get(tool, ())


def apply_strokes(
    X: Array, y: Array, rows: Array, strokes: Iterable[Stroke], radii: tuple[float, float]
) -> list[Array]:
    """Return the points, their labels and their row numbers after the strokes.

    Coordinates select the nearest point within `radii`, which has one distance for x and one for y.
    """
    X = np.array(X, dtype=float)
    for tool, numbers in strokes:
        target, position = target_of(tool, numbers), numbers[-2:]
        if tool.isdigit():
            X, y, rows = np.vstack([X, position]), np.append(y, int(tool)), np.append(rows, ADDED_ROW)
            continue
        if selects_by_row(tool, numbers):
            distances = np.where(rows == target[0], 0, np.inf)
        else:
            distances = np.hypot(*((X - target) / radii).T)  # in units of `radii`
        if distances.min(initial=np.inf) > 1:
            continue
        if tool == MOVE:
            X[distances.argmin()] = position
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
    X = as_float_array(X)
    radii = as_float_array(as_pair(reach, "reach"))
    if not X.size:
        X = X.reshape(0, 2)
    rows = np.arange(X.size // 2) if rows is None else as_float_array(rows)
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
        numbers = as_float_array(stroke[1])
        if numbers.ndim == 1 and len(numbers) in allowed_lengths(tool):
            return tool, tuple(numbers.tolist())
    raise InputError(
        say(
            'A stroke is a tool and its numbers, such as ("1", (0.5, 2)) or ("e", (17,)), not {text}.',
            text=quoted(stroke),
        )
    )


def simplify_strokes(
    X: Array, y: Array, rows: Array, strokes: tuple[Stroke, ...], radii: tuple[float, float]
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
        # A stroke on an absent row is kept, because the row comes back if the sample grows or the test set shrinks.
        *((tool, numbers) for tool, numbers in strokes if selects_by_row(tool, numbers) and numbers[0] not in present),
        *((ERASE, (row,)) for row in rows[~kept].tolist()),
        *((MOVE, (int(rows_after[i]), *points[i].tolist())) for i in moved),
        *((str(label), tuple(point)) for label, point in zip(labels[added], points[added].tolist(), strict=True)),
    ]
