"""Tests how a pinned result is drawn in a lesson whose axes are fitted to its marks."""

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


def test_an_automatic_axis_holds_a_taller_curve_for_as_long_as_that_is_pinned(new_visitor, tmp_path):
    (tmp_path / "peak.py").write_text(LESSON, encoding="utf-8")
    with Server([*BAYESVIZ, "run", "peak.py", *SERVER_OPTIONS], cwd=tmp_path) as server:
        visitor = new_visitor(server.address).open("peak?height=2&pin=%3F")
        top_tick = visitor.page.locator(".ytick").last
        expect(top_tick).to_have_text("50")
        visitor.click("Unpin")
        expect(top_tick).to_have_text("2")
