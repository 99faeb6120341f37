"""Old browsers, as played by Chromium with features taken away."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.harness import ROOT, Server
from tests.links import export, opened

pytestmark = pytest.mark.slow

# What scripts cannot use in Safari 16.5.
OLDEST = """
const iterators = Iterator.prototype;
for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];
for (const [owner, names] of [
  [window, "Iterator requestIdleCallback cancelIdleCallback Float16Array scheduler"],
  [Promise, "withResolvers try"], [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"], [URL, "canParse parse"],
  [AbortSignal, "any"], [RegExp, "escape"], [RegExp.prototype, "unicodeSets"], [Uint8Array, "fromBase64"],
  [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom"],
  [Element.prototype, "checkVisibility"], [HTMLElement.prototype, "popover showPopover hidePopover"],
  [Blob.prototype, "bytes"], [Response.prototype, "bytes"], [String.prototype, "isWellFormed toWellFormed"],
]) for (const name of names.split(" ")) delete owner[name];
const build = (Native, [source, flags]) => new Native(source, flags?.includes("v") ? "unknown" : flags);
window.RegExp = new Proxy(RegExp, { construct: build, apply: (Native, _, given) => build(Native, given) });
"""
NO_NESTING = "const { supports } = CSS; CSS.supports = (...asked) => !asked[0].includes('&') && supports(...asked);"


@pytest.fixture(scope="module")
def app(browser):
    with Server([sys.executable, "-m", "bayesviz", "--port", "{port}", "--no-browser"]) as running:
        yield running


def test_the_oldest_browser_runs_streamlit_and_the_frontend(visitor, app):
    me = visitor(app.address)
    me.page.add_init_script(OLDEST)
    me.page.goto(f"{app.address}/?lang=ru")
    me.page.get_by_role("link", name="1. Урны").click()
    expect(me.headline).to_contain_text("3/10")
    me.open("boundaries?lang=en").upload(b"a,b,c\n" + b"1,2,x\n2,1,y\n3,3,x\n4,0,y\n" * 9)
    expect(me.page.locator(".xtitle")).to_have_text("a")
    assert me.settle().share_link()
    me.press("Close")
    me.page.get_by_role("button", name="Lesson 10").click()
    expect(me.page.get_by_role("link", name="Lectures")).to_be_visible()
    expect(me.page.locator("#bv-too-old")).to_be_hidden()


def test_a_first_visit_fetches_no_icon_font(visitor, app):
    me = visitor(app.address).open("urns")
    me.wait_for_sweep("prior")
    fonts = me.page.evaluate("[...document.fonts].filter(font => font.status !== 'unloaded').map(font => font.family)")
    assert [font.strip('"') for font in fonts] == ["Source Sans"]


@pytest.mark.parametrize(
    ("link", "locale", "words"),
    [("urns", "en-GB", "too old"), ("", "ru-RU", "слишком стар"), ("urns?lang=zh", "ru-RU", "版本过旧")],
)
def test_an_older_browser_is_told_so_though_no_module_runs(visitor, app, link, locale, words):
    page = visitor(locale=locale).page
    page.add_init_script(NO_NESTING)
    page.route("**/*.js", lambda route: route.abort())
    page.goto(f"{app.address}/{link}")
    expect(page.get_by_role("alert")).to_contain_text(words)
    page.get_by_role("alert").click()  # nothing covers it


@pytest.mark.parametrize("lack", [NO_NESTING, "delete window.DecompressionStream", "delete Array.prototype.toSpliced"])
def test_an_offline_file_names_the_browsers_that_the_readme_does(visitor, tmp_path, lack):
    file = tmp_path / "page.html"
    file.write_text(export(".html", opened("urns")).replace('type="module"', 'type="unknown"'), encoding="utf-8")
    page = visitor().page
    page.add_init_script(lack)
    page.goto(file.as_uri())
    least = re.search("Safari or iOS .*? Firefox [0-9]+", (ROOT / "README.md").read_text(encoding="utf-8"))[0]
    expect(page.get_by_role("alert")).to_contain_text(least)
