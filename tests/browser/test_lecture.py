"""Tests making, editing and giving one's own lecture, also with hasty clicks."""

import io
import json
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import Server, Visitor
from tests.browser.test_own_data import FLOWERS
from tests.links import HOSTILE, stored_text

pytestmark = pytest.mark.slow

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


def test_slides_are_collected_once_each_and_show_their_lesson_and_picture(visitor):
    me = visitor().open("urns")
    me.add_slide("First")
    me.open("voting").page.get_by_text("Export, or add").click()
    me.page.get_by_label("Exact value: Posterior of h1").fill("0.7")
    me.page.get_by_role("button", name="Add to my lecture").dblclick()
    me.page.get_by_role("link", name="My lecture: 2").click()
    expect(me.page.get_by_role("heading", level=3)).to_have_text(["1. Urns", "2. Voting"])
    expect(me.page.locator(".slides canvas")).to_have_count(2)
    assert [scene["link"] for scene in saved(me)] == ["urns", "voting?weight=0.7"]


def test_save_holds_what_was_just_typed_with_its_line_break(me):
    me.page.get_by_label("Note of scene 2").click()
    me.page.keyboard.type("One\nTwo")
    assert saved(me)[1]["note"] == "One\nTwo"
    me.page.get_by_role("link", name="Show").nth(1).click()
    expect(me.page.locator(".description")).to_be_visible()
    assert me.page.locator(".description").inner_text() == "One\nTwo"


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


@pytest.mark.parametrize(
    ("choice", "outcome"),
    [("Add its scenes after mine", "which now has 4"), ("Replace my lecture with it", "Your lecture is now “Mine”")],
)
def test_an_opened_file_is_described_and_the_choice_is_confirmed(me, choice, outcome):
    open_file(me, written([("text", "Fourth")]))
    expect(me.page.get_by_role("dialog")).to_contain_text("The file holds “Mine” (scenes: 1).")
    expect(me.page.get_by_role("button", name=choice)).to_be_in_viewport(ratio=1)
    me.press(choice)
    expect(me.page.get_by_text(outcome)).to_be_in_viewport(ratio=1)
    me.press("Undo")
    expect(me.page.get_by_text(outcome)).to_have_count(0)


def titles(me):
    return [scene["title"] for scene in saved(me)]


def test_undo_brings_back_a_replaced_lecture_after_a_reload_and_a_lesson(me):
    open_file(me, written([("text", "Other")]))
    me.press("Replace my lecture with it")
    me.page.reload()
    me.open("urns").add_slide("Added")
    me.page.get_by_role("link", name="My lecture: 2").click()
    me.press("Undo")
    assert titles(me) == ["Other"]
    me.press("Undo")
    assert titles(me) == [title for _, title in SCENES]


def test_undo_leaves_the_work_of_another_tab_alone(me):
    tab = me.page.context.new_page()
    tab.goto(f"{me.address}/lecture")
    tab.get_by_label("Title of scene 2").fill("Elsewhere")
    expect(me.page.get_by_role("button", name="Undo")).to_be_disabled()
    me.page.reload()
    expect(me.page.get_by_label("Title of scene 2")).to_have_value("Elsewhere")
    expect(me.page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.parametrize("give", ["Give my lecture", "Give this lecture"])
def test_back_retraces_a_lecture_to_the_editor(me, give):
    place = me.page.locator(".bv .position")
    me.page.get_by_role("link", name=give).first.click()
    me.page.wait_for_selector(".bv[data-settled]")
    me.page.go_back()
    expect(me.page.get_by_label("Title of scene 1")).to_be_visible()
    me.page.get_by_role("link", name="Show").nth(1).click()
    expect(place).to_have_text("2 / 3")
    me.settle().press("Next")
    expect(place).to_have_text("3 / 3")
    me.settle().page.go_back()
    expect(place).to_have_text("2 / 3")
    me.page.wait_for_selector(".bv[data-sweeps~=weight]")  # The sweep must not add to the history either.
    me.page.go_back()
    expect(me.page.get_by_label("Title of scene 1")).to_be_visible()


def test_leave_offers_the_way_back_to_the_editor(me):
    back = me.page.get_by_role("link", name="Back to the editor")
    expect(me.open("lecture?lecture=own&slide=1").headline).to_be_visible()
    expect(back).to_be_hidden()
    me.press("Leave")
    back.click()
    expect(me.page.get_by_label("Title of scene 1")).to_be_visible()


@pytest.mark.parametrize("rest", ["", "&predict=1"])
def test_a_slide_takes_new_numbers_and_keeps_its_words(me, rest):
    open_file(me, written([("urns", "First"), (f"voting?weight=0.6{rest}", "Second")]))
    me.press("Replace my lecture with it")
    me.page.get_by_label("Note of scene 2").fill("Look")
    me.page.get_by_label("Speaker notes of scene 2").fill("Wait")
    before = saved(me)
    me.page.get_by_role("link", name="Change its numbers").nth(1).click()
    me.page.get_by_label("Exact value: Posterior of h1").fill("0.7")
    me.page.get_by_role("button", name="Update this scene").dblclick()
    expect(me.page.get_by_text("Scene 2 now opens with these settings.")).to_be_visible()
    me.page.get_by_role("link", name="Back to the editor").click()
    assert saved(me) == [before[0], before[1] | {"link": f"voting?weight=0.7{rest}"}]
    me.press("Undo")
    assert saved(me) == before


def test_an_update_spares_a_slide_that_another_tab_put_in_its_place(me):
    me.open("lecture?lecture=own&slide=1").press("Leave")
    me.settle()
    tab = Visitor(me.page.context.new_page(), me.address)
    tab.page.goto(f"{me.address}/lecture")
    tab.page.get_by_role("button", name="Remove").first.click()
    assert titles(tab) == ["Second", "Third"]
    me.press("Update this scene")
    expect(me.page.get_by_text("so it was not updated")).to_be_visible()
    assert [scene["link"] for scene in saved(tab)] == ["voting", "apples"]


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


def test_an_export_waits_for_the_file_of_every_slide(visitor):
    me = visitor().open("boundaries")
    me.upload(FLOWERS.encode())
    expect(me.page.locator(".xtitle")).to_have_text("длина")
    me.add_slide("Flowers")
    tab = Visitor(me.page.context.new_page(), me.address)
    tab.page.goto(f"{me.address}/lecture")
    tab.press("Export my lecture as one offline page")
    expect(tab.page.get_by_role("alert")).to_contain_text("Scene 1: It was made from a file")
    file = {"name": "again.csv", "mimeType": "text/csv", "buffer": FLOWERS.encode()}
    tab.page.get_by_label("Choose it again").set_input_files(file)
    expect(tab.page.get_by_text("Of the file “again.csv”, an export holds")).to_be_visible()
    assert "Of the file “again.csv”" in stored_text(tab.download("Export my lecture").path().read_text("utf-8"))


def test_a_value_typed_before_page_down_stays_in_its_slide(visitor):
    me = visitor().open("lecture?slide=11")
    me.page.get_by_label("Exact value: Smallest basket").fill("4")
    me.page.keyboard.press("PageDown")
    expect(me.page.locator(".bv h1")).to_have_text("A prior cures overfitting")
    assert me.query["smallest"] == "6"
    expect(me.page.get_by_label("Exact value: Smallest basket")).to_have_value("6")


OLD_NOTE = "2*3 * _x_ costs $a$ \\*\n- no list"


@pytest.mark.parametrize(("store", "rest"), [("localStorage", {"id": "a"}), ("sessionStorage", {})])
def test_a_lecture_that_a_browser_kept_in_version_one_reads_as_it_did(visitor, store, rest):
    me = visitor()
    me.page.goto(f"{me.address}/_stcore/health")
    old = json.dumps({"title": "Old", "scenes": [{"title": "A", "note": OLD_NOTE, "link": "urns?draws=rr", **rest}]})
    me.page.evaluate(f"old => {store}.setItem('bayesviz-lecture', old)", old)
    me.page.goto(f"{me.address}/lecture")
    me.page.get_by_label("Title of scene 1").fill("B")  # This stores the lecture again.
    assert me.open("lecture?lecture=own&slide=1").page.locator(".description").inner_text() == OLD_NOTE
    expect(me.page.locator(".bv h1")).to_have_text("B")
    me.press("Leave")
    assert me.query["draws"] == "rr"


def test_a_long_note_that_a_browser_kept_in_version_one_is_previewed_saved_and_opened_whole(visitor):
    note = "w_1*x_1 + " * 189 + "the end"
    me = visitor()
    me.page.goto(f"{me.address}/_stcore/health")
    old = json.dumps({"title": "Old", "scenes": [{"title": "A", "note": note, "link": "urns"}]})
    me.page.evaluate("old => localStorage.setItem('bayesviz-lecture', old)", old)
    me.page.goto(f"{me.address}/lecture")
    expect(me.page.locator(".note-preview .rendered-note").first).to_have_text(note)
    open_file(me, me.download("Save my lecture").path().read_bytes())
    me.press("Replace my lecture with it")
    assert me.open("lecture?lecture=own&slide=1").page.locator(".description").inner_text() == note


def test_a_title_that_is_cut_says_so(me):
    me.page.get_by_label("Title of scene 2").clear()
    me.page.keyboard.insert_text("long " * 30)
    expect(me.page.get_by_text("A title holds 120 characters")).to_be_visible()


def test_updating_a_slide_with_a_long_painting_keeps_its_link_as_short_as_it_was(visitor):
    paint = "~".join(f"{i % 2}_{i % 23 / 10 + 0.0001:.4f}_{i % 19 / 10 + 0.0001:.4f}" for i in range(480))
    me = visitor()
    me.page.goto(f"{me.address}/lecture")
    open_file(me, written([(f"boundaries?paint={paint}&predict=1", "PlaneSettings")]))
    me.page.get_by_role("link", name="Change its numbers").click()
    me.settle().type("Exact value: Neighbours, k", "3")
    me.press("Update this scene")
    expect(me.page.get_by_text("Scene 1 now opens with these settings")).to_be_visible()
    me.page.goto(f"{me.address}/lecture")
    assert f"paint={paint}&" in saved(me)[0]["link"]


def speaker_window(me):
    with me.page.expect_popup() as opening:
        me.press("Speaker notes")
    expect(opening.value.get_by_text("Drag this window")).to_be_visible()
    opening.value.get_by_role("button", name="Show my notes").click()
    return opening.value


def test_a_slide_of_text_is_written_given_shared_and_taken_offline(me, visitor, tmp_path):
    me.page.get_by_role("button", name="Insert text above").nth(1).dblclick()
    me.page.get_by_label("Title of scene 2").fill("Bayes")
    me.page.get_by_label("Speaker notes of scene 2").fill("Breathe.")
    me.page.get_by_label("Note of scene 2").fill(r"*So* $\frac{a}{b}$ and $\frak$")
    expect(me.page.get_by_role("group", name="How it will look")).to_contain_text(r"“$\frak$” is not LaTeX")
    me.page.reload()
    expect(me.page.locator(".note-preview mfrac")).to_be_visible()
    expect(me.page.get_by_role("heading", level=3)).to_have_text(["1. Urns", "2. Text", "3. Voting", "4. Apples"])
    me.download("Export with my speaker notes").save_as(tmp_path / "mine.html")
    me.page.get_by_role("link", name="Show").nth(1).click()
    link, student = me.share_link(), visitor()
    assert "Breathe" not in link
    student.page.goto(f"{me.address}/{link}")
    offline = visitor(tmp_path.as_uri(), offline=True).open("mine.html")
    offline.page.keyboard.press("PageDown")
    for each in me, student, offline:
        expect(each.page.locator(".bv h1")).to_have_text("Bayes")
        expect(each.page.locator(".description mfrac")).to_be_visible()
        expect(each.page.locator("body")).not_to_contain_text("Breathe")
    me.press("Close")
    for each in me, offline:
        notes = speaker_window(each)
        expect(notes.locator("main")).to_contain_text("Breathe.Next: Second")
        notes.keyboard.press("PageDown")
        expect(each.page.locator(".bv h1")).to_have_text("Second")
        expect(each.page.locator(".bv .figure canvas")).to_be_visible()


def test_the_speaker_window_turns_the_slides_and_outlasts_a_reload(visitor):
    me = visitor().open("lecture?slide=1")
    speaker_window(me).close()
    notes = speaker_window(me)
    expect(notes.locator("main")).to_contain_text("0–5 min.")
    notes.get_by_role("button", name="Reveal the answer").click()
    expect(me.headline).to_be_visible()
    me.reload().page.keyboard.press("PageDown")
    expect(notes.locator("main")).to_contain_text("5–10 min.")
    expect(me.page.locator("body")).not_to_contain_text("5–10 min.")


@pytest.mark.parametrize("screen", [(1366, 768), (390, 844)], ids=str)
def test_a_long_slide_of_text_fits_the_screen(visitor, screen):
    me = visitor(viewport=dict(zip(("width", "height"), screen, strict=True)))
    note = "-+A+line+with+$x^2$,+which+is+long+enough+to+wrap+on+a+phone%0A" * 13 + "-+The+end"
    me.page.goto(f"{me.address}/lecture?present=1&title=Long&note={note}")
    expect(me.page.get_by_text("The end")).to_be_in_viewport(ratio=1)
    me.press("Leave")
    expect(me.page.get_by_role("button", name="Present")).to_be_visible()


def test_a_slide_is_added_while_it_waits_for_a_guess_and_its_words_outlast_a_reload(visitor):
    me = visitor().open("apples?predict=1")
    me.press("Present")
    me.page.get_by_role("checkbox", name="Red apples").check()
    me.press("Start presenting")
    me.settle().press("Leave")
    me.page.get_by_text("Export, or add").click()
    me.page.get_by_label("Note, shown under").fill("Guess *first*")
    me.page.get_by_label("Speaker notes").fill("Wait.")
    me.reload().add_slide("Apples")
    me.page.get_by_role("link", name="My lecture: 1").click()
    assert saved(me) == [
        {"title": "Apples", "note": "Guess *first*", "speaker": "Wait.", "link": "apples?show=red&predict=1"}
    ]


def test_a_shared_slide_keeps_its_words_until_present_is_left(visitor):
    student = visitor().open(visitor().open("lecture?slide=12").share_link())
    student.slider("Smallest basket").press("ArrowLeft")
    assert student.query["smallest"] == "5"
    expect(student.reload().page.locator(".bv h1")).to_have_text("A prior cures overfitting")
    expect(student.page.locator(".description")).to_have_text("Baskets hold at least six.")
    student.page.keyboard.press("Escape")
    assert student.query == {"smallest": "5"}


@pytest.mark.parametrize("phone", [False, True])
def test_share_saves_one_panel(visitor, phone):
    me = visitor(phone=phone).open("urns?draws=rr")
    me.press("Share")
    whole = ElementTree.parse(me.download("as SVG").path()).getroot()
    me.page.get_by_label("Picture to save").select_option(label="Panel 3: Posterior after each draw")
    file = me.download("as SVG")
    panel = ElementTree.parse(file.path()).getroot()
    assert file.suggested_filename == "urns-panel-3.svg"
    assert {"Posterior after each draw", "draws"} <= set(panel.itertext())
    assert "Drawn" in set(whole.itertext()) - set(panel.itertext())
    assert float(panel.get("height")) < 0.6 * float(whole.get("height"))
    colours = Image.open(io.BytesIO(me.download("as PNG").path().read_bytes())).convert("RGB").getcolors(2**24)
    assert (250, 128, 114) in {colour for _, colour in colours}  # salmon, the line of urn 2
