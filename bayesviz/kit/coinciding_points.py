"""Numbers on the places where several points coincide, and would otherwise look like one."""

import numpy as np

from bayesviz.arrays import Array
from bayesviz.kit.marks import Counts, Mark
from bayesviz.kit.palette import SHAPES

GLYPHS = dict(zip(SHAPES, "●▲■◆▼✖★⬢", strict=True))


def point_counts(points: Array, labels: Array | None = None, shown: Array | None = None) -> list[Mark]:
    """The mark that counts coinciding points, or no mark if all the points differ.

    A place with three points says "×3". Where the `labels` differ, each class is counted after its shape: "●2 ▲1".
    If only the rows `shown` are drawn, only their places are marked, but every point there is counted.
    """
    # As a complex number, a point is one value to np.unique. `place_of` gives each point's index in `places`.
    places, place_of, totals = np.unique(points[:, 0] + 1j * points[:, 1], return_inverse=True, return_counts=True)
    drawn = np.unique(place_of if shown is None else place_of[shown])
    shared = drawn[totals[drawn] > 1]
    if not len(shared):
        return []
    # The largest counts go first, because only the earlier of two overlapping texts is drawn.
    shared = shared[np.argsort(-totals[shared], kind="stable")]
    by_class = np.zeros((len(places), len(SHAPES)), int)  # the number of points at each place, in each class
    np.add.at(by_class, (place_of, np.zeros_like(place_of) if labels is None else labels), 1)
    texts = [f"×{total}" for total in totals[shared].tolist()]
    class_texts = [_class_counts_text(counts) for counts in by_class[shared].tolist()]
    # `part` makes a slide hide and show the counts together with the points.
    return [Counts(places[shared].real, places[shared].imag, texts, class_texts, part="points")]


def _class_counts_text(counts: list[int]) -> str:
    """Write the count of each class, as in "●2 ▲1", or "" if all the points are of one class."""
    by_class = [f"{GLYPHS[shape]}{count}" for shape, count in zip(SHAPES, counts, strict=True) if count]
    return " ".join(by_class) if len(by_class) > 1 else ""
