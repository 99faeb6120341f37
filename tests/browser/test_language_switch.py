"""Tests that the visitor's work survives while the page is changing language."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("link", "selector", "typed_before", "typed_after", "parameter", "expected"),
    [
        ("hypotheses", ".grid tr:nth-child(2) input", "грипп", "", "table", "~грипп_1/3_1/2~дверь 2_"),
        ("hypotheses", ".grid tr:nth-child(2) input", "", "грипп", "table", "~грипп_1/3_1/2~дверь 2_"),
        ("urns", ".lead .exact", "3/", "8", "prior", "0.375"),
    ],
)
def test_typing_continues_in_the_same_input(
    new_visitor, link, selector, typed_before, typed_after, parameter, expected
):
    visitor = new_visitor(pausable=True).open(link)
    with visitor.connection.paused():
        visitor.select_language("ru")
        visitor.page.locator(selector).first.select_text()
        visitor.page.keyboard.type(typed_before)
    assert visitor.wait_for_language("ru").query == {"lang": "ru"}
    visitor.page.keyboard.type(typed_after)
    visitor.page.keyboard.press("Enter")
    assert expected in visitor.query[parameter]


def test_an_edit_does_not_cancel_the_switch_and_can_be_undone(new_visitor):
    visitor = new_visitor(pausable=True).open("hypotheses?lang=zh")
    cell = visitor.page.locator(".grid input").nth(3)
    with visitor.connection.paused():
        visitor.select_language("en")
        cell.fill("X")
        cell.press("Enter")
    query = visitor.wait_for_language("en").query
    assert query["lang"] == "en"
    assert "~X_1/3_1/2~" in query["table"]
    expect(cell).to_have_value("X")
    visitor.click("Undo")
    assert visitor.query == {"lang": "en"}


def test_an_edit_between_two_switches_keeps_both_the_edit_and_the_last_language(new_visitor):
    visitor = new_visitor(pausable=True).open("hypotheses?lang=zh")
    with visitor.connection.paused():
        visitor.select_language("en")
        visitor.page.locator(".grid input").nth(3).fill("X")
        visitor.page.keyboard.press("Enter")
        visitor.select_language("ru")
    query = visitor.wait_for_language("ru").query
    assert query["lang"] == "ru"
    assert "~X_1/3_1/2~" in query["table"]


def test_more_settings_stays_open_and_keeps_the_text_being_typed(new_visitor):
    visitor = new_visitor(pausable=True)
    visitor.open("base-rates").page.get_by_text("More settings").click()
    with visitor.connection.paused():
        visitor.select_language("ru")
        visitor.page.get_by_label("Name of A").fill("0,2")
    expect(visitor.wait_for_language("ru").page.get_by_label("Название для A")).to_be_focused()
    visitor.page.keyboard.type("5\n")
    assert visitor.query == {"a": "0,25", "lang": "ru"}
