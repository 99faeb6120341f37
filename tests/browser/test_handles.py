"""Tests that a handle, a draggable part of the picture, sets the value that is under the pointer."""

from fractions import Fraction

import numpy as np
import pytest

from tests.browser.visitor import centre_of

LIKELIHOODS = "hypotheses?table=h_prior_fever~flu_0.5_{}~cold_0.5_{}"


def pixel_of(visitor, axis, value):
    """Return the page coordinate of a value, judging by the first panel's tick labels."""
    ticks = visitor.page.locator(f".bv .figure .{axis}tick text").evaluate_all(
        "ticks => ticks.map(tick => [tick.textContent, tick.getBoundingClientRect().toJSON()])"
    )
    values = [float(Fraction(text.replace("−", "-"))) for text, _ in ticks]
    pixels = [box[axis] + box["width" if axis == "x" else "height"] / 2 for _, box in ticks]
    return np.polyval(np.polyfit(values, pixels, 1), value)


@pytest.mark.parametrize(
    ("link", "label", "axis", "value", "change"),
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
def test_the_axis_stays_still_during_a_drag_and_the_handle_ends_at_its_value(
    new_visitor, link, label, axis, value, change
):
    visitor = new_visitor().open(link)
    before, handle, axis_index = visitor.query, visitor.handle(label).element_handle(), "xy".index(axis)
    pointer = list(centre_of(handle))
    visitor.page.mouse.move(*pointer)
    visitor.page.mouse.down()
    pointer[axis_index] = pixel_of(visitor, axis, value)
    visitor.page.mouse.move(*pointer, steps=4)
    assert visitor.query == before | change  # This waits for the page to be idle, with the button still down.
    assert centre_of(handle)[axis_index] == pytest.approx(pointer[axis_index], abs=2)
    assert pixel_of(visitor, axis, value) == pytest.approx(pointer[axis_index], abs=2)
    visitor.page.mouse.up()
    assert visitor.query == before | change
    assert centre_of(handle)[axis_index] == pytest.approx(pixel_of(visitor, axis, value), abs=2)


@pytest.mark.slow
def test_a_sideways_touch_changes_nothing_and_a_key_moves_a_small_probability_by_a_small_step(new_visitor):
    visitor = new_visitor(phone=True).open(LIKELIHOODS.format(0.003, 0.9))
    before, handle = visitor.query, visitor.handle("Drag P(fever | flu)")
    x, y = centre_of(handle)
    visitor.touch((x, y), (x + 25, y + 1))  # The handle only moves vertically.
    assert visitor.query == before
    handle.press("ArrowUp")
    assert visitor.query == before | {"chance": "0.004"}


@pytest.mark.slow
def test_a_drag_keeps_what_was_typed_just_before_it(new_visitor):
    visitor = new_visitor(pausable=True)
    x, y = centre_of(visitor.open("estimation").handle("Drag the value 2.9"))
    target = pixel_of(visitor, "x", 4)
    with visitor.connection.paused():
        visitor.page.get_by_label("Measured values").fill("1.2  2.9  0.5")
        visitor.page.mouse.move(x, y)
        visitor.page.mouse.down()
        visitor.page.mouse.move(target, y, steps=3)
        visitor.page.mouse.up()
    assert visitor.query == {"values": "1.2  4  0.5"}


@pytest.mark.slow
def test_a_click_with_a_tiny_movement_does_not_move_a_point(new_visitor):
    visitor = new_visitor().open("curves?data=blank")
    x, y = visitor.canvas_point(300, 120)
    visitor.page.mouse.click(x, y)
    before = visitor.query
    visitor.page.mouse.move(x + 10, y)
    visitor.page.mouse.down()
    visitor.page.mouse.move(x + 11, y + 1)
    visitor.page.mouse.up()
    assert visitor.query == before


@pytest.mark.slow
def test_the_axis_stays_still_under_a_dragged_point(new_visitor):
    """The y axis includes the prediction at x = 3, which changes when any point moves."""
    visitor = new_visitor().open("curves?view=prior&degree=1&data=blank&at=3&paint=0_0_0~0_1_1")
    x, start, end = pixel_of(visitor, "x", 1), pixel_of(visitor, "y", 1), pixel_of(visitor, "y", 2.5)
    visitor.page.mouse.move(x, start)
    visitor.page.mouse.down()
    visitor.page.mouse.move(x, end, steps=4)
    assert float(visitor.query["paint"].split("_")[-1]) == pytest.approx(2.5, abs=0.05)
    assert pixel_of(visitor, "y", 2.5) == pytest.approx(end, abs=1)
    visitor.page.mouse.up()
    assert pixel_of(visitor.wait_until_idle(), "y", 2.5) > end + 20
