"""Typing in tables and boxes: what is on the screen is what is used, and no key is lost."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.browser.harness import SlowConnection

pytestmark = pytest.mark.slow


def test_the_box_of_priors_follows_the_slider_and_says_what_it_normalises(visitor):
    me = visitor().open("urns")
    me.type("Priors of all urns", "0.5 0.3 0.3")
    expect(me.page.locator(".sidebar")).to_contain_text("5/11, 3/11, 3/11")
    me.type("Exact value: Prior of urn 3", "0.2")
    expect(me.page.get_by_label("Priors of all urns")).to_have_value("1/2 3/10 1/5")
    expect(me.page.locator(".sidebar")).not_to_contain_text("5/11")


def test_hasty_removals_take_the_rows_that_were_clicked(visitor):
    me = visitor()
    connection = SlowConnection(me.page)
    me.open("urns?urns=red_green~2_6~2_6~2_6~4_4&names=A_B_C_D")
    with connection.holding():
        me.press("Remove urn 1")
        me.press("Remove urn 2")
    assert me.query == {"urns": "{typed}red_green~2_6~4_4", "names": "B_D"}


def test_a_reply_takes_no_keys_from_the_box_that_was_clicked_next(visitor):
    me = visitor()
    connection = SlowConnection(me.page)
    me.open("urns?names=A_B_C")
    me.page.get_by_text("More settings").click()

    def type_across_a_reply(cell, name, box, before, after):
        with connection.holding():
            me.page.get_by_label(cell).fill(name)
            box.select_text()
            box.focus()
            me.page.keyboard.type(before)
        me.settle().page.keyboard.type(after)
        me.page.keyboard.press("Enter")

    draws = me.page.get_by_label("Draws, one letter")
    type_across_a_reply("Name of colour 1", "white", draws, "wb", "bw")
    assert me.query["draws"] == "wbbw"
    type_across_a_reply("Name of colour 2", "green", draws, "", "gg")
    assert me.query["draws"] == "gg"
    with connection.holding():
        me.press("Add urn")
        me.page.get_by_role("group", name="Names of the urns").get_by_label("urn 1").fill("Ann")
    me.settle().page.keyboard.type("ie\n")
    assert me.query["names"] == "Annie_B_C_"


def test_a_new_row_is_blank_and_in_sight_and_a_new_column_keeps_its_keys(visitor):
    me = visitor()
    connection = SlowConnection(me.page)
    me.open("naive-bayes").press("Add row")
    expect(me.page.get_by_label("weather of row 16")).to_be_in_viewport(ratio=1)
    expect(me.page.get_by_label("weather of row 16")).to_be_focused()
    assert me.query["table"].endswith("~___")
    expect(me.headline).to_contain_text("3/4")
    with connection.holding():
        me.press("Add column")
        me.page.keyboard.type("mo")
    me.settle().page.keyboard.type("od\n")
    assert me.query["table"].startswith("{typed}weather_age_member_goes_mood~")
    me.page.get_by_label("weather of row 16").fill("fog")
    me.page.get_by_role("button", name="Remove row 1", exact=True).dispatch_event("click")  # as a tap, without focus
    assert me.query["table"].endswith("~rain_56_no_no_~fog____")
    me.page.get_by_label("weather of row 15").fill("hail")
    me.page.get_by_label("Load a worked example").select_option(label="Play tennis")
    assert me.query == {"data": "tennis"}


def test_the_latest_typed_table_comes_back_after_an_upload_or_an_example(visitor):
    me = visitor().open("naive-bayes")
    data = me.page.get_by_role("combobox", name="Data", exact=True)
    examples = me.page.get_by_label("Load a worked example")
    me.type("age of row 1", "71")
    me.settle().upload(b"x,label\na,u\nb,v\na,u\n")
    expect(data).to_have_value("file")
    expect(me.page.get_by_label("Go back to a table that you typed")).to_be_visible()
    me.settle()
    data.select_option("gym")
    expect(me.page.get_by_label("age of row 1", exact=True)).to_have_value("71")
    me.settle().type("age of row 1", "72")
    typed = me.query
    examples.select_option(label="Play tennis")
    me.settle()
    data.select_option("gym")
    assert me.query == typed
    examples.select_option(label="The gym in snow")
    assert me.query == {"row": "snow"}
    me.page.get_by_label("Go back to a table that you typed").select_option(index=1)
    assert me.query == typed


def test_no_typed_table_displaces_another(visitor):
    me = visitor().open("naive-bayes?table=fur_animal~long_cat~short_dog~long_cat~none_frog&row=long")
    examples, animals = me.page.get_by_label("Load a worked example"), me.query
    tables = me.page.get_by_label("Go back to a table that you typed")
    examples.select_option(label="The gym in snow")
    me.settle().press("Add as yes")
    amended = me.query
    tables.select_option(label="1. fur animal / long cat …")
    assert me.query == animals
    me.press("Remove row 4")
    shorter = me.query
    me.press("Reset")
    me.settle().reload()
    tables.select_option(index=2)
    assert me.query == amended != {"row": "snow"}
    tables.select_option(index=1)
    assert me.query == shorter != animals


@pytest.mark.parametrize(
    ("link", "slider"),
    [("hypotheses?table=h_p_x~a_2_0.9~b_7_0.3~c_1_0.8", "P(x | a)"), ("voting?weight=0.3", "Posterior of h1")],
)
def test_an_edit_of_the_table_keeps_a_sliders_value_that_is_still_on_its_way(visitor, link, slider):
    me = visitor()
    connection = SlowConnection(me.page)
    me.open(link)
    with connection.holding():
        me.type(f"Exact value: {slider}", "0.65")
        me.press("Remove hypothesis 3")
    assert Fraction(me.settle().page.get_by_label(f"Exact value: {slider}").input_value()) == Fraction("0.65")


@pytest.mark.parametrize("entered_before_the_reply", [True, False])
def test_a_draw_that_is_added_during_a_renaming_leaves_the_earlier_draws_their_colour(
    visitor, entered_before_the_reply
):
    me = visitor()
    connection = SlowConnection(me.page)
    me.open("urns?draws=bb")
    with connection.holding():
        me.page.get_by_label("Name of colour 1").fill("blue")
        me.page.get_by_label("Draws, one letter").press("End")
        me.page.keyboard.type("b\n" if entered_before_the_reply else "b")
    me.settle().page.keyboard.press("Enter")
    assert me.query["draws"] == "llb"
    with connection.holding():
        me.page.get_by_label("Name of colour 1").fill("red")
        me.page.get_by_label("Draws, one letter").select_text()
        me.page.get_by_label("Draws, one letter").focus()
        me.page.keyboard.type("br\n")
    assert me.query["draws"] == "br"


def test_the_later_of_two_hasty_entries_wins(visitor):
    me = visitor()
    connection = SlowConnection(me.page)
    me.open("hypotheses?table=h_p_x~a_2_0.9~b_7_0.3")
    with connection.holding():
        me.type("Exact value: P(x | a)", "0.2")
        me.type("x of hypothesis 1", "0.77")
    assert me.query == {"table": "h_p_x~a_2_0.77~b_7_0.3"}
    with connection.holding():
        me.type("x of hypothesis 1", "0.82")
        me.type("Exact value: P(x | a)", "0.35")
    assert me.query == {"table": "h_p_x~a_2_0.82~b_7_0.3", "chance": "0.35"}
    me.open("voting")
    with connection.holding():
        me.type("weight of hypothesis 1", "0.82")
        me.type("Exact value: Posterior of h1", "0.35")
    assert me.query["weight"] == "0.35"
    me.open("urns?draws=rb")
    with connection.holding():
        for key in "End", "b", "Enter", "r", "Enter", "Backspace", "Enter":
            me.page.get_by_label("Draws, one letter").press(key)
    assert me.query["draws"] == "rbb"


def test_a_long_name_is_never_cut_and_a_retyped_cell_overrides_the_slider(visitor):
    me = visitor().open("hypotheses?table=h_p_x~a_1_0.5~b_1_0.25~c_1_0.25&chance=0.9")
    me.type("x of hypothesis 1", "0.5")
    assert me.query == {"table": "h_p_x~a_1_0.5~b_1_0.25~c_1_0.25"}
    name = "the patient has the disease but shows no symptom of it"
    me.type("h of hypothesis 2", name)
    assert name in me.query["table"]
    me.type("h of hypothesis 2", 2 * name)
    expect(me.page.locator(".recap")).to_contain_text("over 80 characters")
    expect(me.page.get_by_label("h of hypothesis 2")).to_have_value(2 * name)
