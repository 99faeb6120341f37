"""Panels find their own places, and axes their own ends."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bayesviz import kit
from bayesviz.engine.link import Link
from bayesviz.exports.link_figure import build_figure
from bayesviz.kit.output_checks import check_frame
from bayesviz.kit.panel import overlap


def panel(*marks, x=None, y=None, **options):
    return kit.Panel("", x or kit.Axis(), y or kit.Axis(), marks, **options)


def boxes(*panels):
    return [each.box for each in kit.Frame("", panels).panels]


def test_panels_without_boxes_stand_side_by_side_and_then_in_rows():
    assert boxes(panel()) == [(0, 0, 1, 1)]
    assert boxes(panel(), panel()) == [(0, 0, 0.5, 1), (0.5, 0, 1, 1)]
    assert boxes(*[panel()] * 4) == [(0, 0, 0.5, 0.5), (0.5, 0, 1, 0.5), (0, 0.5, 0.5, 1), (0.5, 0.5, 1, 1)]


def test_panels_without_boxes_share_what_the_others_leave():
    expected = [(0, 0, 0.6, 1), (0.6, 0, 1, 0.5), (0.6, 0.5, 1, 1)]
    assert boxes(panel(box=(0, 0, 0.6, 1)), panel(), panel()) == expected


@pytest.mark.parametrize("count", range(2, 13))
def test_no_two_panels_overlap(count):
    assert not any(overlap(*pair) for pair in combinations(boxes(*[panel()] * count), 2))


def test_an_axis_ends_at_round_numbers_and_keeps_the_end_that_it_was_given():
    made = panel(kit.Line([1003, 1098], [0.31, 0.77]), y=kit.Axis(0))
    assert (made.x.low, made.x.high, made.y.low, made.y.high) == (1000, 1100, 0, 0.85)


@given(st.lists(st.floats(-1e12, 1e12).map(lambda value: round(value, 6)), min_size=1), st.booleans())
def test_every_dot_lies_well_inside_its_axis(values, log):
    values = [abs(value) + 1e-6 for value in values] if log else values
    made = panel(kit.Dots(values, values), x=kit.Axis(log=log))
    check_frame(kit.Frame("", [made]))
    shares = made.x.share(np.array(values))
    assert shares.min() > 0.02
    assert shares.max() < 0.98


def test_a_cursor_and_a_gap_do_not_stretch_the_axis():
    y = kit.Axis()
    made = panel(kit.Line([0, 1, 2], [10, np.nan, 30]), *kit.cursor(1, y, {}), y=y)
    assert (made.y.low, made.y.high, list(made.marks[1].y)) == (10, 32, [10, 32])


def test_a_filled_curve_is_translucent_down_to_zero():
    area, line = panel(kit.Line([0, 1, 2], [4, 2, 1], fill=True, name="prior")).marks
    assert (area.x, area.y, area.width, area.name) == ([0, 0, 1, 2, 2], [0, 4, 2, 1, 0], 0, "")
    assert 0 < area.fill < 0.5
    assert (line.y, line.fill, line.name) == ([4, 2, 1], 0, "prior")


def test_a_density_curve_shades_its_central_interval_and_keeps_a_narrow_peak():
    area, curve = kit.density_curve(stats.cauchy(5_000), interval=0.5)
    assert (min(area.x), max(area.x)) == pytest.approx((4_999, 5_001))  # The quartiles are one scale from the median.
    assert max(curve.y) == pytest.approx(1 / np.pi, rel=1e-3)


def test_marks_take_the_columns_of_a_table_whatever_its_index():
    table = pd.DataFrame({"x": [3, 5], "y": [1.5, 2.5], "name": ["a", "b"]}, index=[7, 4])
    check_frame(kit.Frame("", [made := panel(kit.Labels(table.x, table.y, table.name))]))
    assert (made.marks[0].x, made.marks[0].texts) == ([3, 5], ["a", "b"])


def test_one_number_stands_for_the_position_of_every_box():
    assert kit.Boxes([1, 2], np.array([2, 3]), 0, [5, 6]).y == [0, 0]


def test_a_pinned_curve_stays_when_an_automatic_axis_moves():
    class Heights(kit.Settings):
        height = kit.Count("Height", 1, range(1, 10))

    def frame(height):
        return kit.Frame("", [panel(kit.Line([0, 1], [0, height]))])

    lesson = kit.Lesson("line", "Line", kit.View("?", Heights, lambda settings: settings.height, frame, None))
    traces = build_figure(Link.read(lesson, {"height": "9", "pin": "?"})).data
    assert [(max(trace.y), trace.line.dash in (None, "solid")) for trace in traces] == [(9, True), (1, False)]
