"""Points that coincide are drawn with their number."""

from collections import Counter

import numpy as np
import pytest

import bayesviz as bv
from tests.links import change_settings, open_frame, open_link

FILE = b"u,v,class\n" + b"101,7,no\n" * 3 + b"102,9,no\n" * 2 + b"102,9,yes\n" * 4 + b"104,8,yes\n103,7,no\n"


def counts(picture):
    """By place: the total, and the count of each class where they differ."""
    marks = [mark for mark in picture.panels[0].marks if hasattr(mark, "by_class")]
    return {
        (x, y): texts for mark in marks for x, y, *texts in zip(mark.x, mark.y, mark.texts, mark.by_class, strict=True)
    }


@pytest.mark.parametrize("link", ["boundaries?k=1", "overfitting?view=k", "overfitting?view=costs", "network?hidden=0"])
def test_coinciding_points_are_counted_by_class(link):
    assert counts(open_frame(link, FILE, held="0")) == {(101, 7): ["×3", ""], (102, 9): ["×6", "●2 ▲4"]}


def test_each_click_of_the_eraser_lowers_the_count():
    link = change_settings(open_link("boundaries?k=1&held=0", FILE), paint="e_101_7")
    assert counts(link.frame())[101, 7] == ["×2", ""]
    link = change_settings(link, paint=f"{link.query['paint']}~e_101_7")
    assert (101, 7) not in counts(link.frame())


def test_a_thinned_map_counts_the_points_that_are_not_drawn_too():
    rows = np.random.RandomState(0).randint(3, size=(6_000, 3)).tolist()
    file = "u,v,class\n" + "".join(f"{u},{v},{'abc'[label]}\n" for u, v, label in rows)
    picture = open_frame("boundaries?model=linear&held=0&label=class", file.encode())
    expected = Counter((u, v) for u, v, _ in rows)
    assert {place: total for place, (total, _) in counts(picture).items()} == {
        place: f"×{n}" for place, n in expected.items()
    }


def test_painting_on_a_thinned_map_changes_only_the_painted_dots():
    def dots(link):
        marks = (mark for mark in link.frame().panels[0].marks if getattr(mark, "movable", False))
        return {place for mark in marks for place in zip(mark.x, mark.y, strict=True)}

    file = "u,v,class\n" + "".join(f"{row % 80},{row // 80},{'ab'[row % 2]}\n" for row in range(6_000))
    link = open_link("boundaries?model=linear&held=0", file.encode())
    u, v = min(before := dots(link))
    after = dots(change_settings(link, paint=f"e_{u}_{v}~0_7.5_7.5~1_8.5_8.5"))
    assert (before - after, after - before) == ({(u, v)}, {(7.5, 7.5), (8.5, 8.5)})


def written(X, y):
    figure = bv.plot_boundary(bv.LeastSquares().fit(X, y), X, y)
    return [text for trace in figure.data if getattr(trace, "mode", "") == "text" for text in trace.text]


def test_plot_boundary_writes_the_counts_unless_they_would_bury_the_points():
    assert written([[0, 0]] * 3 + [[1, 1]] * 2 + [[2, 0]], [0, 0, 1, 1, 1, 0]) == ["●2 ▲1", "×2"]
    crowd = np.random.RandomState(0).normal(size=(1_000, 2)).repeat(2, axis=0)
    assert written(crowd, crowd[:, 0] > 0) == []
