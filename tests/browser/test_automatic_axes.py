"""Tests lessons whose axes are fitted to their marks: with a pinned result, and with data far from zero."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.server import BAYESVIZ, SERVER_OPTIONS, Server

pytestmark = pytest.mark.slow

LESSON = """
from bayesviz import kit

class Peak(kit.Settings):
    height = kit.Count("Height", 50, range(1, 51), lead=True)

def frame(height):
    return kit.Frame("A peak.", [kit.Panel("", kit.Axis(0, 2), kit.Axis(), [kit.Line([0, 1, 2], [0, height, 0])])])

def solution(height):
    return kit.Scene("A peak.", kit.Answer("How high is it?", height))

peak = kit.Lesson("peak", "Peak", kit.View("How high?", Peak, lambda settings: settings.height, frame, solution))
"""

PRESSURE_LESSON = """
from scipy import stats
from bayesviz import kit

class Pressure(kit.Settings):
    mean = kit.Slider("Mean", "101325.15", kit.steps(101325, 101326, "0.05"), lead=True)

def frame(mean):
    panel = kit.Panel("", kit.Axis(title="Pa"), kit.Axis(), kit.density_curve(stats.norm(mean, 0.44)))
    return kit.Frame("The pressure.", [panel, panel])

def solution(mean):
    return kit.Scene("The pressure.", kit.Answer("What is its mean?", mean))

view = kit.View("How high?", Pressure, lambda settings: settings.mean, frame, solution)
pressure = kit.Lesson("pressure", "Pressure", view)
"""


def test_an_automatic_axis_holds_a_taller_curve_for_as_long_as_that_is_pinned(new_visitor, tmp_path):
    (tmp_path / "peak.py").write_text(LESSON, encoding="utf-8")
    with Server([*BAYESVIZ, "run", "peak.py", *SERVER_OPTIONS], cwd=tmp_path) as server:
        visitor = new_visitor(server.address).open("peak?height=10&pin=%3F")
        top_tick = visitor.page.locator(".ytick").last
        expect(top_tick).to_have_text("50")
        visitor.click("Unpin")
        expect(top_tick).to_have_text("10")


def test_long_numbers_fit_under_an_axis_and_in_the_box_of_a_slider(new_visitor, tmp_path):
    (tmp_path / "pressure.py").write_text(PRESSURE_LESSON, encoding="utf-8")
    with Server([*BAYESVIZ, "run", "pressure.py", *SERVER_OPTIONS], cwd=tmp_path) as server:
        page = new_visitor(server.address).open("pressure?present=1").page
        ticks = page.locator(".xtick text")
        expect(ticks.first).to_contain_text("101,32")
        boxes = [tick.bounding_box() for tick in ticks.all()]
        assert min(right["x"] - left["x"] - left["width"] for left, right in pairwise(boxes)) > 15
        assert page.get_by_label("Exact value: Mean").evaluate("box => box.scrollWidth <= box.clientWidth")
