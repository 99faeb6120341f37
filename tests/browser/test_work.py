"""No action loses work, and Undo takes back any."""

import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

MINE = {"urns": "white_green~1_4~7_2", "draws": "g", "priors": "1 3"}


def test_a_prompt_keeps_the_urns_and_undo_takes_back_each_step(visitor):
    me = visitor().open("urns?urns=white_green~1_4~7_2&draws=g&priors=1+3")
    me.press("Draw a second green")
    assert me.query == MINE | {"draws": "gg"}
    me.hold(me.slider("Prior of urn 2"), 0)
    me.page.mouse.up()
    dragged = me.query
    me.page.get_by_label("Load a worked example").select_option(label="Cookie bowls")
    assert "vanilla" in me.query["urns"]
    me.press("Reset")
    for _ in range(2):
        me.settle().press("Undo")
    assert me.query == dragged
    me.press("Undo")
    assert me.query == MINE | {"draws": "gg"}
    me.page.keyboard.press("Control+z")
    assert me.query == MINE
    expect(me.page.get_by_role("button", name="Undo")).to_be_disabled()
    me.press("Redo")
    assert me.query == MINE | {"draws": "gg"}


def test_a_typed_table_comes_back_with_its_data_and_undo_outlasts_a_reload_and_another_lesson(visitor):
    me = visitor().open("naive-bayes")
    me.type("goes of row 4", "yes")
    typed = me.query
    for data in "tennis", "gym":
        me.settle().page.get_by_role("combobox", name="Data", exact=True).select_option(data)
    assert me.query == typed
    me.press("Reset")
    me.settle().reload().page.get_by_role("link", name="Next: Text").first.click()
    expect(me.headline).to_contain_text("multinomial")
    me.page.go_back()
    expect(me.headline).to_contain_text("3/4")
    me.press("Undo")
    assert me.query == typed


def test_typing_across_a_grid_fills_cells_and_removes_nothing(visitor):
    me = visitor().open("naive-bayes")
    me.page.get_by_label("weather of row 1", exact=True).select_text()
    for cell in "very hot", "20", "no", "no":
        me.page.keyboard.type(cell)
        me.page.keyboard.press("Tab")
    me.page.keyboard.type("very cold")
    me.page.keyboard.press("Enter")
    table = me.query["table"].split("~")
    assert table[:3] == ["{typed}weather_age_member_goes", "very hot_20_no_no", "very cold_31_yes_yes"]
    assert len(table) == 16


def test_the_keyboard_still_removes_a_row_and_a_double_click_removes_one(visitor):
    me = visitor().open("urns?urns=red_black~1_1~2_2~3_3~4_4~5_5")
    me.page.get_by_label("black of urn 1").press("End")
    me.page.keyboard.press("ArrowRight")
    me.page.keyboard.press("Enter")
    me.page.get_by_role("button", name="Remove urn 1").dblclick()
    assert me.query == {"urns": "{typed}red_black~3_3~4_4~5_5"}


def test_a_drag_past_the_limit_keeps_its_points_and_jams_nothing(visitor):
    earlier = "~".join(f"{i % 2}_{i % 25 / 10}_2.{i // 25}" for i in range(245))
    me = visitor().open(f"boundaries?data=blank&paint={earlier}")
    me.paint("+ blue", *((150 + 30 * i, 400) for i in range(10)))
    assert len(me.query["paint"].split("~")) == 250
    expect(me.page.get_by_text("A painting holds 250 points")).to_be_visible()
    me.paint("Erase", (150, 400))
    assert len(me.query["paint"].split("~")) == 249
    for strokes in 250, 245:
        me.press("Undo")
        assert len(me.query["paint"].split("~")) == strokes


def test_an_export_holds_what_was_typed_without_enter(visitor):
    me = visitor().open("urns")
    me.page.get_by_text("Export, or add").click()
    me.page.get_by_label("Draws, one letter").fill("rr")
    assert json.loads(me.download("JSON").path().read_bytes())["answer"]["exact"] == "25/38"


def test_each_prior_has_its_class_by_name(visitor):
    me = visitor().open("naive-bayes?table=u_class~a_no~a_Yes~b_no~b_Yes")
    me.page.get_by_text("More settings").click()
    for name, prior in ("no", "9"), ("Yes", "1"):
        me.page.get_by_role("group", name="Class priors").get_by_label(name).fill(prior)
        me.page.keyboard.press("Enter")
    expect(me.headline).to_contain_text("P(no | u = a) = 9/10")


def test_side_by_side_explains_the_map_that_is_clicked(visitor):
    me = visitor().open("boundaries?model=all")
    box = me.page.locator(".bv canvas").bounding_box()
    for (across, down), model in ((0.48, 0.25), "least squares"), ((0.16, 0.75), "naive Bayes"), ((0.16, 0.25), "kNN"):
        me.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
        expect(me.note).to_contain_text(f"so {model} says")
