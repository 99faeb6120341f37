"""Links, moving between pages, and servers that start, stop or sit behind a prefix."""

import re
import subprocess
import sys

import psutil
from playwright.sync_api import expect

import bayesviz
from bayesviz.course import COURSE
from tests.browser.harness import Server

K = re.compile(r"\bk\b")


def test_the_home_page_leads_through_the_whole_course(visitor):
    me = visitor()
    me.page.goto(me.address)
    expect(me.page.locator(".bv-cover canvas")).to_have_count(len(COURSE.lessons))
    me.page.get_by_role("link", name="1. Urns").click()
    for lesson in COURSE.lessons.values():
        expect(me.page.locator(".bv h1")).to_have_text(lesson.question)
        expect(me.page.get_by_role("alert")).to_have_count(0)
        me.page.get_by_role("link", name=re.compile("^Next|Back to the start")).first.click()
    expect(me.page.get_by_role("heading", name="See Bayesian learning")).to_be_visible()


def test_settings_survive_another_lesson_and_the_back_button(visitor):
    me = visitor().open("apples?red=2")
    me.press("Allow only baskets of 8 or more")
    assert me.query == {"red": "2", "smallest": "8"}
    me.page.get_by_role("link", name="Next: Voting").click()
    expect(me.headline).to_contain_text("The vote")
    me.page.get_by_text("Lesson 6 of").click()
    me.page.get_by_role("link", name="Apples").click()
    expect(me.headline).to_contain_text("winner is (4,4)")
    me.press("Reset")
    assert me.query == {}
    me.page.go_back()
    expect(me.headline).to_contain_text("winner is (4,4)")


def test_a_bad_value_gets_a_notice_that_stays_until_the_next_change(visitor):
    me = visitor().open("boundaries?k=1e9&seed=nan&n=60")
    me.wait_for_sweep("k")
    expect(me.page.get_by_role("alert")).to_contain_text(re.compile("seed=nan.*k=1e9", re.DOTALL))
    assert me.query == {"n": "60"}
    me.press("New sample")
    expect(me.page.get_by_role("alert")).to_have_count(0)


def test_a_link_is_the_first_request_to_a_new_server_in_a_frame_under_a_prefix(visitor):
    with Server(prefix="/~/+") as cold:
        me = visitor(cold.address)
        outer = f"http://127.0.0.1:{cold.port}/host"
        me.page.route(
            outer,
            lambda route: route.fulfill(
                content_type="text/html", body='<iframe src="/~/+/apples?smallest=6" width=1300 height=740>'
            ),
        )
        me.page.goto(outer)
        inside = me.page.frame_locator("iframe")
        expect(inside.locator(".headline")).to_contain_text("winner is (2,4)")
        expect(inside.locator(".xtick").first).to_be_attached()
        inside.get_by_role("slider").first.press("ArrowLeft")
        inside.get_by_role("button", name="Share").click()
        expect(inside.get_by_label("Link", exact=True)).to_have_value(f"http://127.0.0.1:{cold.port}/apples?smallest=5")


def test_the_lead_slider_works_through_a_restart_and_the_state_comes_back(visitor):
    with Server() as restarting:
        me = visitor(restarting.address).open("boundaries?n=100")
        me.wait_for_sweep("k")
        me.page.get_by_text("Export, or add").click()
        me.press("Add to my lecture")
        me.page.get_by_role("link", name="My lecture: 1").click()
        me.page.get_by_role("link", name="Give my lecture").click()
        me.wait_for_sweep("k")
        restarting.stop()
        expect(me.page.get_by_text("The server is not answering")).to_be_visible()
        me.hold(me.slider(K), 0)
        me.page.mouse.up()
        expect(me.headline).to_contain_text("k = 1:")
        with restarting:
            me.page.set_default_timeout(70_000)
            assert me.query == {"n": "100", "k": "1", "present": "1", "lecture": "own", "slide": "1"}
            expect(me.page.get_by_text("The server is not answering")).to_have_count(0)
            me.press("Pin")
            expect(me.page.locator(".pinned")).to_contain_text("k = 1:")


def test_the_wheel_runs_outside_the_checkout_on_loopback_with_its_theme(visitor, site, tmp_path):
    command, place = [sys.executable, "-m", "bayesviz"], {"PYTHONPATH": str(site)}
    with Server([*command, "--port", "{port}", "--no-browser"], cwd=tmp_path, environment=place) as installed:
        me = visitor(installed.address).open("lecture?slide=2")
        expect(me.headline).to_contain_text("9/38")
        expect(me.page.locator(".bv")).to_have_css("color", "rgb(28, 36, 48)")
        sockets = psutil.Process(installed.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} <= {"127.0.0.1"}
        version = subprocess.check_output([*command, "--version"], cwd=tmp_path, env=installed.environment, text=True)
        assert version.split() == ["bayesviz", bayesviz.__version__]
