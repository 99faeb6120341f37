"""The layout rules that both the browser and an exported figure need give the same results in each."""

import json

import numpy as np
import pytest

from bayesviz.exports.figure import text_marks
from bayesviz.exports.figure.layout import Area, PanelLayout
from bayesviz.exports.link_figure import fill_figure
from bayesviz.kit.marks import Counts, Dots, Words
from bayesviz.kit.panel import Axis, Panel
from tests.frontend.test_frontend import needs_node, node

pytestmark = needs_node
AREA = Area(0, 0, 400, 300)


@pytest.fixture(autouse=True)
def monospaced_font(monkeypatch):
    monkeypatch.setattr(text_marks, "text_width", lambda text, size, bold=False: size * len(text) / 2)


def in_browser(rule, cases):
    return zip(cases, node("layout-rules.js", json.dumps(cases).encode(), rule), strict=True)


def test_the_panels_that_a_slide_keeps_fill_the_figure():
    cases = [[[(0.5, 0, 1, 0.5)]], [[(0.5, 0, 1, 0.48), (0.5, 0.5, 1, 1)]], [[(0, 0, 0.5, 1), (0.5, 0, 1, 0.5)]]]
    for (boxes,), expected in in_browser("fillFigure", cases):
        assert np.allclose(fill_figure(boxes), expected)


def test_the_numbers_of_a_heatmap_fit_their_cells():
    cases = [(["1/12", ".25", "0"], 14, width, height) for width in (10, 18, 60) for height in (15, 21, 23, 60)]
    for case, expected in in_browser("fitCells", cases):
        assert text_marks.fit_cells(*case) == (expected["cells"], pytest.approx(expected["size"]))


def test_words_flow_through_their_panel():
    words = [{"texts": ["a", "word", "x" * 50] * n, "captions": ["+1.25"] * 3 * n} for n in (1, 4, 40)]
    for (mark, size, _), expected in in_browser("flowWords", [(mark, 26, AREA._asdict()) for mark in words]):
        boxes, size = text_marks.flow_words(Words(**mark, tones=[], opacities=[]), size, AREA)
        assert size == pytest.approx(expected["size"])
        assert np.allclose(boxes, [(box["x"], box["y"], box["width"]) for box in expected["boxes"]])


@pytest.mark.parametrize("count", [60, 200])
def test_counts_stand_beside_their_points(count):
    x, y = np.random.RandomState(0).uniform(-5, (405, 305), (2 * count, 2)).T.tolist()
    counts = Counts(x[:count], y[:count], ["×3"] * count, ["●2 ▲1", ""] * (count // 2))
    panel = Panel("", Axis(0, 400), Axis(300, 0), [Dots(x, y, movable=True)])  # The axes count pixels.
    labels = text_marks.count_labels(counts, PanelLayout(panel, AREA, AREA, []))

    dots = [{"x": x, "y": y} for x, y in zip(x, y, strict=True)]
    points = [dot | {"total": "×3", "byClass": text} for dot, text in zip(dots, counts.by_class, strict=False)]
    ((_, expected),) = in_browser("placeCounts", [(points, dots, AREA._asdict(), 9.8)])
    assert list(labels.texts) == [label["text"] for label in expected]
    assert np.allclose([labels.x, labels.y], [[label[name] for label in expected] for name in "xy"])
    assert set(labels.texts) == ({"×3", "●2 ▲1"} if count == 60 else set())
