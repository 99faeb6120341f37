"""Tests that the visitor's work survives while the page is changing language."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import SlowConnection

pytestmark = pytest.mark.slow


def choose(me, code):
    me.page.locator(".bv-language select").select_option(code)


def arrived(me, code):
    expect(me.page.locator(".bv")).to_have_attribute("lang", code)
    return me.settle()


@pytest.mark.parametrize(
    ("link", "box", "begun", "rest", "name", "stored"),
    [
        ("hypotheses", ".grid tr:nth-child(2) input", "грипп", "", "table", "~грипп_1/3_1/2~дверь 2_"),
        ("hypotheses", ".grid tr:nth-child(2) input", "", "грипп", "table", "~грипп_1/3_1/2~дверь 2_"),
        ("urns", ".lead .exact", "3/", "8", "prior", "0.375"),
    ],
)
def test_typing_goes_on_in_the_same_box(visitor, link, box, begun, rest, name, stored):
    me = visitor()
    connection = SlowConnection(me.page)
    me.open(link)
    with connection.holding():
        choose(me, "ru")
        me.page.locator(box).first.select_text()
        me.page.keyboard.type(begun)
    assert arrived(me, "ru").query == {"lang": "ru"}
    me.page.keyboard.type(rest)
    me.page.keyboard.press("Enter")
    assert stored in me.query[name]


def test_an_edit_does_not_cancel_the_switch_and_can_be_undone(visitor):
    me = visitor()
    connection = SlowConnection(me.page)
    me.open("hypotheses?lang=zh")
    cell = me.page.locator(".grid input").nth(3)
    with connection.holding():
        choose(me, "en")
        cell.fill("X")
        cell.press("Enter")
    query = arrived(me, "en").query
    assert query["lang"] == "en"
    assert "~X_1/3_1/2~" in query["table"]
    expect(cell).to_have_value("X")
    me.press("Undo")
    assert me.query == {"lang": "en"}


def test_an_edit_between_two_choices_costs_neither_the_edit_nor_the_last_choice(visitor):
    me = visitor()
    connection = SlowConnection(me.page)
    me.open("hypotheses?lang=zh")
    with connection.holding():
        choose(me, "en")
        me.page.locator(".grid input").nth(3).fill("X")
        me.page.keyboard.press("Enter")
        choose(me, "ru")
    query = arrived(me, "ru").query
    assert query["lang"] == "ru"
    assert "~X_1/3_1/2~" in query["table"]


def test_more_settings_stay_open_with_the_name_that_is_being_typed(visitor):
    me = visitor()
    connection = SlowConnection(me.page)
    me.open("base-rates").page.get_by_text("More settings").click()
    with connection.holding():
        choose(me, "ru")
        me.page.get_by_label("Name of A").fill("0,2")
    expect(arrived(me, "ru").page.get_by_label("Название для A")).to_be_focused()
    me.page.keyboard.type("5\n")
    assert me.query == {"a": "0,25", "lang": "ru"}
