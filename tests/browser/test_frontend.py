import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from bayesviz.course import COURSE
from tests.links import frame

K = re.compile(r"\bk\b")


def test_urns_draw_undo_edit_and_reset(visitor):
    me = visitor().open("urns")
    expect(me.headline).to_contain_text("3/10, 1/5, 1/2")
    me.page.get_by_role("button", name="Draw red").evaluate("button => [1, 2, 3].forEach(() => button.click())")
    assert me.query == {"draws": "rrrr"}
    me.press("Take back a draw")
    me.press("Take back a draw")
    expect(me.headline).to_contain_text("9/38")
    me.type("red of urn 1", "1/2")
    expect(me.headline).to_contain_text("whole number")
    expect(me.page.locator(".recap")).to_contain_text("whole number")
    expect(me.page.get_by_label("red of urn 1")).to_have_value("1/2")
    me.press("Reset")
    assert me.query == {}
    me.press("Add urn")
    expect(me.headline).to_contain_text("urns 3 and 4 tie")
    me.page.get_by_label("Name of colour 1").fill("white")
    me.press("Add colour")  # a second edit, before the first is answered
    expect(me.headline).to_contain_text("After 1 white, urns 3 and 4 tie")


def test_dragging_the_smallest_basket_moves_the_winner_while_held(visitor):
    me = visitor().open("apples")
    expect(me.headline).to_contain_text("winner is (1,2)")
    me.hold(me.slider("Smallest basket"), 5 / 7)
    expect(me.headline).to_contain_text("winner is (2,4)")
    me.page.mouse.up()
    assert me.query == {"smallest": "6"}
    expect(me.page.locator("tr.marked")).to_contain_text("1/10")


def test_k_by_mouse_keyboard_and_touch(visitor):
    me = visitor().open("boundaries")
    before = [float(n) for n in re.findall(r"error ([\d.]+)%", me.headline.inner_text())]
    me.hold(me.slider(K), 0)
    expect(me.headline).to_contain_text("k = 1: training error 0%")
    assert float(re.search(r"test error ([\d.]+)%", me.headline.inner_text())[1]) > before[1]
    me.page.mouse.up()
    me.page.keyboard.press("ArrowRight")
    expect(me.page.get_by_role("status").filter(has_text="k = 2:")).to_be_attached()
    phone = visitor(phone=True).open("boundaries")
    phone.touch(*(phone.slider_point(phone.slider(K), share) for share in (0.11, 0.4, 0.7, 1)), lift=False)
    expect(phone.headline).to_contain_text("k = 100")


@pytest.mark.parametrize("slug", COURSE.lessons)
@pytest.mark.slow
def test_a_lesson_fits_moves_and_rests_on_the_picture_of_its_link(visitor, slug):
    me = visitor().open(slug)
    figure = me.page.locator(".bv .figure").bounding_box()
    assert figure["height"] > 400
    assert figure["y"] + figure["height"] < 768
    lead, first = me.page.locator(".lead [type=range]"), me.picture()
    me.page.wait_for_selector(".bv:not([data-sweeps=''])")
    me.hold(lead, 0.6)
    held = me.picture()
    assert held != first
    assert me.page.locator(".bv .figure").bounding_box() == figure
    me.page.mouse.up()
    query = me.query
    expect(me.headline).to_have_text(frame(slug, **query).headline)
    assert me.picture() == held == visitor().open(me.page.url.rpartition("/")[2]).picture()


def test_a_slider_that_changes_the_data_moves_the_picture_while_held(visitor):
    me = visitor().open("boundaries")
    me.hold(me.slider("Training points"), 0)
    expect(me.headline).to_have_text(frame("boundaries?n=20").headline)
    me.wait_for_sweep("n")


@pytest.mark.slow
def test_alternating_drags_never_leave_a_stale_picture(visitor):
    me = visitor().open("boundaries")
    for k, n in (0.05, 0.5), (0.3, 0.3), (0.1, 0.6), (0.2, 0.4):
        for slider, share in (me.slider(K), k), (me.slider("Training points"), n):
            me.hold(slider, share, steps=3)
            me.page.mouse.up()
    shown = {
        "k": me.slider(K).get_attribute("aria-valuetext"),
        "n": me.slider("Training points").get_attribute("aria-valuetext"),
    }
    assert me.query == shown
    assert me.picture() == visitor().open("boundaries?k={k}&n={n}".format(**shown)).picture()


def test_a_typed_value_is_exact_and_a_bad_one_stays_to_be_corrected(visitor):
    me = visitor().open("base-rates")
    me.type("Exact value: Base rate of “negative”", "1")
    assert me.query == {"base": "0.01"}
    me.type("Exact value: Base rate of “negative”", "0.1")
    assert me.query == {"base": "0.001"}
    me.type("Exact value: Base rate of “negative”", "1/36")
    assert me.query == {"base": "1/36"}
    me.type("Exact value: Base rate of “negative”", "150%")
    expect(me.page.get_by_role("alert")).to_contain_text(
        "Base rate of “negative”: “150%” was not applied. It must be from 0% to 100%"
    )
    expect(me.page.get_by_label("Exact value: Base rate")).to_have_value("150%")
    assert me.query == {"base": "1/36"}


def test_play_runs_to_the_end(visitor):
    me = visitor().open("estimation?view=coin&seen=36")
    me.press("Play")
    expect(me.headline).to_contain_text("23 heads in 40 tosses")


def test_painting_by_mouse_touch_and_keyboard(visitor):
    me = visitor().open("boundaries?data=blank&k=1")
    box = me.page.locator(".bv canvas").bounding_box()
    left, right = ((box["x"] + x, box["y"] + 250) for x in (150, 450))
    for tool, place in ("+ blue", left), ("+ salmon", right):
        me.press(tool)
        me.page.mouse.click(*place)
    expect(me.headline).to_contain_text("training error 0%")
    me.press("Move")
    me.page.mouse.move(*right)
    me.page.mouse.down()
    me.page.mouse.move(right[0], right[1] - 100, steps=4)
    me.page.mouse.up()
    me.settle().press("Erase")
    me.page.mouse.click(*left)
    expect(me.headline).to_contain_text("All points are “salmon”")
    me.press("Clear")
    assert "paint" not in me.query
    me.press("Undo")
    me.settle().press("Undo")
    assert [stroke[0] for stroke in me.query["paint"].split("~")] == ["0", "1"]
    me.press("Explain")
    me.page.locator(".bv canvas").focus()
    for key in ["ArrowLeft"] * 10 + ["Enter"]:
        me.page.keyboard.press(key)
    expect(me.note).to_contain_text("kNN says “blue”")
    phone = visitor(phone=True).open("boundaries")
    phone.press("+ blue")
    top = phone.page.locator(".bv canvas").bounding_box()["y"]
    phone.touch((150, top + 150), (190, top + 150), (230, top + 180))
    assert len(phone.query["paint"].split("~")) == 3


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_axe_finds_nothing_serious_and_a_phone_needs_no_sideways_scroll(visitor, scheme):
    me = visitor(phone=scheme == "dark", color_scheme=scheme)
    found = []
    for link in [*COURSE.lessons, "urns?practice=1", "lecture?slide=2"]:
        me.open(link)
        me.page.locator(".bv details").evaluate_all("all => all.forEach((more) => (more.open = true))")
        results = Axe().run(me.page, context=".bv, .bv-tables, .bv-prose").response
        found += [
            (link, each["id"], each["nodes"][0]["html"])
            for each in results["violations"]
            if each["impact"] in ("serious", "critical")
        ]
        assert me.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth"), link
        assert "\\" not in "".join(me.page.locator(".formula").all_text_contents()), link  # no unknown command
    assert not found


def test_the_tables_are_marked_as_behind_while_a_slider_runs_ahead_of_them(visitor):
    me = visitor().open("apples")
    me.wait_for_sweep("smallest")
    explanation = me.page.locator(".explanation")
    busy = me.slider("Smallest basket").evaluate(
        """slider => {
          slider.value = 6;
          slider.dispatchEvent(new Event("input"));
          return document.querySelector(".explanation").ariaBusy;
        }"""
    )
    assert busy == "true"
    expect(explanation.locator("tr.marked")).to_contain_text("(2,4)")
    expect(explanation).not_to_have_attribute("aria-busy", "true")


def test_back_outlasts_a_request_that_follows_it_at_once(visitor):
    me = visitor().open("boundaries")
    me.type("Exact value: Neighbours, k", "5")
    assert me.query == {"k": "5"}
    me.wait_for_sweep("k")
    other = me.page.locator(".bv .sidebar [type=range]").first
    other.evaluate("range => addEventListener('popstate', () => range.dispatchEvent(new Event('pointerenter')))")
    me.page.go_back()
    expect(me.headline).to_contain_text("k = 12")
    assert me.query == {}
    me.page.go_forward()
    expect(me.headline).to_contain_text("k = 5")


def go_to_lesson(me, name):
    me.page.get_by_role("button", name="Lesson ").click()
    me.page.get_by_role("link", name=name, exact=True).click()
    me.page.wait_for_url(f"**/{name.lower()}*")


@pytest.mark.slow
@pytest.mark.parametrize("gap", [0, 40, 120])
def test_hasty_back_and_forward_leave_every_address_as_it_was(visitor, gap):
    me = visitor().open("urns?draws=rrb")
    for lesson, slider, value in ("Curves", "Degree", "5"), ("Boundaries", "Neighbours, k", "41"):
        go_to_lesson(me, lesson)
        me.type(f"Exact value: {slider}", value)
        assert list(me.query.values()) == [value]
    entries = "navigation.entries().map(({ url }) => url)"
    before = me.page.evaluate(entries)
    hurry = """async ([step, gap]) => {
      for (let i = 0; i < 4; i++) {
        await new Promise((arrive) => addEventListener("popstate", () => setTimeout(arrive, gap), history.go(step)));
      }
    }"""
    for step, said in (-1, "2 red"), (1, "k = 41"):
        me.page.evaluate(hurry, [step, gap])
        expect(me.headline).to_contain_text(said)
        assert me.settle().page.evaluate(entries) == before


def test_a_page_that_is_opened_again_is_sent_whole(visitor):
    """A reference to the browser's copy would disconnect Streamlit whenever hasty steps had made it drop that copy."""
    me, messages = visitor(), []
    me.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: messages.append(frame)))
    me.open("urns")
    go_to_lesson(me, "Curves")
    expect(me.slider("Degree")).to_be_visible()
    me.page.go_back()
    expect(me.page.locator(".bv h1")).to_contain_text("Which urn")
    kinds = {ForwardMsg.FromString(message).WhichOneof("type") for message in messages}
    assert "delta" in kinds
    assert "ref_hash" not in kinds


def test_a_mistyped_address_is_reported_and_leads_to_the_home_page(visitor):
    me = visitor()
    me.page.goto(f"{me.address}/urnz")
    expect(me.page.get_by_text("Page not found")).to_be_visible()
    me.page.keyboard.press("Escape")
    me.page.get_by_role("link", name="1. Urns").click()
    expect(me.headline).to_be_visible()
    me.page.go_back()
    expect(me.page.get_by_role("link", name="1. Urns")).to_be_visible()


def test_back_gets_past_an_address_that_takes_up_the_latest_file(visitor):
    me = visitor().open("curves")
    me.upload(b"heat,hardness,glaze\n" + b"1180,5210,matte\n1290,5700,gloss\n1220,5610,gloss\n1200,5300,matte\n")
    expect(me.page.locator(".xtitle").first).to_have_text("heat")
    go_to_lesson(me.settle(), "Boundaries")
    expect(me.headline).to_contain_text("Bayes error")
    me.page.get_by_role("combobox", name="Data", exact=True).select_option("file")
    me.page.wait_for_url("**file=*")
    me.settle().page.go_back()
    expect(me.headline).to_contain_text("Bayes error")
    me.settle().page.go_forward()
    expect(me.page.locator(".xtitle").first).to_have_text("heat")
