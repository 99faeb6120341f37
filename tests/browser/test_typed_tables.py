"""Tests typing in tables and text boxes: the values on screen are the ones used, and no keystroke is lost."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_the_priors_input_follows_the_slider_and_shows_the_normalised_values(new_visitor):
    visitor = new_visitor().open("urns")
    visitor.enter("Priors of all urns", "0.5 0.3 0.3")
    expect(visitor.page.locator(".sidebar")).to_contain_text("5/11, 3/11, 3/11")
    visitor.enter("Exact value: Prior of urn 3", "0.2")
    expect(visitor.page.get_by_label("Priors of all urns")).to_have_value("1/2 3/10 1/5")
    expect(visitor.page.locator(".sidebar")).not_to_contain_text("5/11")


def test_quick_removals_delete_the_rows_that_were_clicked(new_visitor):
    visitor = new_visitor(pausable=True).open("urns?urns=red_green~2_6~2_6~2_6~4_4&names=A_B_C_D")
    with visitor.connection.paused():
        visitor.click("Remove urn 1")
        visitor.click("Remove urn 2")
    assert visitor.query == {"urns": "{typed}red_green~2_6~4_4", "names": "B_D"}


def test_a_reply_does_not_lose_keystrokes_in_the_next_input(new_visitor):
    visitor = new_visitor(pausable=True).open("urns?names=A_B_C")
    visitor.page.get_by_text("More settings").click()

    def type_across_a_reply(cell, name, box, before, after):
        with visitor.connection.paused():
            visitor.page.get_by_label(cell).fill(name)
            box.select_text()
            box.focus()
            visitor.page.keyboard.type(before)
        visitor.wait_until_idle().page.keyboard.type(after)
        visitor.page.keyboard.press("Enter")

    draws = visitor.page.get_by_label("Draws, one letter")
    type_across_a_reply("Name of colour 1", "white", draws, "wb", "bw")
    assert visitor.query["draws"] == "wbbw"
    type_across_a_reply("Name of colour 2", "green", draws, "", "gg")
    assert visitor.query["draws"] == "gg"
    with visitor.connection.paused():
        visitor.click("Add urn")
        visitor.page.get_by_role("group", name="Names of the urns").get_by_label("urn 1").fill("Ann")
    visitor.wait_until_idle().page.keyboard.type("ie\n")
    assert visitor.query["names"] == "Annie_B_C_"


def test_a_new_row_is_blank_and_visible_and_a_new_column_keeps_its_typed_name(new_visitor):
    visitor = new_visitor(pausable=True)
    visitor.open("naive-bayes").click("Add row")
    expect(visitor.page.get_by_label("weather of row 16")).to_be_in_viewport(ratio=1)
    expect(visitor.page.get_by_label("weather of row 16")).to_be_focused()
    assert visitor.query["table"].endswith("~___")
    expect(visitor.headline).to_contain_text("3/4")
    with visitor.connection.paused():
        visitor.click("Add column")
        visitor.page.keyboard.type("mo")
    visitor.wait_until_idle().page.keyboard.type("od\n")
    assert visitor.query["table"].startswith("{typed}weather_age_member_goes_mood~")
    visitor.page.get_by_label("weather of row 16").fill("fog")
    # Like a tap, this click does not move the focus.
    visitor.page.get_by_role("button", name="Remove row 1", exact=True).dispatch_event("click")
    assert visitor.query["table"].endswith("~rain_56_no_no_~fog____")
    visitor.page.get_by_label("weather of row 15").fill("hail")
    visitor.page.get_by_label("Load a worked example").select_option(label="Play tennis")
    assert visitor.query == {"data": "tennis"}


def test_the_latest_typed_table_comes_back_after_an_upload_or_an_example(new_visitor):
    visitor = new_visitor().open("naive-bayes")
    data = visitor.page.get_by_role("combobox", name="Data", exact=True)
    examples = visitor.page.get_by_label("Load a worked example")
    visitor.enter("age of row 1", "71")
    visitor.wait_until_idle().upload(b"x,label\na,u\nb,v\na,u\n")
    expect(data).to_have_value("file")
    expect(visitor.page.get_by_label("Go back to a table that you typed")).to_be_visible()
    visitor.wait_until_idle()
    data.select_option("gym")
    expect(visitor.page.get_by_label("age of row 1", exact=True)).to_have_value("71")
    visitor.wait_until_idle().enter("age of row 1", "72")
    typed = visitor.query
    examples.select_option(label="Play tennis")
    visitor.wait_until_idle()
    data.select_option("gym")
    assert visitor.query == typed
    examples.select_option(label="The gym in snow")
    assert visitor.query == {"row": "snow"}
    visitor.page.get_by_label("Go back to a table that you typed").select_option(index=1)
    assert visitor.query == typed


def test_every_typed_table_can_be_restored(new_visitor):
    visitor = new_visitor().open("naive-bayes?table=fur_animal~long_cat~short_dog~long_cat~none_frog&row=long")
    examples, animals = visitor.page.get_by_label("Load a worked example"), visitor.query
    tables = visitor.page.get_by_label("Go back to a table that you typed")
    examples.select_option(label="The gym in snow")
    visitor.wait_until_idle().click("Add as yes")
    amended = visitor.query
    tables.select_option(label="1. fur animal / long cat …")
    assert visitor.query == animals
    visitor.click("Remove row 4")
    shorter = visitor.query
    visitor.click("Reset")
    visitor.wait_until_idle().reload()
    tables.select_option(index=2)
    assert visitor.query == amended != {"row": "snow"}
    tables.select_option(index=1)
    assert visitor.query == shorter != animals


@pytest.mark.parametrize(
    ("link", "slider"),
    [("hypotheses?table=h_p_x~a_2_0.9~b_7_0.3~c_1_0.8", "P(x | a)"), ("voting?weight=0.3", "Posterior of h1")],
)
def test_a_table_edit_keeps_a_slider_value_that_is_still_pending(new_visitor, link, slider):
    visitor = new_visitor(pausable=True).open(link)
    with visitor.connection.paused():
        visitor.enter(f"Exact value: {slider}", "0.65")
        visitor.click("Remove hypothesis 3")
    value = visitor.wait_until_idle().page.get_by_label(f"Exact value: {slider}").input_value()
    assert Fraction(value) == Fraction("0.65")


@pytest.mark.parametrize("entered_before_the_reply", [True, False])
def test_adding_a_draw_while_a_colour_is_renamed_keeps_the_earlier_draws(new_visitor, entered_before_the_reply):
    visitor = new_visitor(pausable=True).open("urns?draws=bb")
    with visitor.connection.paused():
        visitor.page.get_by_label("Name of colour 1").fill("blue")
        visitor.page.get_by_label("Draws, one letter").press("End")
        visitor.page.keyboard.type("b\n" if entered_before_the_reply else "b")
    visitor.wait_until_idle().page.keyboard.press("Enter")
    assert visitor.query["draws"] == "llb"
    with visitor.connection.paused():
        visitor.page.get_by_label("Name of colour 1").fill("red")
        visitor.page.get_by_label("Draws, one letter").select_text()
        visitor.page.get_by_label("Draws, one letter").focus()
        visitor.page.keyboard.type("br\n")
    assert visitor.query["draws"] == "br"


def test_the_later_of_two_quick_entries_wins(new_visitor):
    visitor = new_visitor(pausable=True).open("hypotheses?table=h_p_x~a_2_0.9~b_7_0.3")
    with visitor.connection.paused():
        visitor.enter("Exact value: P(x | a)", "0.2")
        visitor.enter("x of hypothesis 1", "0.77")
    assert visitor.query == {"table": "h_p_x~a_2_0.77~b_7_0.3"}
    with visitor.connection.paused():
        visitor.enter("x of hypothesis 1", "0.82")
        visitor.enter("Exact value: P(x | a)", "0.35")
    assert visitor.query == {"table": "h_p_x~a_2_0.82~b_7_0.3", "chance": "0.35"}
    visitor.open("voting")
    with visitor.connection.paused():
        visitor.enter("weight of hypothesis 1", "0.82")
        visitor.enter("Exact value: Posterior of h1", "0.35")
    assert visitor.query["weight"] == "0.35"
    visitor.open("urns?draws=rb")
    with visitor.connection.paused():
        for key in "End", "b", "Enter", "r", "Enter", "Backspace", "Enter":
            visitor.page.get_by_label("Draws, one letter").press(key)
    assert visitor.query["draws"] == "rbb"


def test_a_long_name_is_never_truncated_and_a_retyped_cell_overrides_the_slider(new_visitor):
    visitor = new_visitor().open("hypotheses?table=h_p_x~a_1_0.5~b_1_0.25~c_1_0.25&chance=0.9")
    visitor.enter("x of hypothesis 1", "0.5")
    assert visitor.query == {"table": "h_p_x~a_1_0.5~b_1_0.25~c_1_0.25"}
    name = "the patient has the disease but shows no symptom of it"
    visitor.enter("h of hypothesis 2", name)
    assert name in visitor.query["table"]
    visitor.enter("h of hypothesis 2", 2 * name)
    expect(visitor.page.locator(".recap")).to_contain_text("over 80 characters")
    expect(visitor.page.get_by_label("h of hypothesis 2")).to_have_value(2 * name)
