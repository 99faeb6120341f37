"""The app as Community Cloud shows it: under /~/+/, in a sandboxed frame of a page whose address follows."""

import re

import pytest
from playwright.sync_api import expect

from bayesviz.course import COURSE
from tests.browser.harness import Server, Visitor
from tests.browser.test_own_data import FLOWERS

SANDBOX = (
    "allow-forms allow-modals allow-popups allow-popups-to-escape-sandbox allow-same-origin allow-scripts "
    "allow-downloads"
)
# It knows the page and the query only from the frame's messages, and opens the frame at its own address.
OUTER = f"""<body style="margin: 0"><iframe sandbox="{SANDBOX}" style="width: 100vw; height: 99vh; border: 0"></iframe>
<script>
  document.querySelector("iframe").src = `/~/+${{location.pathname}}${{location.search}}`;
  addEventListener("message", ({{ data }}) => {{
    if (data.stCommVersion !== 1) return;
    const url = new URL(location);
    if (data.type === "SET_QUERY_PARAM") url.search = data.queryParams;
    if (data.type === "SET_CURRENT_PAGE_NAME") url.pathname = data.currentPageName;
    history.replaceState(null, "", url);
  }});
</script>"""


@pytest.fixture(scope="module")
def origin(browser):
    with Server(prefix="/~/+") as running:
        yield f"http://127.0.0.1:{running.port}"


@pytest.fixture
def framed(visitor, origin):
    """Opens an outer address, and gives the outer page and a visitor inside its frame. No call may need the relay."""
    page, relayed, statuses = visitor(origin).page, [], set()
    page.route(
        re.compile(f"^{origin}/[\\w-]*(\\?|$)"), lambda route: route.fulfill(content_type="text/html", body=OUTER)
    )
    page.on(
        "websocket",
        lambda socket: socket.on("framesent", lambda sent: b"./_bayesviz/" in sent and relayed.append(sent)),
    )
    page.on("response", lambda each: "/~/+/_bayesviz/" in each.url and statuses.add(each.status))

    def open_at(link):
        page.goto(f"{origin}/{link}")
        return page, Visitor(page.query_selector("iframe").content_frame(), origin)

    yield open_at
    assert not relayed
    assert 200 in statuses


def test_the_outer_address_follows_a_slider_and_opens_the_same_picture_again(framed, origin):
    outer, me = framed("apples?smallest=6")
    expect(me.headline).to_contain_text("winner is (2,4)")
    me.page.get_by_role("slider").first.press("ArrowLeft")
    expect(outer).to_have_url(f"{origin}/apples?smallest=5")
    headline = me.settle().headline.inner_text()
    outer, me = framed("apples?smallest=5")
    expect(me.headline).to_have_text(headline)
    expect(outer).to_have_url(f"{origin}/apples?smallest=5")


def test_the_outer_address_keeps_page_and_query_from_lesson_to_lesson_and_back(framed, origin):
    outer, me = framed("apples?red=2&lang=en")
    me.settle().page.get_by_role("link", name="Next: Voting").click()
    expect(me.headline).to_contain_text("The vote")
    expect(outer).to_have_url(f"{origin}/voting?lang=en")
    me.page.get_by_text("Lesson 6 of").click()
    me.page.get_by_role("link", name="Apples").click()
    expect(outer).to_have_url(f"{origin}/apples?red=2&lang=en")
    outer.evaluate("history.back()")
    expect(me.headline).to_contain_text("The vote")
    expect(outer).to_have_url(f"{origin}/voting?lang=en")


def test_a_link_from_the_home_page_names_its_lesson_outside(framed, origin):
    outer, me = framed("")
    me.page.get_by_role("link", name=re.compile(r"^\d+\. Naive Bayes")).click()
    expect(outer).to_have_url(f"{origin}/naive-bayes?{COURSE.lessons['naive-bayes'].opening}")


def test_an_upload_works_and_outlasts_a_reload_of_the_outer_page(framed, origin):
    outer, me = framed("boundaries")
    me.settle().upload(FLOWERS.encode())
    expect(me.page.locator(".xtitle")).to_have_text("длина")
    expect(outer).to_have_url(re.compile(r"/boundaries\?.*file=[0-9a-f]{12}"))
    outer.reload()
    expect(outer.frame_locator("iframe").locator(".xtitle")).to_have_text("длина")
