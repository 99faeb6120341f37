"""A lecturer's own file, and servers whose files change under them."""

import re
import shutil
import sys
import time

import pytest
from playwright.sync_api import expect

from bayesviz.course import COURSE
from bayesviz.hosts import sources
from tests.browser.harness import ROOT, Server
from tests.test_docs import block

pytestmark = pytest.mark.slow

COOKIES = block("lessons.md", "python")
RUN = [sys.executable, "-m", "bayesviz", "run", "my_course.py", "--port", "{port}", "--no-browser"]


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "my_course.py").write_text(COOKIES, encoding="utf-8")
    return path


def test_a_file_is_served_with_links_sweeps_lectures_and_exports(visitor, file):
    with Server(RUN, cwd=file.parent) as own:
        me = visitor(own.address).open("cookies?vanilla=1/4")
        expect(me.headline).to_contain_text("1/3")
        me.wait_for_sweep("vanilla")
        me.hold(me.slider("Vanilla"), 1)
        expect(me.headline).to_contain_text("2/3")
        me.page.mouse.up()
        assert me.query == {"vanilla": "1"}
        me.press("Predict")
        me.type("What is the probability of bowl A?", "0.67")
        expect(me.note).to_contain_text("Right")
        me.add_slide("Sure")
        expect(me.page.get_by_role("button", name="Python script")).to_have_count(0)
        me.page.get_by_role("link", name="My lecture: 1").click()
        me.download("Export my lecture").save_as(file.with_name("talk.html"))
        me.page.get_by_role("link", name="Give my lecture").click()
        expect(me.page.locator(".bv h1")).to_have_text("Sure")
        me.page.goto(own.address)
        expect(me.page.locator(".bv-cover canvas")).to_have_count(1)
    offline = visitor(file.parent.as_uri(), offline=True)
    offline.page.goto(file.with_name("talk.html").as_uri())
    offline.type("What is the probability of bowl A?", "67")
    expect(offline.page.get_by_role("alert")).to_contain_text("add the % sign")
    offline.type("What is the probability of bowl A?", "67%")
    expect(offline.note).to_contain_text("Right")
    offline.slider("Vanilla").press("Home")
    expect(offline.page.locator("tr.marked")).to_have_text(re.compile("^B.*1$"))


def test_an_edit_shows_at_the_next_touch_and_a_fault_loses_no_settings(visitor, file):
    with Server([*RUN, "--beside"], cwd=file.parent) as own:
        me = visitor(own.address).open("cookies?vanilla=1/2")
        expect(me.page.get_by_text("Lesson {0} of {0}".format(len(COURSE.lessons) + 1))).to_be_visible()
        me.wait_for_sweep("vanilla")
        file.write_text(COOKIES.replace('"B": 1}', '"B": 3}'), encoding="utf-8")
        me.slider("Vanilla").press("End")
        expect(me.headline).to_contain_text("2/5")
        file.write_text(COOKIES.replace('"B": "1/2"', '"B": 0 / settings.vanilla'), encoding="utf-8")
        me.settle().type("Exact value: Vanilla in bowl A", "0")
        expect(me.page.get_by_role("alert")).to_contain_text("my_course.py, line 9. ZeroDivisionError")
        assert me.query == {"vanilla": "1"}
        file.write_text(COOKIES + "def", encoding="utf-8")
        me.page.reload()
        expect(me.page.get_by_role("alert")).to_contain_text("my_course.py, line 24")
        file.write_text(COOKIES, encoding="utf-8")
        expect(me.reload().headline).to_contain_text("2/3")


PLAIN_SCRIPT = 'from bayesviz.hosts.streamlit import run\nrun("my_course.py", beside=True)'
DOCUMENTED = re.search("```python\n([^`]*st\\.App[^`]*)```", (ROOT / "docs/lessons.md").read_text(encoding="utf-8"))[1]


@pytest.mark.parametrize("script", [DOCUMENTED, PLAIN_SCRIPT], ids=["with routes", "a plain script"])
def test_the_app_of_the_docs_serves_a_file_as_community_cloud_would(visitor, file, script):
    (app := file.with_name("app.py")).write_text(script)
    with Server(Server.streamlit(app), prefix="/~/+", cwd=file.parent) as cloud:
        me = visitor(cloud.address).open("cookies?vanilla=1")
        expect(me.headline).to_contain_text("2/3")
        me.page.get_by_role("link", name="bayesviz").click()
        me.page.get_by_role("link", name="1. Urns").click()
        expect(me.headline).to_contain_text("3/10")


def test_a_push_takes_effect_with_the_visitors_settings_and_file(visitor, tmp_path):
    for name in "bayesviz", "pages", ".streamlit":
        shutil.copytree(ROOT / name, tmp_path / "app" / name)
    shutil.copy(ROOT / "app.py", tmp_path / "app")
    with Server(Server.streamlit(tmp_path / "app/app.py"), cwd=tmp_path / "app") as app:
        me = visitor(app.address).open("boundaries")
        me.upload(b"u,v,class\n0,0,a\n1,1,a\n4,5,b\n5,6,b\n")
        expect(me.page.locator(".xtitle")).to_have_text("u")
        for path, old, new in [
            ("lessons/boundaries/__init__.py", "Where should the line", "Where might the line"),
            ("frontend/web/teaching/toolbar.js", '"Reset"', '"Start again"'),
        ]:
            source = tmp_path / "app/bayesviz" / path
            source.write_text(source.read_text("utf-8").replace(old, new), "utf-8")
        time.sleep(sources.CHECK_INTERVAL_SECONDS)
        newcomer = visitor(app.address).open("boundaries")
        expect(newcomer.page.locator(".bv h1")).to_contain_text("Where might")
        me.settle().press("Compare the models side by side")
        expect(me.page.get_by_role("button", name="Start again")).to_be_visible()
        expect(me.page.locator(".bv h1")).to_contain_text("Where might")
        expect(me.note).to_contain_text("The label is “class”")
