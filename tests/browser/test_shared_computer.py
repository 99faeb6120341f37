"""Tests what the next person at the same computer can find of a visitor's files and lecture."""

import pytest
from playwright.sync_api import expect

SALARIES = "age,salary,team\n" + "".join(
    f"{25 + 7 * i % 23},{48_300 + 700 * (i % 9)},{'AB'[i % 2]}\n" for i in range(30)
)

# Returns the number of stored files, and everything that the app has stored in the browser as one string.
DUMP_STORAGE = """async () => {
  const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await outcome(indexedDB.open("bayesviz"));
  const records = await outcome(database.transaction("files").objectStore("files").getAll());
  const readable = (_, value) => (value instanceof ArrayBuffer ? new TextDecoder("latin1").decode(value) : value);
  return { files: records.length, text: JSON.stringify([records, localStorage, sessionStorage], readable) };
}"""

STORE_UNENCRYPTED = """text => new Promise((resolve) => {
  const opening = indexedDB.open("bayesviz");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  opening.onsuccess = () => {
    const table = opening.result.transaction("files", "readwrite").objectStore("files");
    table.put({ bytes: new TextEncoder().encode(text).buffer, name: "old.csv", seen: Date.now() }, "old");
    table.transaction.oncomplete = () => resolve();
  };
})"""


def upload_salaries(visitor):
    visitor.open("boundaries").upload(SALARIES.encode())
    expect(visitor.page.locator(".ytitle")).to_have_text("salary")
    return visitor.wait_until_idle()


def test_a_file_survives_a_reload_but_cannot_be_read_once_its_tab_is_closed(new_visitor):
    next_person = new_visitor()
    visitor = upload_salaries(next_person.new_tab())
    expect(visitor.reload().page.locator(".ytitle")).to_have_text("salary")
    visitor.page.close()
    storage = next_person.open("urns").page.evaluate(DUMP_STORAGE)
    assert storage["files"] == 1
    assert not [word for word in ("48300", "salary", "data.csv", "secret") if word in storage["text"]]


@pytest.mark.slow
def test_a_closed_tab_that_is_reopened_later_does_not_get_its_file_back(new_visitor):
    visitor = upload_salaries(new_visitor())
    link = visitor.page.url
    visitor.goto("_stcore/health")  # Like closing the tab, this ends the page but keeps sessionStorage.
    visitor.page.evaluate("sessionStorage['bayesviz-left-at'] -= 3 * 60 * 1000")
    visitor.page.goto(link)
    expect(visitor.wait_until_idle().headline).to_contain_text("made from a file")
    assert "secret" not in visitor.page.evaluate(DUMP_STORAGE)["text"]


@pytest.mark.slow
def test_a_file_that_was_stored_unencrypted_is_deleted(new_visitor):
    visitor = new_visitor().goto("_stcore/health")
    visitor.page.evaluate(STORE_UNENCRYPTED, SALARIES)
    assert visitor.open("urns").page.evaluate(DUMP_STORAGE)["files"] == 0


@pytest.mark.slow
def test_without_encryption_a_small_file_is_kept_only_in_its_tab(new_visitor):
    visitor = new_visitor()
    visitor.page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    expect(upload_salaries(visitor).reload().page.locator(".ytitle")).to_have_text("salary")
    assert visitor.page.evaluate(DUMP_STORAGE)["files"] == 0
    visitor.upload(
        b"left,right,class\n" + b"".join(b"%d.00000000001,%d,a%d\n" % (i, i % 7, i % 2) for i in range(50_000))
    )
    expect(visitor.page.get_by_text("This browser will not keep your file")).to_be_visible(timeout=60_000)


@pytest.mark.slow
def test_one_button_forgets_files_and_the_lecture_in_every_tab(new_visitor):
    visitor = upload_salaries(new_visitor())
    visitor.add_slide("Our pay")
    editor = visitor.new_tab()
    editor.goto("lecture")
    editor.page.get_by_label("Speaker notes of scene 1").fill("Confidential")
    visitor.click("Forget my files and lecture")
    visitor.click("Close")
    assert "Confidential" in visitor.page.evaluate(DUMP_STORAGE)["text"]
    visitor.click("Forget my files and lecture")
    visitor.click("Forget them now")
    expect(visitor.headline).to_contain_text("made from a file")
    expect(editor.page.get_by_role("button", name="Undo")).to_be_disabled()
    expect(editor.page.get_by_label("Title of scene 1")).to_have_count(0)
    for tab in visitor, editor:
        storage = tab.page.evaluate(DUMP_STORAGE)
        assert storage["files"] == 0
        assert not [word for word in ("Our pay", "Confidential", "data.csv", "secret") if word in storage["text"]]
