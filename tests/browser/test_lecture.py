"""A lecture of one's own, made by a hasty hand."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server, Visitor
from tests.browser.test_own_data import FLOWERS
from tests.links import HOSTILE, stored_text

SCENES = [("urns?draws=rr", HOSTILE[0]), ("voting", "Second"), ("apples", "Third")]


def written(scenes):
    scenes = [{"title": title, "note": "", "link": link} for link, title in scenes]
    return json.dumps({"format": "bayesviz lecture", "version": 1, "title": "Mine", "scenes": scenes}).encode()


def open_file(me, content):
    file = {"name": "lecture.json", "mimeType": "application/json", "buffer": content}
    me.page.get_by_label("Open a saved lecture").set_input_files(file)


def saved(me):
    return json.loads(me.download("Save my lecture").path().read_bytes())["scenes"]


@pytest.fixture
def me(visitor):
    me = visitor()
    me.page.goto(f"{me.address}/lecture")
    open_file(me, written(SCENES))
    expect(me.page.get_by_label("Title of scene 1")).to_have_value(HOSTILE[0])
    return me


def test_scenes_are_collected_once_each_and_show_their_lesson_and_picture(visitor):
    me = visitor().open("urns")
    me.add_scene("First")
    me.open("voting").page.get_by_text("Export, or add").click()
    me.page.get_by_label("Exact value: Posterior of h1").fill("0.7")
    me.page.get_by_role("button", name="Add to my lecture").dblclick()
    me.page.get_by_role("link", name="My lecture: 2").click()
    expect(me.page.get_by_role("heading", level=3)).to_have_text(["1. Urns", "2. Voting"])
    expect(me.page.locator(".scenes canvas")).to_have_count(2)
    assert [scene["link"] for scene in saved(me)] == ["urns", "voting?weight=0.7"]


def test_save_holds_what_was_just_typed_with_its_line_break(me):
    me.page.get_by_label("Note of scene 2").click()
    me.page.keyboard.type("One\nTwo")
    assert saved(me)[1]["note"] == "One\nTwo"
    me.page.get_by_role("link", name="Show").nth(1).click()
    expect(me.page.locator(".remark")).to_be_visible()
    assert me.page.locator(".remark").inner_text() == "One\nTwo"


def test_a_double_click_acts_once_and_can_be_undone(me):
    me.page.get_by_role("button", name="Down").first.dblclick()
    assert [(scene["link"], scene["title"]) for scene in saved(me)] == [SCENES[1], SCENES[0], SCENES[2]]
    me.page.get_by_role("button", name="Remove").nth(1).dblclick()
    assert [scene["title"] for scene in saved(me)] == ["Second", "Third"]
    me.page.get_by_role("button", name="Add its scenes to mine").first.dblclick()
    assert len(saved(me)) == 22
    for _ in range(3):
        me.press("Undo")
    assert [(scene["link"], scene["title"]) for scene in saved(me)] == SCENES


def test_a_damaged_file_leaves_the_lecture_and_a_second_one_asks(me):
    open_file(me, written(SCENES)[:40])
    expect(me.page.get_by_role("alert")).to_contain_text("damaged")
    open_file(me, written([("text", "Fourth")]))
    me.press("Add its scenes after mine")
    assert [scene["link"] for scene in saved(me)] == ["urns?draws=rr", "voting", "apples", "text"]


def test_the_lecture_survives_closing_the_browser(me, visitor):
    me.page.get_by_label("Title of scene 3").fill("Last")
    later = visitor(storage_state=me.page.context.storage_state()).open("lecture?lecture=own&slide=3")
    expect(later.page.locator(".bv h1")).to_have_text("Last")
    later.page.keyboard.press("PageUp")
    expect(later.page.locator(".bv h1")).to_have_text("Second")
    stranger = visitor()
    stranger.page.goto(f"{me.address}/lecture?lecture=own&slide=3")
    expect(stranger.page.get_by_role("alert")).to_contain_text("no such scene")


def test_the_lecture_is_edited_and_saved_while_the_server_is_away(visitor):
    with Server() as leaving:
        me = visitor(leaving.address)
        me.page.goto(f"{me.address}/lecture")
        me.page.get_by_role("button", name="Add its scenes to mine").first.click()
    expect(me.page.get_by_text("The server is not answering")).to_be_visible()
    me.page.get_by_label("Title of scene 20").fill("The end")
    assert saved(me)[-1]["title"] == "The end"


def test_an_export_waits_for_the_file_of_every_scene(visitor):
    me = visitor().open("boundaries")
    me.upload(FLOWERS.encode())
    expect(me.page.locator(".xtitle")).to_have_text("длина")
    me.add_scene("Flowers")
    tab = Visitor(me.page.context.new_page(), me.address)
    tab.page.goto(f"{me.address}/lecture")
    tab.press("Export my lecture as one offline page")
    expect(tab.page.get_by_role("alert")).to_contain_text("Scene 1: It was made from a file")
    file = {"name": "again.csv", "mimeType": "text/csv", "buffer": FLOWERS.encode()}
    tab.page.get_by_label("Choose it again").set_input_files(file)
    expect(tab.page.get_by_text("Of the file “again.csv”, an export holds")).to_be_visible()
    assert "Of the file “again.csv”" in stored_text(tab.download("Export my lecture").path().read_text("utf-8"))


def test_a_value_typed_before_page_down_stays_in_its_scene(visitor):
    me = visitor().open("lecture?slide=11")
    me.page.get_by_label("Exact value: Smallest basket").fill("4")
    me.page.keyboard.press("PageDown")
    expect(me.page.locator(".bv h1")).to_have_text("A prior cures overfitting")
    assert me.query["smallest"] == "6"
    expect(me.page.get_by_label("Exact value: Smallest basket")).to_have_value("6")
