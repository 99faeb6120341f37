"""A lecture on a network that fails, and the app where a proxy blocks its routes."""

import re
from contextlib import contextmanager
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server

ROUTES = "**/_bayesviz/**"
FLOWERS = b"stem,petal,kind\n10,10,rose\n11,12,rose\n40,52,poppy\n51,60,poppy\n"


@contextmanager
def offline(page):
    """Requests fail at once."""
    page.context.set_offline(True)
    yield
    page.context.set_offline(False)


@contextmanager
def silent(page):
    """Requests get no answer, ever."""
    unanswered = []
    page.context.route(ROUTES, lambda route: route.fallback() if unanswered is None else unanswered.append(route))
    yield
    unanswered = None


def without_websocket(page):
    """Return a function that cuts the WebSocket, which would otherwise carry the requests that fail over HTTP."""
    ends = []

    def connect(route):
        server = route.connect_to_server()
        route.on_message(lambda message: ends or server.send(message))

    page.route_web_socket("**/_stcore/stream", connect)
    return lambda: ends.append(True)


def is_sweep_of_slide_7(response):
    """A busy server may first skip the sweep, in an answer that is not to be stored."""
    is_whole = response.headers.get("cache-control") != "no-store"
    return is_whole and "/sweep?" in response.url and '"slide":"7"' in unquote(response.url)


@pytest.mark.parametrize("cut", [offline, pytest.param(silent, marks=pytest.mark.slow)])
def test_a_cut_network_is_reported_and_the_lecture_goes_on(visitor, cut):
    me = visitor()
    cut_websocket, place = without_websocket(me.page), me.page.locator(".bv .position")
    notice = me.page.get_by_text("The server is not answering")
    with me.page.expect_response(is_sweep_of_slide_7) as fetched:
        me.open("lecture?slide=6").wait_for_sweep("base")
    fetched.value.finished()
    cut_websocket()
    with cut(me.page):
        for _ in range(4):
            me.page.keyboard.press("PageDown")
        expect(notice).to_be_visible()
        expect(place).to_have_text("8 / 20")  # the two scenes that were fetched ahead
        me.page.keyboard.press("PageDown")
        me.page.keyboard.press("PageUp")
        expect(place).to_have_text("7 / 20")
        before = me.headline.inner_text()
        me.page.locator(".lead [type=range]").press("End")
        expect(me.headline).not_to_have_text(before)
        moved = me.headline.inner_text()
    expect(notice).to_be_hidden()
    assert me.query["slide"] == "7"
    expect(me.headline).to_have_text(moved)
    me.page.keyboard.press("PageDown")
    assert me.query["slide"] == "8"


def test_the_lead_slider_works_in_an_outage_after_another_was_dragged(visitor):
    me = visitor()
    cut_websocket = without_websocket(me.page)
    me.open("lecture?lecture=curves&slide=5")
    me.hold(me.slider("Points, n"), 0.5)
    me.page.mouse.up()
    me.settle().wait_for_sweep("degree")
    cut_websocket()
    with offline(me.page):
        me.slider("Degree").press("Home")
        expect(me.headline).to_contain_text("Degree 0")


def test_presses_of_a_button_in_an_outage_are_not_replayed(visitor):
    me = visitor()
    cut_websocket = without_websocket(me.page)
    me.open("urns")
    cut_websocket()
    with offline(me.page):
        for _ in range(4):
            me.press("Draw black")
        expect(me.page.get_by_text("The server is not answering")).to_be_visible()
    assert me.query == {"draws": "rb"}


BLOCKS = {
    "refused": lambda route: route.abort(),
    "a proxy's page": lambda route: route.fulfill(status=403, content_type="text/html", body="<h1>Forbidden</h1>"),
    "posts alone": lambda route: route.abort() if route.request.method == "POST" else route.fallback(),
    "no answer": lambda route: None,
}


@pytest.mark.parametrize(
    "block", [name if name == "refused" else pytest.param(name, marks=pytest.mark.slow) for name in BLOCKS]
)
def test_with_the_routes_blocked_the_component_carries_pictures_sweeps_files_and_exports(visitor, block):
    me = visitor()
    me.page.route(ROUTES, BLOCKS[block])
    me.open("boundaries?k=5").wait_for_sweep("k")
    me.slider("Neighbours").press("Home")
    expect(me.headline).to_contain_text("k = 1: training error 0%")
    assert me.query == {"k": "1"}
    me.upload(FLOWERS)
    expect(me.page.locator(".xtitle").first).to_have_text("stem")
    me.settle().page.get_by_text("Export, or add").click()
    assert "poppy" in me.download("Tables as CSV").path().read_text("utf-8")
    me.page.get_by_role("link", name="Next: Overfitting").first.click()
    expect(me.page.locator(".bv h1")).not_to_contain_text("Where should the line")
    assert "file" in me.query
    expect(me.page.get_by_text("The server is not answering")).to_be_hidden()


@pytest.mark.slow
def test_with_the_routes_blocked_a_lecture_goes_on_after_a_restart(visitor):
    with Server() as restarting:
        me = visitor(restarting.address)
        me.page.route(ROUTES, BLOCKS["refused"])
        me.open("lecture?slide=6")
        restarting.stop()
        expect(me.page.get_by_text("The server is not answering")).to_be_visible()
        with restarting:
            expect(me.page.get_by_text("The server is not answering")).to_be_hidden(timeout=70_000)
            for _ in range(3):
                me.page.keyboard.press("PageDown")
            assert me.query["slide"] == "9"


def test_a_guess_in_an_outage_does_not_hold_up_the_clicker(visitor):
    me = visitor()
    cut_websocket = without_websocket(me.page)
    with me.page.expect_response(re.compile("/sweep")):
        me.open("lecture?slide=1")
    cut_websocket()
    with offline(me.page):
        me.page.locator(".quiz input").fill("0.4")
        me.page.keyboard.press("Enter")
        expect(me.page.get_by_text("The server is not answering")).to_be_visible()
        me.page.keyboard.press("PageDown")
        expect(me.page.locator(".quiz")).to_be_hidden()
        me.page.keyboard.press("PageDown")
        expect(me.page.locator(".bv .position")).to_have_text("2 / 20")


@pytest.mark.parametrize(
    ("start", "link"), [("urns", "Next: Hypotheses"), ("lecture", "Give this lecture"), ("", "10. Boundaries")]
)
def test_a_link_in_an_outage_leaves_the_page_standing(visitor, start, link):
    me = visitor()
    cut_websocket, notice = without_websocket(me.page), me.page.get_by_text("The server is not answering")
    me.page.goto(here := f"{me.address}/{start}")
    anchor = me.page.get_by_role("link", name=link).first
    expect(anchor).to_be_visible()
    cut_websocket()
    with offline(me.page):
        anchor.click()
        expect(notice).to_be_visible()
    expect(notice).to_be_hidden()
    expect(anchor).to_be_visible()
    assert me.page.url == here


@pytest.mark.slow
def test_back_while_the_server_is_down_opens_that_page_when_it_returns(visitor):
    with Server() as restarting:
        me = visitor(restarting.address).open("urns?draws=rrb")
        me.page.get_by_role("link", name="Next: Hypotheses").first.click()
        expect(me.page.get_by_role("button", name="Lesson 2 of")).to_be_visible()
        me.settle()
        restarting.stop()
        expect(me.page.get_by_text("The server is not answering")).to_be_visible()
        me.page.go_back()
        with restarting:
            expect(me.headline).to_contain_text("2 red", timeout=70_000)
