"""Tests interactive lessons in a real JupyterLab, with bayesviz installed from its wheel."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import JupyterLab

pytestmark = pytest.mark.slow

GRID_SEARCH_CELL = """
import bayesviz as bv
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

wine = load_wine(as_frame=True).frame[["alcohol", "flavanoids", "target"]]
X, y = wine[["alcohol", "flavanoids"]], wine["target"]
search = GridSearchCV(bv.KNN(), {"k": [1, 15, 135]}).fit(X, y)
expected = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 15, 135]}).fit(X, y)
print(bv.__file__, search.best_index_ == expected.best_index_)
bv.plot_boundary(search.best_estimator_, X, y)
"""
CANVAS_COLOURS = """canvas => new Set(new Uint32Array(
    canvas.getContext("2d").getImageData(0, 0, canvas.width || 1, canvas.height || 1).data.buffer))"""


@pytest.fixture(scope="module")
def lab(browser, wheel_folder, tmp_path_factory):
    with JupyterLab(tmp_path_factory.mktemp("lab"), wheel_folder) as running:
        yield running


def wait_until_idle(lesson):
    expect(lesson).to_have_attribute("data-settled", "")
    return lesson


def test_a_notebook_tunes_and_plots_a_model_and_shows_a_lesson_on_its_data_frame(lab, wheel_folder, new_visitor):
    visitor = lab.open_notebook(
        new_visitor().page, GRID_SEARCH_CELL, 'live = bv.show("boundaries?k=5", data=wine)\nlive', "print(live.link)"
    )
    output = visitor.run_cell(0)
    expect(output).to_contain_text(f"{wheel_folder / 'bayesviz/__init__.py'} True")
    expect(output.locator(".heatmaplayer image")).to_be_attached(timeout=60_000)
    expect(output.locator(".xtitle")).to_have_text("alcohol")

    lesson = visitor.run_lesson_cell(1)
    expect(lesson.locator(".xtitle").first).to_have_text("alcohol")
    expect(lesson).to_have_attribute("data-sweeps", "k")
    visitor.drag_and_hold(lesson.get_by_role("slider", name="Neighbours"), 0)
    expect(lesson.locator(".headline")).to_contain_text("k = 1: training error 0%")  # The button is still down.
    visitor.page.mouse.up()
    wait_until_idle(lesson)
    expect(visitor.run_cell(2)).to_contain_text("&k=1")

    lesson.get_by_role("button", name="Reset").click()
    expect(lesson.locator(".headline")).to_contain_text("k = 5")
    expect(lesson.locator(".xtitle").first).to_have_text("alcohol")


def test_two_lessons_in_one_notebook_are_independent(lab, new_visitor):
    visitor = lab.open_notebook(
        new_visitor().page,
        'import bayesviz as bv\nfirst, second = bv.show("urns"), bv.show("urns?draws=b")\nfirst',
        "second",
        "print(first.link, second.link)",
        'first.link = "hypotheses"',
    )
    first, second = visitor.run_lesson_cell(0), visitor.run_lesson_cell(1)
    first.get_by_role("button", name="Draw red").click()
    expect(first.locator(".headline")).to_contain_text("9/38, 2/19, 25/38")
    expect(second.locator(".headline")).to_contain_text("3/8, 1/2, 1/8")
    expect(second.get_by_role("button", name="Undo")).to_be_disabled()

    second.get_by_role("button", name="Draw black").click()
    expect(second.locator(".headline")).to_contain_text("9/26, 8/13, 1/26")
    wait_until_idle(second).locator("h1").click()
    for key in "Shift+Enter", "Control+z", "d", "d":  # These are also shortcuts of JupyterLab.
        visitor.page.keyboard.press(key)
    expect(second.locator(".headline")).to_contain_text("3/8, 1/2, 1/8")
    expect(visitor.run_cell(2)).to_contain_text("urns?draws=rr urns?draws=b")

    second.get_by_role("button", name="Walk me through it").click()
    second.get_by_role("button", name="Leave").click()
    second.get_by_role("button", name="Present").click()
    second.get_by_role("button", name="Start presenting").click()
    expect(second.get_by_role("button", name="Leave")).to_be_visible()
    visitor.page.keyboard.press("Escape")
    expect(second.get_by_role("button", name="Present", exact=True)).to_be_visible()
    expect(second.locator(".headline")).to_contain_text("3/8, 1/2, 1/8")

    visitor.run_cell(3)
    expect(first.locator(".headline")).to_contain_text("door 2")
    visitor.command("apputils:change-theme", theme="JupyterLab Dark")
    second.scroll_into_view_if_needed()
    expect(second).to_have_css("color-scheme", "dark")
    canvas = second.locator(".main canvas").element_handle()
    # This is the colour of a red ball in the dark theme.
    visitor.page.wait_for_function(f"canvas => ({CANVAS_COLOURS})(canvas).has(0xff4a52f0)", arg=canvas)

    second.get_by_text("Export", exact=True).click()
    expect(second.get_by_role("button", name="Add to my lecture")).to_have_count(0)
    assert visitor.download("Tables as CSV").path().read_text("utf-8").count("0.375") == 1

    visitor.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => {})")
    second.get_by_role("button", name="Draw red").click()
    expect(visitor.cells.nth(1)).to_contain_text("After a restart, run this cell again.")
