"""Links and lectures that were saved with earlier releases still open, and give the same answers.

The files in `stored/` are our own earlier outputs. They show that nothing has changed, not that anything is right.
"""

import json
from pathlib import Path

import pytest

from bayesviz.course import COURSE
from bayesviz.engine.lecture import Lecture
from tests.links import checked_frame, open_link

STORED = Path(__file__).parents[1] / "stored"

# The stored answers to these links were wrong. The changelog lists them, and other tests check their right values.
CORRECTED = {
    "links-39546de.json": {
        "overfitting?data=iris",
        "overfitting?view=variance",
        "overfitting?view=variance&separation=1.8&population=440&correlation=0.2",
    },
    "links-27c3ec5.json": set(),
}


def answer_of(text):
    link = open_link(text)
    link.check()
    return float(link.scene().answer.value)


@pytest.mark.slow
@pytest.mark.parametrize("file", CORRECTED)
def test_a_stored_link_keeps_its_answer_unless_that_was_wrong(file):
    answers = json.loads((STORED / file).read_text("utf-8"))
    changed = {link for link, answer in answers.items() if abs(answer_of(link) - answer) > 1e-9}
    assert changed == CORRECTED[file]


@pytest.mark.parametrize("file", ["lecture-v1.json", "lecture-v2.json"])
def test_a_stored_lecture_opens_with_all_its_slides(file):
    content = (STORED / file).read_bytes()
    old, lecture = json.loads(content), Lecture.read(COURSE, content)
    blank = {"title": "", "note": "", "speaker": "", "link": ""}
    assert lecture.content() == old | {"version": 2, "scenes": [blank | slide for slide in old["scenes"]]}
    assert all(checked_frame(link).panels for link in lecture.links({}).values())
