"""Stories, touching the picture, and what a phone keeps in view."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect


def handle(me, says):
    return me.settle().page.get_by_role("button", name=says).first


def middle(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(me, element, across, down=0):
    x, y = middle(element)
    me.page.mouse.move(x, y)
    me.page.mouse.down()
    me.page.mouse.move(x + across, y + down, steps=6)
    me.page.mouse.up()


def in_view(me, element):
    box = element.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= me.page.viewport_size["height"]


def test_an_urn_problem_is_built_by_touching_the_picture_alone(visitor):
    me = visitor(phone=True).open("urns")
    for says in "Put one red into urn 1", "Take one black out of urn 2", "One more urn":
        handle(me, says).tap()
    assert me.query == {"urns": "red_black~4_3~2_3~5_1~5_1"}
    x, y = middle(handle(me, "Drag the prior of urn 2"))
    me.touch((x, y), (x + 30, y), (x + 120, y))
    expect(me.headline).to_contain_text("urn 2 is the most probable. The posterior is 0, 1, 0, 0")
    assert me.query["prior"] == "1"
    me.press("Undo")
    assert me.query == {"urns": "red_black~4_3~2_3~5_1~5_1"}


def test_handles_work_by_a_double_click_and_by_keyboard(visitor):
    me = visitor().open("urns")
    handle(me, "Put one black into urn 3").dblclick()
    assert me.query == {"urns": "red_black~3_3~2_4~5_3"}
    handle(me, "Take one red out of urn 3").press("Enter")
    knob = handle(me, "Drag the prior of urn 3")
    for key in "ArrowLeft", "ArrowLeft", "Shift+ArrowRight":
        knob.press(key)
    assert me.query == {"urns": "red_black~3_3~2_4~4_3", "prior": "0.41"}


@pytest.mark.slow
def test_a_story_notices_success_gives_a_hint_first_and_returns_to_ones_own_numbers(visitor):
    me = visitor().open("urns?draws=bb")
    feedback = me.page.locator(".story .feedback")
    me.press("Walk me through it →")
    expect(me.page.locator(".bv h1")).to_have_text("Three urns")
    expect(me.headline).to_be_hidden()
    pictures = set()
    for _ in range(4):
        pictures.add(me.settle().picture())
        me.press("Next →")
    assert (len(pictures), me.query["step"]) == (4, "5")
    expect(me.page.get_by_role("slider")).to_have_count(1)
    expect(me.page.get_by_role("button", name="Show the solution")).to_have_count(0)
    me.press("Hint")
    expect(feedback).to_contain_text("5/3 times as likely")
    me.press("Show the solution")
    expect(me.headline).to_contain_text("urns 1 and 3 tie")
    expect(feedback).not_to_contain_text("Solved")
    me.settle().press("Next →")
    expect(feedback).to_contain_text("Your turn")
    for _ in range(4):
        handle(me, "Take one black out of urn 2").click()
    expect(feedback).to_contain_text("Solved")
    expect(me.reload().page.locator(".story .feedback")).to_contain_text("Solved")
    me.press("Next →")
    me.press("Open the full page →")
    expect(me.headline).to_contain_text("After 2 black")
    me.page.goto(me.address)
    expect(me.page.get_by_role("link", name="Story finished")).to_have_count(1)
    me.page.get_by_role("link", name="Go on with the story of Hypotheses").click()
    expect(me.page.locator(".bv h1")).to_have_text("Three doors")


@pytest.mark.slow
def test_a_story_and_its_challenge_work_from_an_offline_file(visitor, tmp_path):
    me = visitor().open("voting")
    me.page.get_by_text("Export, or add").click()
    me.download("The story, offline").save_as(tmp_path / "story.html")
    offline = visitor(tmp_path.as_uri(), offline=True).open("story.html#4")
    for _ in range(10):
        offline.slider("Posterior of h1").press("ArrowRight")
    expect(offline.page.locator(".story .feedback")).to_contain_text("Solved")
    offline.press("Next →")
    expect(offline.page.locator(".story .feedback")).to_contain_text("Your turn")


@pytest.mark.parametrize(
    ("link", "says", "way", "name"),
    [
        ("estimation", "Drag the value 2.9", (-60, 0), "values"),
        ("voting", "Drag the weight of h3", (80, 0), "weight"),
        ("hypotheses", "Drag P(host opens door 3 | door 2)", (0, 90), "chance"),
        ("boundaries?data=gaussian&centred=1", "Drag centre 1,", (60, 40), "moved"),
    ],
)
@pytest.mark.slow
def test_a_dragged_thing_ends_under_the_pointer(visitor, link, says, way, name):
    me = visitor().open(link)
    knob = handle(me, says).element_handle()
    x, y = middle(knob)
    drag(me, knob, *way)
    assert name in me.query
    assert middle(knob) == pytest.approx((x + way[0], y + way[1]), abs=8)


def test_a_cell_a_curve_and_a_term_tell_their_values(visitor):
    me = visitor().open("apples?smallest=6")
    tip, grid = me.page.locator(".bv-tooltip"), me.page.locator(".pick-area").last
    box = grid.bounding_box()
    cell = {"x": 2.5 / 9 * box["width"], "y": 4.5 / 9 * box["height"]}
    grid.hover(position=cell)
    expect(tip).to_have_text(re.compile(r"^0.1\s+red in the basket, R₀: 2\s+green, G₀: 4$"))
    grid.click(position=cell)
    expect(me.note).to_contain_text("12 in 20")
    grid.press("ArrowUp")
    assert me.query["basket"] == "2.0_5.0"
    me.note.get_by_text("likelihood").hover()
    expect(tip).to_contain_text("The chance of the data")
    me.open("dependence").page.locator(".bv canvas").focus()
    for key in "ArrowDown", "ArrowRight", "ArrowRight":
        me.page.keyboard.press(key)
    expect(tip).to_have_text(re.compile(r"^naive Bayes\s+extra copies: 2\s+0.954$"))  # 1323/1387


def test_a_map_keeps_its_zoom_under_a_slider_and_a_pan_is_no_click(visitor):
    me = visitor().open("boundaries")
    ticks, canvas = me.page.locator(".xtick"), me.page.locator(".bv canvas")
    whole = ticks.all_text_contents()
    me.press("Zoom in")
    me.press("Zoom in")
    box = canvas.bounding_box()
    me.page.mouse.move(box["x"] + 300, box["y"] + 200)
    me.page.mouse.down()
    me.page.mouse.move(box["x"] + 150, box["y"] + 200, steps=5)
    me.page.mouse.up()
    zoomed = ticks.all_text_contents()
    assert (zoomed != whole, me.query) == (True, {})
    me.slider("Neighbours").press("Home")
    me.settle().press("New sample")
    assert (me.query, ticks.all_text_contents()) == ({"k": "1", "seed": "1"}, zoomed)
    last = ticks.last.bounding_box()
    me.page.mouse.click(last["x"] + last["width"] / 2, box["y"] + 200)
    assert float(me.query["point"].split("_")[0]) == pytest.approx(float(zoomed[-1].replace("−", "-")), abs=0.02)


def test_practice_says_wrong_and_allows_a_hint_and_a_second_try(visitor):
    me = visitor().open("base-rates?practice=1&answered=0&base=0.01&if_a=0.9&if_not=0.09")
    box, feedback = me.page.get_by_placeholder("fraction, decimal or %"), me.page.locator(".quiz .feedback")
    expect(me.page.get_by_text("two significant digits")).to_be_visible()
    box.fill("90%")
    me.page.get_by_role("button", name="Check my answer").dblclick()
    expect(feedback).to_contain_text("90% is wrong. You have one more try. That is the likelihood")
    me.press("Hint")
    expect(feedback).to_contain_text("Picture 10,000 cases")
    expect(me.headline).to_be_hidden()
    box.fill("1/2")
    box.press("Enter")
    expect(me.note).to_contain_text("That is wrong: the answer is 10/109")


def test_a_phone_keeps_the_point_and_its_messages_in_view(visitor):
    me = visitor(phone=True).open("urns")
    assert in_view(me, me.page.get_by_role("button", name="Draw red"))
    expect(me.page.get_by_role("button", name="Present")).to_be_hidden()
    me.type("red of urn 1", "9")
    preview = me.page.locator(".sticky-preview")
    expect(preview).to_contain_text("9/23, 4/23, 10/23")
    assert in_view(me, preview.locator("canvas"))
    assert me.page.get_by_label("red of urn 1", exact=True).bounding_box()["y"] > preview.bounding_box()["height"]
    me.type("red of urn 1", "x")
    expect(preview).to_contain_text("must be a whole number")
    me.open("boundaries").page.locator(".bv canvas").tap(position={"x": 200, "y": 150})
    expect(me.note).to_contain_text("the vote is")
    assert in_view(me, me.note)
    pickers = me.open("apples").page.locator(".pick-area")
    assert pickers.first.get_attribute("tabindex") == "0"  # This is the posterior's panel.


def test_observations_are_switched_and_reordered(visitor):
    me = visitor().open("hypotheses")
    me.page.get_by_label("Load a worked example").select_option(label="A positive test, and then a negative")
    expect(me.headline).to_contain_text("0.989")  # 9009/9109
    me.press("Move then negative up")
    expect(me.headline).to_contain_text("“then negative” and “positive”. The most probable is healthy, at 9009/9109")
    me.page.get_by_role("checkbox", name="then negative").uncheck()
    expect(me.headline).to_contain_text("99/109")
    assert me.query["seen"] == "-2_1"
    me.type("Exact value: P(positive | ill)", "0.5")
    expect(me.page.get_by_label("positive of hypothesis 1")).to_have_value("0.5")


def test_a_tapped_tooltip_closes_when_the_picture_changes(visitor):
    me = visitor(phone=True).open("boundaries?data=iris")
    me.press("Move")
    box = me.page.locator(".bv .figure canvas").bounding_box()
    me.touch((box["x"] + 200, box["y"] + 150))
    expect(me.page.locator(".bv-tooltip")).to_be_visible()
    me.slider("Neighbours").fill("40")
    expect(me.page.locator(".bv-tooltip")).to_be_hidden()


def test_the_lessons_in_the_menu_do_not_overlap(visitor):
    me = visitor(phone=True).open("urns")
    me.page.get_by_role("button", name="Lesson 1 of").tap()
    links = me.page.locator(".lessons").get_by_role("link")
    expect(links).to_have_count(16)
    boxes = links.evaluate_all("links => links.map(link => link.getBoundingClientRect().toJSON())")
    assert all(upper["bottom"] <= lower["top"] + 0.5 for upper, lower in pairwise(boxes))
    assert min(box["height"] for box in boxes) >= 24
    assert min(box["width"] for box in boxes) >= 150
