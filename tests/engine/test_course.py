"""A course imports each lesson only when it is needed, and reopens a lesson as the visitor left it."""

import subprocess
import sys
from pathlib import Path

from bayesviz.course import COURSE
from bayesviz.engine.replies import reply_to
from tests.links import initial_request

PROGRAM = """
import sys

def print_imported():
    print(*sorted({name.split(".")[2] for name in sys.modules if name.startswith("bayesviz.lessons.")}))

import bayesviz.hosts.calls
from bayesviz.course import COURSE
from bayesviz.engine.replies import reply_to

assert "network" in COURSE.lessons and len(list(COURSE.lessons)) == 15
print_imported()
assert "page" in reply_to(COURSE, "base-rates", {"values": {}, "base": None})
print_imported()
"""


def test_a_lesson_is_imported_only_when_it_is_first_asked_for():
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True, cwd=Path(__file__).parents[2])
    assert printed.splitlines() == ["", "base_rates"]


def test_a_link_between_pages_opens_a_lesson_as_it_was_left():
    def resumed_values(slug, *visited):
        page = reply_to(COURSE, slug, initial_request({"as-left": "1"}) | {"visited_lessons": visited})["page"]
        assert not page["notices"]
        return page["values"]

    urns, boundaries = ("urns", {"draws": "bbr"}), ("boundaries", {"k": "7", "n": "60"})
    assert resumed_values("urns", urns, boundaries) == {"draws": "bbr"}
    assert resumed_values("boundaries", urns, boundaries) == {"k": "7", "n": "60"}
    assert resumed_values("overfitting", urns, boundaries) == {"n": "60"}  # The two lessons share n, but not k.
    assert resumed_values("boundaries", urns) == {}
