"""Tests that the page works before Plotly has loaded, since Plotly is most of a first visit's download."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import K_SLIDER

IS_BLANK = "canvas => !canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"
LABEL_CENTRES = """texts => texts.filter(text => text.textContent).map(text => {
  const { x, y, width, height } = text.getBoundingClientRect();
  return [text.textContent, x + width / 2, y + height / 2];
})"""


def test_marks_headline_and_slider_work_before_plotly_and_nothing_moves_when_it_arrives(new_visitor):
    visitor, blocked_requests = new_visitor(), []
    visitor.page.route("**/plotly.js", lambda route: blocked_requests.append(route))
    visitor.goto("boundaries")
    canvas, axes = visitor.canvas, visitor.page.locator(".bv .xtick")
    expect(visitor.headline).to_contain_text("training error")
    assert not canvas.evaluate(IS_BLANK)
    first = visitor.picture()
    visitor.wait_for_sweep("k")
    visitor.drag_and_hold(visitor.slider(K_SLIDER), 0, steps=2)
    expect(visitor.headline).to_contain_text("k = 1: training error 0%")
    visitor.page.mouse.up()
    picture, box = visitor.wait_until_idle().picture(), canvas.bounding_box()
    assert picture != first
    expect(axes).to_have_count(0)

    (request,) = blocked_requests
    request.continue_()
    expect(axes.first).to_be_attached()
    assert (visitor.picture(), canvas.bounding_box()) == (picture, box)


@pytest.mark.parametrize("link", ["urns", "curves?view=line&lang=ru", "estimation?values=1203+1190+1251"])
def test_the_placeholder_axes_have_the_labels_that_plotly_then_draws_in_the_same_places(new_visitor, link):
    visitor, blocked_requests = new_visitor(), []
    visitor.page.route("**/plotly.js", lambda route: blocked_requests.append(route))
    visitor.goto(link)
    labels = visitor.page.locator(".bv .main .figure .axes text")
    visitor.page.wait_for_selector(".bv:not([data-sweeps=''])[data-settled]")
    visitor.picture()  # This waits for the font.
    placeholders = labels.evaluate_all(LABEL_CENTRES)
    blocked_requests[0].continue_()
    visitor.page.wait_for_selector(".bv .xtick")
    final = labels.evaluate_all(LABEL_CENTRES)
    assert sorted(text for text, *_ in placeholders) == sorted(text for text, *_ in final)
    for text, *centre in final:
        assert min(math.dist(centre, other) for other_text, *other in placeholders if other_text == text) < 10
