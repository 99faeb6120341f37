"""Live lessons in a real JupyterLab, from the wheel."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab

pytestmark = pytest.mark.slow

TUNING = """
import bayesviz as bv
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

wine = load_wine(as_frame=True).frame[["alcohol", "flavanoids", "target"]]
X, y = wine[["alcohol", "flavanoids"]], wine["target"]
search = GridSearchCV(bv.KNN(), {"k": [1, 15, 135]}).fit(X, y)
theirs = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 15, 135]}).fit(X, y)
print(bv.__file__, search.best_index_ == theirs.best_index_)
bv.plot_boundary(search.best_estimator_, X, y)
"""
INK = """canvas => new Set(new Uint32Array(
    canvas.getContext("2d").getImageData(0, 0, canvas.width || 1, canvas.height || 1).data.buffer))"""


@pytest.fixture(scope="module")
def lab(browser, site, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab"), site) as running:
        yield running


def settled(frontend):
    expect(frontend).to_have_attribute("data-settled", "")
    return frontend


def test_a_notebook_tunes_a_model_plots_it_and_drags_k_on_its_own_frame(lab, site, visitor):
    me = lab.notebook(visitor().page, TUNING, 'live = bv.show("boundaries?k=5", data=wine)\nlive', "print(live.link)")
    output = me.run(0)
    expect(output).to_contain_text(f"{site / 'bayesviz/__init__.py'} True")
    expect(output.locator(".heatmaplayer image")).to_be_attached(timeout=60_000)
    expect(output.locator(".xtitle")).to_have_text("alcohol")

    frontend = me.lesson(1)
    expect(frontend.locator(".xtitle").first).to_have_text("alcohol")
    expect(frontend).to_have_attribute("data-sweeps", "k")
    me.hold(frontend.get_by_role("slider", name="Neighbours"), 0)
    expect(frontend.locator(".headline")).to_contain_text("k = 1: training error 0%")  # The button is still down.
    me.page.mouse.up()
    settled(frontend)
    expect(me.run(2)).to_contain_text("&k=1")

    frontend.get_by_role("button", name="Reset").click()
    expect(frontend.locator(".headline")).to_contain_text("k = 5")
    expect(frontend.locator(".xtitle").first).to_have_text("alcohol")


def test_two_lessons_share_a_page_and_keep_to_themselves(lab, visitor):
    me = lab.notebook(
        visitor().page,
        'import bayesviz as bv\nfirst, second = bv.show("urns"), bv.show("urns?draws=b")\nfirst',
        "second",
        "print(first.link, second.link)",
        'first.link = "hypotheses"',
    )
    first, second = me.lesson(0), me.lesson(1)
    first.get_by_role("button", name="Draw red").click()
    expect(first.locator(".headline")).to_contain_text("9/38, 2/19, 25/38")
    expect(second.locator(".headline")).to_contain_text("3/8, 1/2, 1/8")
    expect(second.get_by_role("button", name="Undo")).to_be_disabled()

    second.get_by_role("button", name="Draw black").click()
    expect(second.locator(".headline")).to_contain_text("9/26, 8/13, 1/26")
    settled(second).locator("h1").click()
    for key in "Shift+Enter", "Control+z", "d", "d":  # JupyterLab would run the cell, and then delete one
        me.page.keyboard.press(key)
    expect(second.locator(".headline")).to_contain_text("3/8, 1/2, 1/8")
    expect(me.run(2)).to_contain_text("urns?draws=rr urns?draws=b")

    second.get_by_role("button", name="Walk me through it").click()
    second.get_by_role("button", name="Leave").click()
    second.get_by_role("button", name="Present").click()
    second.get_by_role("button", name="Start presenting").click()
    expect(second.get_by_role("button", name="Leave")).to_be_visible()
    me.page.keyboard.press("Escape")
    expect(second.get_by_role("button", name="Present", exact=True)).to_be_visible()
    expect(second.locator(".headline")).to_contain_text("3/8, 1/2, 1/8")

    me.run(3)
    expect(first.locator(".headline")).to_contain_text("door 2")
    me.command("apputils:change-theme", theme="JupyterLab Dark")
    second.scroll_into_view_if_needed()
    expect(second).to_have_css("color-scheme", "dark")
    canvas = second.locator(".main canvas").element_handle()
    me.page.wait_for_function(f"canvas => ({INK})(canvas).has(0xff4a52f0)", arg=canvas)  # a red ball, on dark

    second.get_by_text("Export", exact=True).click()
    expect(second.get_by_role("button", name="Add to my lecture")).to_have_count(0)
    assert me.download("Tables as CSV").path().read_text("utf-8").count("0.375") == 1

    me.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => {})")
    second.get_by_role("button", name="Draw red").click()
    expect(me.cells.nth(1)).to_contain_text("After a restart, run this cell again.")
