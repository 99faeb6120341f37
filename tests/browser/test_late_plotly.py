"""Plotly is most of a first visit's bytes, and only the axes wait for it."""

from playwright.sync_api import expect

from tests.browser.test_stage import K

BLANK = "canvas => !canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"


def test_marks_headline_and_slider_work_before_plotly_and_nothing_moves_when_it_arrives(visitor):
    me, held = visitor(), []
    me.page.route("**/plotly.js", lambda route: held.append(route))
    me.page.goto(f"{me.address}/boundaries")
    canvas, axes = me.page.locator(".bv .figure canvas"), me.page.locator(".bv .xtick")
    expect(me.headline).to_contain_text("training error")
    assert not canvas.evaluate(BLANK)
    first = me.picture()
    me.swept("k")
    me.hold(me.slider(K), 0, steps=2)
    expect(me.headline).to_contain_text("k = 1: training error 0%")
    me.page.mouse.up()
    picture, box = me.settle().picture(), canvas.bounding_box()
    assert picture != first
    expect(axes).to_have_count(0)

    (request,) = held
    request.continue_()
    expect(axes.first).to_be_attached()
    assert (me.picture(), canvas.bounding_box()) == (picture, box)
