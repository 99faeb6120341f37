"""Plotly is most of a first visit's bytes, so nothing waits for it."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.test_frontend import K

BLANK = "canvas => !canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"
LABELS = """texts => texts.filter(text => text.textContent).map(text => {
  const { x, y, width, height } = text.getBoundingClientRect();
  return [text.textContent, x + width / 2, y + height / 2];
})"""


def test_marks_headline_and_slider_work_before_plotly_and_nothing_moves_when_it_arrives(visitor):
    me, held = visitor(), []
    me.page.route("**/plotly.js", lambda route: held.append(route))
    me.page.goto(f"{me.address}/boundaries")
    canvas, axes = me.page.locator(".bv .figure canvas"), me.page.locator(".bv .xtick")
    expect(me.headline).to_contain_text("training error")
    assert not canvas.evaluate(BLANK)
    first = me.picture()
    me.wait_for_sweep("k")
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


@pytest.mark.parametrize("link", ["urns", "curves?view=line&lang=ru", "estimation?values=1203+1190+1251"])
def test_the_placeholder_axes_have_the_labels_that_plotly_then_draws_in_the_same_places(visitor, link):
    me, held = visitor(), []
    me.page.route("**/plotly.js", lambda route: held.append(route))
    me.page.goto(f"{me.address}/{link}")
    labels = me.page.locator(".bv .main .figure .axes text")
    me.page.wait_for_selector(".bv:not([data-sweeps=''])[data-settled]")
    me.picture()  # The font has come.
    interim = labels.evaluate_all(LABELS)
    held[0].continue_()
    me.page.wait_for_selector(".bv .xtick")
    final = labels.evaluate_all(LABELS)
    assert sorted(text for text, *_ in interim) == sorted(text for text, *_ in final)
    for text, *place in final:
        assert min(math.dist(place, other) for same, *other in interim if same == text) < 10
