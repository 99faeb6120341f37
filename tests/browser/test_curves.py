"""Tests adding and dragging points under a fitted curve, and dragging a line's weights."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_touch import drag, handle


def on_picture(me, across, down):
    canvas = me.page.locator(".bv .figure canvas")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    return box["x"] + across, box["y"] + down


def painted(me):
    return [[float(number) for number in stroke.split("_")[1:]] for stroke in me.query["paint"].split("~")]


@pytest.mark.slow
def test_a_click_adds_a_point_and_the_band_follows_a_drag_of_it(visitor):
    me = visitor().open("curves?view=prior&width=15&data=blank")
    x, y = on_picture(me, 300, 120)
    me.page.mouse.dblclick(x, y)
    me.page.mouse.click(x + 200, y + 40)
    first, second = painted(me)
    before = me.headline.inner_text()
    me.page.mouse.move(x, y)
    me.page.mouse.down()
    me.page.mouse.move(x, y + 150, steps=5)
    expect(me.headline).not_to_have_text(before)  # while the button is still down
    me.page.mouse.up()
    moved, kept = painted(me)
    assert (moved[0], moved[1] < first[1] - 1, kept) == (first[0], True, second)
    me.press("Undo")
    assert painted(me) == [first, second]
    me.paint("Erase", (300, 120))
    assert painted(me) == [second]


def test_the_curve_follows_the_pointer_without_waiting_for_the_server(visitor):
    me = visitor().open("curves?data=blank&degree=0")
    x, y = on_picture(me, 300, 120)
    me.page.mouse.click(x, y)
    assert len(painted(me)) == 1
    me.page.evaluate("WebSocket.prototype.send = () => {}")
    me.page.mouse.down()
    me.page.mouse.move(x, y + 100, steps=3)
    opacity = "(canvas, y) => canvas.getContext('2d').getImageData(500, y, 1, 1).data[3]"
    assert [me.page.locator(".bv .figure canvas").evaluate(opacity, down) for down in (120, 220)] == [0, 255]


def test_a_finger_adds_and_drags_points_and_still_scrolls(visitor):
    me = visitor(phone=True).open("curves?view=prior&width=15&data=blank")
    me.page.touchscreen.tap(*(spot := on_picture(me, 150, 100)))
    (first,) = painted(me)
    before = me.headline.inner_text()
    me.touch(spot, (spot[0], spot[1] + 90))
    expect(me.headline).not_to_have_text(before)
    (moved,) = painted(me)
    assert moved[1] < first[1] - 1
    x, y = on_picture(me, 280, 200)
    me.touch((x, y), (x, y - 40), (x, y - 150))
    me.page.wait_for_function(
        "top => document.querySelector('.bv canvas').getBoundingClientRect().top < top", arg=y - 250
    )
    assert painted(me) == [moved]


def test_dragging_the_weights_turns_their_line(visitor):
    me = visitor().open("network?view=logistic")
    picture = me.picture()
    drag(me, handle(me, "Drag the weights"), -90)
    assert float(me.query["weights"].split("_")[0]) < -1
    assert me.picture() != picture
    expect(me.note).to_contain_text("times as probable as the best")
