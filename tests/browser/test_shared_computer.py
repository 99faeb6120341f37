"""What the next person at the same computer can find of a visitor's files and lecture."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Visitor

SALARIES = "age,salary,team\n" + "".join(
    f"{25 + 7 * i % 23},{48_300 + 700 * (i % 9)},{'AB'[i % 2]}\n" for i in range(30)
)

# Every name, text and byte that the app's origin has stored, as one text.
DUMP = """async () => {
  const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await outcome(indexedDB.open("bayesviz"));
  const records = await outcome(database.transaction("files").objectStore("files").getAll());
  const readable = (_, value) => (value instanceof ArrayBuffer ? new TextDecoder("latin1").decode(value) : value);
  return { files: records.length, text: JSON.stringify([records, localStorage, sessionStorage], readable) };
}"""

UNENCRYPTED_RECORD = """text => new Promise((resolve) => {
  const opening = indexedDB.open("bayesviz");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  opening.onsuccess = () => {
    const table = opening.result.transaction("files", "readwrite").objectStore("files");
    table.put({ bytes: new TextEncoder().encode(text).buffer, name: "old.csv", seen: Date.now() }, "old");
    table.transaction.oncomplete = () => resolve();
  };
})"""


def with_salaries(me):
    me.open("boundaries").upload(SALARIES.encode())
    expect(me.page.locator(".ytitle")).to_have_text("salary")
    return me.settle()


def another_tab(me):
    return Visitor(me.page.context.new_page(), me.address)


def test_a_file_outlasts_a_reload_but_cannot_be_read_once_its_tab_is_closed(visitor):
    next_person = visitor()
    me = with_salaries(another_tab(next_person))
    expect(me.reload().page.locator(".ytitle")).to_have_text("salary")
    me.page.close()
    found = next_person.open("urns").page.evaluate(DUMP)
    assert found["files"] == 1
    assert not [word for word in ("48300", "salary", "data.csv", "secret") if word in found["text"]]


@pytest.mark.slow
def test_a_closed_tab_that_is_reopened_later_does_not_get_its_file_back(visitor):
    me = with_salaries(visitor())
    link = me.page.url
    me.page.goto(f"{me.address}/_stcore/health")  # like closing, this ends the page and leaves the tab's store
    me.page.evaluate("sessionStorage['bayesviz-left-at'] -= 3 * 60 * 1000")
    me.page.goto(link)
    expect(me.settle().headline).to_contain_text("made from a file")
    assert "secret" not in me.page.evaluate(DUMP)["text"]


@pytest.mark.slow
def test_a_file_that_was_stored_unencrypted_is_deleted(visitor):
    me = visitor()
    me.page.goto(f"{me.address}/_stcore/health")
    me.page.evaluate(UNENCRYPTED_RECORD, SALARIES)
    assert me.open("urns").page.evaluate(DUMP)["files"] == 0


@pytest.mark.slow
def test_where_the_browser_offers_no_encryption_a_small_file_stays_in_its_tab_alone(visitor):
    me = visitor()
    me.page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    expect(with_salaries(me).reload().page.locator(".ytitle")).to_have_text("salary")
    assert me.page.evaluate(DUMP)["files"] == 0
    me.upload(b"left,right,class\n" + b"".join(b"%d.00000000001,%d,a%d\n" % (i, i % 7, i % 2) for i in range(50_000)))
    expect(me.page.get_by_text("This browser will not keep your file")).to_be_visible(timeout=60_000)


@pytest.mark.slow
def test_one_button_forgets_files_and_the_lecture_in_every_tab(visitor):
    me = with_salaries(visitor())
    me.add_slide("Our pay")
    editor = another_tab(me)
    editor.page.goto(f"{me.address}/lecture")
    editor.page.get_by_label("Speaker notes of scene 1").fill("Confidential")
    me.press("Forget my files and lecture")
    me.press("Close")
    assert "Confidential" in me.page.evaluate(DUMP)["text"]
    me.press("Forget my files and lecture")
    me.press("Forget them now")
    expect(me.headline).to_contain_text("made from a file")
    expect(editor.page.get_by_role("button", name="Undo")).to_be_disabled()
    expect(editor.page.get_by_label("Title of scene 1")).to_have_count(0)
    for tab in me, editor:
        found = tab.page.evaluate(DUMP)
        assert found["files"] == 0
        assert not [word for word in ("Our pay", "Confidential", "data.csv", "secret") if word in found["text"]]
