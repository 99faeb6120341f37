"""A game of bandits is kept when a machine is added, and a new game is announced where the visitor is looking."""

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_an_edit_keeps_the_game_or_announces_a_new_one(visitor):
    me = visitor().open("bandits?view=play&plays=" + "123" * 4)
    score = me.note.inner_text().partition(".")[0]
    me.press("Add machine")
    expect(me.note).to_contain_text(f"{score}. Only the chances of Bell, Cherry and Lemon are shuffled.")
    me.type("chance of machine 2", "0.62")
    expect(me.page.locator(".sticky-preview")).to_contain_text("a new game has started")
    expect(me.page.locator(".sticky-preview")).to_be_in_viewport()
    me.press("Undo")
    expect(me.note).to_contain_text(score)
    me.page.get_by_label("chance of machine 2", exact=True).fill("0.63")
    me.page.get_by_role("button", name="Play Bell").last.click()
    assert me.query["plays"] == "1"
    expect(me.page.locator(".notices")).to_contain_text("For your game of 12 rounds, press Undo until")


@pytest.mark.slow
def test_a_typo_keeps_the_game_and_its_sentence_until_it_is_corrected(visitor):
    me = visitor().open("bandits?view=play&plays=123")
    me.type("chance of machine 2", "12")
    me.settle().page.get_by_role("button", name="Play Bell").last.click()
    assert me.query["plays"] == "1231"
    expect(me.page.get_by_label("chance of machine 2", exact=True)).to_have_value("12")
    expect(me.page.locator(".notices")).to_contain_text("The chance of “Cherry”")
    me.type("chance of machine 2", "0.7")
    machines = "{typed}name_chance_wins_losses~Bell_0.5_0_0~Cherry_0.7_0_0~Lemon_0.3_0_0"
    assert me.query == {"view": "play", "machines": machines, "plays": "1231"}
    expect(me.page.locator(".notices")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize("phone", [False, True])
def test_a_notice_waits_until_the_ring_is_let_go(visitor, phone):
    me = visitor(phone=phone).open("bandits?view=play&revealed=1&plays=123123")
    ring = me.page.get_by_role("button", name="Drag the hidden chance of Bell")
    ring.hover()
    box = ring.bounding_box()
    me.page.mouse.down()
    me.page.mouse.move(box["x"] - 20, box["y"] + box["height"] / 2, steps=3)
    assert "plays" not in me.query
    assert ring.bounding_box()["y"] == pytest.approx(box["y"], abs=1)
    me.page.mouse.up()
    expect(me.page.locator(".notices")).to_contain_text("a new game has started")
