"""Tests that a dragged handle sets the value that is under the pointer."""

from fractions import Fraction

import numpy as np
import pytest

from tests.browser.harness import SlowConnection
from tests.browser.test_curves import on_picture
from tests.browser.test_touch import handle, middle

LIKELIHOODS = "hypotheses?table=h_prior_fever~flu_0.5_{}~cold_0.5_{}"


def pixel_of(me, axis, value):
    """Where the first panel's ticks put this value, in the page's coordinates."""
    ticks = me.page.locator(f".bv .figure .{axis}tick text").evaluate_all(
        "ticks => ticks.map(tick => [tick.textContent, tick.getBoundingClientRect().toJSON()])"
    )
    values = [float(Fraction(text.replace("−", "-"))) for text, _ in ticks]
    places = [box[axis] + box["width" if axis == "x" else "height"] / 2 for _, box in ticks]
    return np.polyval(np.polyfit(values, places, 1), value)


@pytest.mark.parametrize(
    ("link", "says", "axis", "value", "change"),
    [
        ("estimation", "Drag the value 2.9", "x", 4.7, {"values": "1.2  4.7  1.6  2.5  1.8"}),
        (LIKELIHOODS.format(0.9, 0.02), "Drag P(fever | flu)", "y", 0.04, {"chance": "0.04"}),
        pytest.param(
            LIKELIHOODS.format(0.003, 0.002),
            "Drag P(fever | flu)",
            "y",
            0.0015,
            {"chance": "0.0015"},
            marks=pytest.mark.slow,
        ),
    ],
)
def test_the_axis_stays_still_through_a_rest_and_the_ring_ends_at_its_value(visitor, link, says, axis, value, change):
    me = visitor().open(link)
    before, ring, along = me.query, handle(me, says).element_handle(), "xy".index(axis)
    place = list(middle(ring))
    me.page.mouse.move(*place)
    me.page.mouse.down()
    place[along] = pixel_of(me, axis, value)
    me.page.mouse.move(*place, steps=4)
    assert me.query == before | change  # This waits for the page to settle, with the button still down.
    assert [middle(ring)[along], pixel_of(me, axis, value)] == pytest.approx([place[along]] * 2, abs=2)
    me.page.mouse.up()
    assert me.query == before | change
    assert middle(ring)[along] == pytest.approx(pixel_of(me, axis, value), abs=2)


@pytest.mark.slow
def test_a_tap_changes_nothing_and_a_key_moves_a_small_chance_by_a_small_step(visitor):
    me = visitor(phone=True).open(LIKELIHOODS.format(0.003, 0.9))
    before, ring = me.query, handle(me, "Drag P(fever | flu)")
    x, y = middle(ring)
    me.touch((x, y), (x + 25, y + 1))  # across the track
    assert me.query == before
    ring.press("ArrowUp")
    assert me.query == before | {"chance": "0.004"}


@pytest.mark.slow
def test_a_drag_keeps_what_was_typed_just_before_it(visitor):
    me = visitor()
    connection = SlowConnection(me.page)
    x, y = middle(handle(me.open("estimation"), "Drag the value 2.9"))
    target = pixel_of(me, "x", 4)
    with connection.holding():
        me.page.get_by_label("Measured values").fill("1.2  2.9  0.5")
        me.page.mouse.move(x, y)
        me.page.mouse.down()
        me.page.mouse.move(target, y, steps=3)
        me.page.mouse.up()
    assert me.query == {"values": "1.2  4  0.5"}


@pytest.mark.slow
def test_a_click_that_slips_does_not_move_a_point(visitor):
    me = visitor().open("curves?data=blank")
    x, y = on_picture(me, 300, 120)
    me.page.mouse.click(x, y)
    before = me.query
    me.page.mouse.move(x + 10, y)
    me.page.mouse.down()
    me.page.mouse.move(x + 11, y + 1)
    me.page.mouse.up()
    assert me.query == before


@pytest.mark.slow
def test_the_axis_stays_still_under_a_dragged_point(visitor):
    """A forecast beyond the points stretches the axis to its own height, which depends on every point."""
    me = visitor().open("curves?view=prior&degree=1&data=blank&at=3&paint=0_0_0~0_1_1")
    x, start, end = pixel_of(me, "x", 1), pixel_of(me, "y", 1), pixel_of(me, "y", 2.5)
    me.page.mouse.move(x, start)
    me.page.mouse.down()
    me.page.mouse.move(x, end, steps=4)
    assert float(me.query["paint"].split("_")[-1]) == pytest.approx(2.5, abs=0.05)
    assert pixel_of(me, "y", 2.5) == pytest.approx(end, abs=1)
    me.page.mouse.up()
    assert pixel_of(me.settle(), "y", 2.5) > end + 20
