"""Tests the PNG, SVG and PDF files that the `export` command writes with Plotly."""

import json
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import bayesviz as bv
from bayesviz.cli import main
from tests.browser.server import BAYESVIZ
from tests.browser.visitor import BROWSERS

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def set_up_exporter(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if not any(map(shutil.which, BROWSERS)):
        monkeypatch.setenv("BROWSER_PATH", browser.browser_type.executable_path)


def svg_texts(file):
    return ["".join(element.itertext()) for element in ElementTree.parse(file).iterfind(".//{*}text")]


def test_a_png_fills_a_slide_and_its_bars_are_as_long_as_the_numbers():
    assert main(["export", "voting", "-o", "all.png"]) == 0
    assert Image.open("all.png").size == (1920, 1080)
    assert main(["export", "hypotheses", "--panel", "2", "-o", "bars.png"]) == 0
    pixels = np.asarray(Image.open("bars.png").convert("RGB"), float)
    tints = 255 - 0.65 * (255 - np.array([(100, 149, 237), (250, 128, 114)]))  # cornflower blue and salmon
    stay, switch = ((abs(pixels - tint).max(axis=2) < 3).sum(axis=1).max() for tint in tints)
    assert switch / stay == pytest.approx(2, abs=0.02)


def test_a_pdf_is_one_page_that_holds_its_text(tmp_path):
    assert main(["export", "urns", "--panel", "1", "-o", "urns.pdf"]) == 0
    content = (tmp_path / "urns.pdf").read_bytes()
    assert (content[:5], content.count(b"/Type /Page\n"), b"/Font" in content) == (b"%PDF-", 1, True)


def test_markup_in_names_is_shown_literally_in_an_svg_and_in_a_tooltip(new_visitor, tmp_path):
    names = ["<b>x</b> &lt;", "$a_b$", "%{y}"]
    table = pd.DataFrame(
        {"<i>$w$": np.arange(30.0) ** 1.5, "%{x}": np.arange(30.0) % 7 + 0.5, "kind": np.repeat(names, 10)}
    )
    table.to_csv("t.csv", index=False)
    assert main(["export", "boundaries?k=1", "--data", "t.csv", "--panel", "1", "-o", "map.svg"]) == 0
    assert {*names, "<i>$w$", "%{x}"} <= set(svg_texts("map.svg"))

    bv.figure("boundaries?k=1", data=table, panel=1).write_html("map.html")
    page = new_visitor().page
    page.goto((tmp_path / "map.html").as_uri())
    page.locator(".scatterlayer .trace .point").last.wait_for()
    page.evaluate(
        """() => { const plot = document.querySelector(".js-plotly-plot");
        const curveNumber = plot.data.findIndex((trace) => trace.name.includes("{y}"));
        Plotly.Fx.hover(plot, [{ curveNumber, pointNumber: 0 }]); }"""
    )
    page.locator(".hovertext").wait_for()
    name, x_line, y_line = page.locator(".hovertext .line").all_text_contents()
    assert (name, x_line.partition(":")[0], y_line.partition(":")[0]) == ("%{y}", "<i>$w$", "%{x}")


def test_a_lecture_is_exported_as_one_file_per_slide(tmp_path, capsys):
    slides = [{"title": "", "note": "", "link": link} for link in ("urns?predict=1", "urns?draws=rr")]
    (tmp_path / "talk.json").write_text(json.dumps({"format": "bayesviz lecture", "version": 1, "scenes": slides}))
    (folder := tmp_path / "week 1.2").mkdir()
    for name in "scene-03.svg", "logo.svg":
        (folder / name).touch()
    arguments = ["export", "talk.json", "-o", str(folder), "--format", "svg"]
    assert main(arguments) == 1
    assert "--force" in capsys.readouterr().err
    assert main([*arguments, "--force"]) == 0
    assert sorted(path.name for path in folder.iterdir()) == ["logo.svg", "scene-01.svg", "scene-02.svg"]
    assert "3/10, 1/5, 1/2" in "".join(svg_texts(folder / "scene-01.svg"))
    assert "9/38" in "".join(svg_texts(folder / "scene-02.svg"))


def test_without_a_browser_the_command_says_how_to_get_one(monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", "nowhere")
    result = subprocess.run([*BAYESVIZ, "export", "urns", "-o", "a.svg"], capture_output=True, text=True)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "plotly_get_chrome" in result.stderr
