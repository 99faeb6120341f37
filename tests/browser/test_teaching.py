import io
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from bayesviz.course import COURSE
from bayesviz.engine.lecture import built_in_lecture
from tests.browser.harness import Server
from tests.links import HOSTILE

pytestmark = pytest.mark.slow


def download(me, label, folder):
    saved = me.download(label)
    saved.save_as(file := folder / saved.suggested_filename)
    return file


def give_by_keyboard(me, lecture):
    """Every scene: guess if asked, move the lead slider, and turn the page. Returns the headlines seen."""
    keys, seen = me.page.keyboard, []
    for number, slide in enumerate(lecture.slides, 1):
        expect(me.page.locator(".bv h1")).to_have_text(slide["title"])
        if lecture.links({})[number].presentation.hides_answer:
            expect(me.headline).to_be_hidden()
            keys.type("1/2")
            keys.press("Enter")
            expect(me.note).to_contain_text("You said 1/2")
        me.settle()
        before, picture = me.headline.inner_text(), me.picture()
        keys.press("ArrowLeft" if "degree=12" in slide["link"] else "ArrowRight")
        me.settle()
        assert me.picture() != picture, slide["title"]
        seen += [before, me.headline.inner_text()]
        keys.press("PageDown")
    keys.press("PageUp")
    expect(me.page.locator(".bv h1")).to_have_text(lecture.slides[-2]["title"])
    return seen


@pytest.mark.parametrize("name", COURSE.lectures)
def test_a_built_in_lecture_by_keyboard_and_again_from_its_file(visitor, tmp_path, name):
    lecture = built_in_lecture(COURSE, name)
    with Server() as hall:
        me = visitor(hall.address)
        me.page.goto(f"{hall.address}/lecture")
        offer = me.page.get_by_role("region", name=lecture.title)
        with me.page.expect_download(timeout=120_000) as started:
            offer.get_by_role("button", name="Export this lecture").click()
        started.value.save_as(file := tmp_path / "lecture.html")
        offer.get_by_role("link", name="Give this lecture").press("Enter")
        live = give_by_keyboard(me, lecture)
    offline = visitor(tmp_path.as_uri(), offline=True).open(file.name)
    assert give_by_keyboard(offline, lecture) == live


def test_present_shows_only_the_chosen_controls_and_is_in_the_link(visitor):
    me = visitor().open("apples")
    me.press("Present")
    me.page.get_by_role("checkbox", name="Red apples").check()
    me.press("Start presenting")
    assert me.query == {"present": "1", "show": "red"}
    expect(me.page.get_by_role("slider")).to_have_count(2)
    expect(me.page.get_by_test_id("stMain").get_by_role("link")).to_have_count(0)
    me.page.keyboard.press("Escape")
    assert "present" not in me.query


def test_practice_recognises_a_slip(visitor):
    me = visitor().open("urns?predict=1")
    expect(me.page.get_by_text("The working")).to_have_count(0)
    me.type("What is the probability that it is urn 3?", "about half")
    expect(me.page.get_by_role("alert")).to_contain_text("must be a number")
    me.type("What is the probability that it is urn 3?", "5/6")
    expect(me.note).to_contain_text("You said 5/6. The answer is 1/2 = 0.5. That is the likelihood")
    expect(me.page.get_by_text("The working")).to_be_visible()
    me.press("Practise")
    assert me.query["practice"] == "1"
    me.press("Next problem")
    assert me.query["practice"] == "2"


def test_a_double_click_poses_one_problem_and_the_lesson_comes_back_as_it_was(visitor):
    me = visitor().open("urns?draws=rr")
    me.page.get_by_role("button", name="Practise").dblclick()
    assert me.query["practice"] == "1"
    me.page.get_by_role("button", name="Next problem").dblclick()
    assert me.query["practice"] == "2"
    me.reload().press("Back to the lesson")
    assert me.query == {"draws": "rr"}


def test_the_late_half_of_a_double_click_presses_no_other_tool(visitor):
    me = visitor().open("urns")
    me.page.get_by_role("button", name="Practise").click()
    assert me.query["practice"] == "1"
    me.page.mouse.down(click_count=2)
    me.page.mouse.up(click_count=2)
    assert me.query["practice"] == "1"


def test_a_shared_problem_leads_back_to_the_worked_example(visitor):
    me = visitor().open("sampling?exercise=acceptance&practice=11")
    me.press("Back to the lesson")
    assert me.query == {}


def test_a_pinned_result_stays_and_travels(visitor):
    me = visitor().open("boundaries")
    me.press("Pin")
    me.settle().type("Exact value: Neighbours, k", "1")
    expect(me.page.locator(".pinned")).to_contain_text("k = 12")
    assert me.query == {"k": "1", "pin": "?"}
    assert me.picture() == visitor().open("boundaries?k=1&pin=%3F").picture()


def test_share_copies_the_link_and_saves_the_figure(visitor, tmp_path):
    me = visitor(permissions=["clipboard-read"]).open(f"base-rates?a={HOSTILE[0]}")
    me.press("Share")
    expect(me.page.get_by_alt_text("QR code")).to_be_visible()
    expect(me.page.get_by_role("dialog")).to_contain_text("phones cannot reach")
    me.press("Copy link")
    assert unquote(me.page.evaluate("navigator.clipboard.readText()")) == unquote(me.page.url)
    texts = list(ElementTree.parse(download(me, "as SVG", tmp_path)).getroot().itertext())
    assert {HOSTILE[0], "base rate"} <= set(texts)
    assert (250, 128, 114) in {
        colour for _, colour in Image.open(download(me, "as PNG", tmp_path)).convert("RGB").getcolors(2**24)
    }


@pytest.mark.parametrize("screen", [(390, 844), (1366, 768), (1920, 1080), (3840, 2160)], ids=str)
def test_the_qr_code_scans_from_the_screen(visitor, screen):
    me = visitor(viewport=dict(zip(("width", "height"), screen, strict=True))).open(f"urns?draws={'rb' * 60}")
    link = me.share_link()
    codes = zxingcpp.read_barcodes(Image.open(io.BytesIO(me.page.screenshot())))
    assert [code.text for code in codes] == [f"{me.address}/{link}"]
    assert me.page.get_by_role("dialog").evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")


def test_a_saved_picture_has_room_for_its_titles(visitor, tmp_path):
    me = visitor().open("text")
    me.press("Share")
    image = np.array(Image.open(download(me, "as PNG", tmp_path)).convert("L"))
    assert (image[:50, -2:] == 255).all()
    me.page.goto(download(me, "as SVG", tmp_path).as_uri())
    titles = me.page.locator("text[font-weight='600']").filter(has_text=re.compile("^(Multinomial|Bernoulli|If the)"))
    boxes = [title.bounding_box() for title in titles.all()]
    starts = [*(box["x"] for box in boxes[1:]), image.shape[1] / 2]
    assert [box["x"] + box["width"] <= start for box, start in zip(boxes, starts, strict=True)] == [True] * 3


def test_a_shared_problem_keeps_its_number_when_a_slider_moves(visitor):
    me = visitor().open("urns?practice=7")
    me.press("Hint")
    me.press("Show the solution")
    me.settle().slider("Prior of urn").press("ArrowRight")
    assert me.query["practice"] == "7"
    expect(me.reload().headline).to_be_visible()
    expect(me.page.get_by_text("Problem 7")).to_be_visible()
    me.press("Next problem")
    assert me.query["practice"] == "8"
    expect(me.headline).to_be_hidden()


def test_a_word_problem_is_marked_and_leads_back_to_the_lesson(visitor):
    me = visitor().open("sampling?exercise=acceptance&practice=11")
    question = "The chain is at 5 and proposes 6. What is the probability that it accepts?"
    me.type(question, "1/8")
    expect(me.page.get_by_text("the ratio of the likelihoods, without the priors")).to_be_visible()
    me.type(question, "0.05")
    expect(me.note).to_contain_text("Right")
    expect(me.reload().page.get_by_text("The working")).to_be_visible()
    me.press("Next problem")
    assert me.query == {"exercise": "staying", "practice": "12"}
    me.press("Reset")
    assert me.query == {}
