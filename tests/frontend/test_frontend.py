"""Tests that the browser code, run in Node, agrees with Python, and tests the HTML that Python sends to it."""

import json
import math
import os
import re
import shutil
import subprocess
import zlib
from base64 import b64decode
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesviz.engine.markup import render_template
from bayesviz.engine.packing import UNIT, pack
from bayesviz.errors import InputError
from bayesviz.kit.frame import Frame
from bayesviz.kit.marks import Boxes, Dots, Labels, Line, Raster
from bayesviz.kit.panel import Axis, Panel
from bayesviz.kit.scene import Answer, Scene, Step
from bayesviz.language.arithmetic import has_arithmetic
from bayesviz.language.languages import ENGLISH
from bayesviz.language.number_parsing import FULL_WIDTH, fraction
from tests.links import TEXTS_TO_ESCAPE, embedded_data, export_link, open_link

SCRIPTS = Path(__file__).parents[1] / "js"
needs_node = pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="Node is not on PATH")


def node(script, content, *arguments):
    return json.loads(subprocess.check_output(["node", SCRIPTS / script, *arguments], input=content))


def unpacked(frames):
    return node("unpack.js", pack(frames.items(), ENGLISH), *frames)


@needs_node
def test_a_packed_frame_is_unpacked_unchanged():
    cells = np.array([[0, 1, 2], [3, 4, 5]], np.uint8)
    marks = [
        Line([10, 15, math.nan, 20], [1, 10, 100, 100], tone="prior", name="红"),
        Boxes([10], [12.5], [1], [10]),
        Labels([1e9], [1], [TEXTS_TO_ESCAPE[3]], fit_within=(5, 99)),
        Raster(cells, ["class0"], 6),
    ]
    panel = Panel("T", Axis(10, 20, "x", ticks={15: "half"}), Axis(1, 100, log=True), marks, box=(0, 0, 0.5, 1))
    (frame,) = unpacked({"1/3": Frame("Head", [panel], "Note")}).values()
    (shown,) = frame["panels"]
    line, boxes, labels, raster = shown["marks"]
    assert (frame["headline"], frame["note"], shown["title"], shown["box"]) == ("Head", "Note", "T", [0, 0, 0.5, 1])
    assert shown["x"]["ticks"] == [[0.5, "half"]]
    assert (line["kind"], line["name"], line["x"], line["y"]) == ("Line", "红", [0, 0.5, None, 1], [0, 0.5, 1, 1])
    assert (boxes["x2"], boxes["y2"]) == ([0.25], [0.5])
    assert (labels["texts"], labels["fit_within"]) == ([TEXTS_TO_ESCAPE[3]], [0.5, 1])
    assert round(labels["x"][0]) == 4  # A distant position is clipped at four axis lengths.
    assert (raster["cells"], raster["rows"], raster["columns"]) == ([0, 1, 2, 3, 4, 5], 2, 3)


@needs_node
@settings(max_examples=15)
@given(st.lists(st.lists(st.floats(-3.9, 3.9) | st.just(math.nan), max_size=40), min_size=1, max_size=4))
def test_positions_are_accurate_to_half_a_step_even_if_frames_share_marks(rows):
    marks = [Dots(np.array(row), np.array(row[::-1])) for row in rows]
    frames = {str(n): Frame("", [Panel("", Axis(0, 1), Axis(0, 1), marks[n:])]) for n in range(len(rows))}
    for stop, frame in unpacked(frames).items():
        for row, mark in zip(rows[int(stop) :], frame["panels"][0]["marks"], strict=True):
            for sent, received in (row, mark["x"]), (row[::-1], mark["y"]):
                assert np.allclose(np.array(received, float), sent, rtol=0, atol=0.501 / UNIT, equal_nan=True)


@needs_node
@pytest.mark.parametrize(
    ("characters", "min_numbers"),
    [(".,/%- e'$−*", 1_000), (".,。，％／－３٤€’\u00a0\x1fE+", 1_000), (".,/ -–()（）×·^²x", 500)],
    ids=["ordinary", "other scripts", "operators"],
)
def test_the_browser_reads_numbers_as_python_does_but_rejects_arithmetic(characters, min_numbers):
    rng = np.random.RandomState(0)
    pieces = [*"0125", *characters, "000", "200", "1", "33"]
    texts = ["".join(rng.choice(pieces, rng.randint(1, 7))) for _ in range(5_000)] + ["1" * 60, "1" * 61]
    numbers = 0
    for text, result in zip(texts, node("read.js", json.dumps(texts).encode()), strict=True):
        if has_arithmetic(text.translate(FULL_WIDTH).strip()):
            assert result == "arithmetic", text
            continue
        expected = None
        with suppress(InputError):
            expected, numbers = fraction(text), numbers + 1
        assert (result and Fraction(*map(int, result))) == expected, text
    assert numbers > min_numbers


def test_an_offline_page_has_the_tables_of_every_stop():
    (slide,) = embedded_data(export_link(".html", open_link("apples")))["slides"]
    tables = json.loads(zlib.decompress(b64decode(slide["html_by_stop"])))
    assert sorted(tables) == list("12345678")
    assert re.search('class="marked"><td>\\(2,4\\)</td>.*?<td>1/10 = 0.1</td></tr>', tables["6"])


def test_a_formula_can_wrap_at_its_operators_and_its_text_is_escaped():
    scene = Scene("", Answer("", 1), working=[Step("", r"a < b = \frac{1}{2} \qquad \text{<img src=x>}")])
    formula = ElementTree.fromstring(
        re.search("<div.*</div>", render_template("working.html", ENGLISH, solution=scene))[0]
    )
    assert ["".join(piece.itertext()) for piece in formula] == ["a<b", "=12", "<img\xa0src=x>"]
