"""A page that stays open during a deployment reloads itself, even if it and the new server misunderstand each other."""

import json

import pytest
from playwright.sync_api import expect

REFUSAL = 400, {"problem": "The server cannot read this request."}
UNREADABLE_PAGE = 200, {"page": {"renamed_frame": ""}}


def answer_once_as_new_build(page, kind, status, result):
    body = json.dumps(result | {"build": "newer"}) + "\n"
    page.route(
        f"**/_bayesviz/*/{kind}?*",
        lambda route: route.fulfill(status=status, content_type="application/vnd.bayesviz", body=body),
        times=1,
    )


def test_a_refused_change_reloads_the_page_with_its_earlier_settings(new_visitor):
    visitor = new_visitor().open("boundaries?k=3")
    answer_once_as_new_build(visitor.page, "page", *REFUSAL)
    with visitor.page.expect_event("load"):
        visitor.click("Compare the models side by side")
    assert visitor.query == {"k": "3"}


def test_a_refused_task_reloads_the_page(new_visitor):
    visitor = new_visitor().open("urns")
    answer_once_as_new_build(visitor.page, "share", *REFUSAL)
    with visitor.page.expect_event("load"):
        visitor.click("Share")


@pytest.mark.parametrize("answer", [REFUSAL, UNREADABLE_PAGE], ids=["refused", "unreadable"])
def test_a_page_whose_first_request_fails_is_reloaded(browser, server, answer):
    with browser.new_page() as page:  # The `new_visitor` fixture would object to the script error.
        answer_once_as_new_build(page, "page", *answer)
        page.goto(f"{server.address}/urns")
        expect(page.locator(".bv .headline")).to_contain_text("3/10")


def test_a_reply_that_the_old_code_cannot_read_reloads_the_page(browser, server):
    with browser.new_page() as page:
        page.goto(f"{server.address}/boundaries")
        page.wait_for_selector(".bv[data-settled]")
        answer_once_as_new_build(page, "page", *UNREADABLE_PAGE)
        with page.expect_event("load", timeout=15_000):
            page.get_by_role("button", name="Compare the models side by side").click()
