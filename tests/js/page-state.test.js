// Tests how the page state follows changes, addresses and Python's replies.
import assert from "node:assert/strict";
import { describe, mock, test } from "node:test";
import { storedLecture } from "../../bayesviz/frontend/web/storage/stored-values.js";
import {
  answerPage,
  calls,
  changeAndAnswer,
  flush,
  lastRequest,
  pageFor,
  STILL_AFTER_MS,
  state,
  tick,
  unanswered,
  visit,
} from "./fake-server.js";
import "./number-grammar.js";

describe("changes", () => {
  test("a request holds all the wanted values, and Python's form of them is adopted", async () => {
    await visit({ k: "1", n: "9" });
    assert.deepEqual(calls, []);
    state.change({ k: "02", n: null });
    assert.deepEqual(lastRequest(), { slug: "urns", values: { k: "02" }, base: { k: "1", n: "9" } });
    assert.deepEqual([state.isUpToDate, state.frame()], [false, null]);
    await answerPage({ page: pageFor({ k: "2" }) });
    assert.deepEqual([state.values, state.isUpToDate], [{ k: "2" }, true]);
  });

  test("edits of a grid add up until they are applied, also while its text is refused", async () => {
    const edit = (t, rows) => state.change({ t }, { gridEdits: { t: { rows, columns: [0] } } });
    await visit({ t: "h~a~a~a" });
    edit("h~a~a", [1, 2]);
    edit("h~a~a~long", [0, 1, null]);
    assert.deepEqual(lastRequest().grid_edits.t.rows, [1, 2, null]);
    await answerPage({ page: pageFor({ t: "h~a~a~a" }, { refused: ["t"], notices: ["Too long."] }) });
    await changeAndAnswer({ k: "1" });
    assert.equal(lastRequest().grid_edits, undefined);
    edit("h~a~b", [1, 2]);
    assert.deepEqual(lastRequest().grid_edits.t.rows, [2, null]);
    await answerPage();
    await changeAndAnswer({ k: "2" });
    assert.equal(lastRequest().grid_edits, undefined);
  });

  test("a moving slider has one request under way, and asks again at rest", async () => {
    await visit({});
    for (const k of ["1", "2", "3"]) state.change({ k }, { moreToCome: true });
    assert.equal(calls.length, 1);
    await answerPage();
    assert.deepEqual([state.page.values, state.values, lastRequest().values], [{ k: "1" }, { k: "3" }, { k: "3" }]);
    await answerPage();
    assert.deepEqual([state.isUpToDate, calls.length], [false, 2]);
    await tick(STILL_AFTER_MS);
    assert.deepEqual([calls.length, lastRequest().values], [3, { k: "3" }]);
    await answerPage();
    assert.equal(state.isUpToDate, true);
  });

  test("a moving control whose value Python rewrites is not asked about over and over", async () => {
    await visit({});
    state.change({ k: "01" }, { moreToCome: true });
    await answerPage({ page: pageFor({ k: "1" }) });
    assert.equal(calls.length, 1);
  });

  test("a reply that a later request has overtaken is skipped", async () => {
    await visit({});
    state.change({ k: "1" });
    calls[0].resolve({ page: pageFor({ k: "1" }) });
    state.change({ k: "2" });
    await flush();
    assert.deepEqual([state.page.values, state.values, state.isUpToDate], [{}, { k: "2" }, false]);
    assert.equal(calls[0].signal.aborted, true);
  });

  test("each queued callback builds on the reply to the one before", async () => {
    await visit({ draws: "r" });
    for (let i = 0; i < 3; i++) state.whenUpToDate(({ values }) => state.change({ draws: `${values.draws}r` }));
    for (let i = 0; i < 3; i++) await answerPage();
    assert.deepEqual(state.values, { draws: "rrrr" });
    assert.equal(state.isUpToDate, true);
  });

  test("a changed setting reveals the answer, and a problem keeps its number", async () => {
    await visit({ practice: "7", guess: "1/2" });
    state.changeAndRevealAnswer({ k: "2" });
    assert.deepEqual(state.values, { practice: "7", answered: "1", k: "2" });
  });

  test("the controls of a slide that is being left change nothing", async () => {
    await visit({ slide: "1" });
    state.slides.open({ slide: "2" });
    state.change({ k: "4" });
    assert.deepEqual([lastRequest().values, lastRequest().base], [{ slide: "2" }, null]);
  });

  test("refused text stays on screen until it is corrected or undone", async () => {
    await visit({ k: "1" });
    for (const leave of [() => state.history.undo(), () => state.change({ k: "2" })]) {
      state.change({ k: "many" });
      await answerPage({ page: pageFor({ k: "1" }, { refused: ["k"] }) });
      assert.deepEqual([state.values, state.rejectedInput], [{ k: "1" }, { k: "many" }]);
      leave();
      assert.deepEqual(state.rejectedInput, {});
      await answerPage();
    }
  });
});

describe("the address", () => {
  test("the address that is open is not opened again, which would drop what is typed", async () => {
    await visit({ k: "1" });
    state.change({ k: "many" });
    await answerPage({ page: pageFor({ k: "1" }, { refused: ["k"] }) });
    state.followAddress({ k: "1" });
    assert.deepEqual([calls.length, state.rejectedInput], [1, { k: "many" }]);
  });

  test("after Back, no call is made for the slide that was left, and the host is told the cause", async () => {
    const settled = [];
    state.onConfirmed = ({ values }, cause) => settled.push(`${values.slide} ${cause}`);
    await visit({ slide: "2" });
    state.slides.open({ slide: "3" });
    await answerPage();
    state.change({ k: "1" });
    state.followAddress({ slide: "2" });
    assert.deepEqual(
      unanswered("page").map(({ details }) => details.values),
      [{ slide: "2" }],
    );
    await answerPage();
    await changeAndAnswer({ k: "5" });
    state.amend({ n: "1" });
    await answerPage();
    assert.deepEqual(settled, ["2 url", "3 visitor", "2 url", "2 visitor", "2 follow-up"]);
  });

  test("a slide of one's own lecture is sent with its request", () => {
    const slide = { title: "First", note: "", speaker: "Smile.", link: "urns" };
    storedLecture.write({ title: "Mine", scenes: [{ ...slide, id: "a" }] });
    state.followAddress({ lecture: "own", slide: "1" });
    assert.deepEqual([lastRequest().slide, lastRequest().base], [{ ...slide, slide_count: 1, next_title: "" }, null]);
  });
});

describe("notices", () => {
  test("notices stay until the values change", async () => {
    await visit({ k: "1e9", n: "60" }, { page: pageFor({ n: "60" }, { notices: ["Too large."] }) });
    state.loader.load();
    await answerPage();
    assert.deepEqual(state.notices.messages, ["Too large."]);
    await changeAndAnswer({ n: "70" });
    assert.deepEqual(state.notices.messages, []);
  });

  test("a notice on what a drag has dropped outlasts the drag, and leaves with Undo", async () => {
    await visit({ plays: "12" });
    state.change({ probability: "0.6" }, { moreToCome: true });
    await answerPage({ page: pageFor({ probability: "0.6" }, { notices: ["A new game."] }) });
    await tick(STILL_AFTER_MS);
    await answerPage({ page: pageFor({ probability: "0.6" }, { notices: ["A new game."] }) });
    state.change({ probability: "0.8" }, { moreToCome: true });
    state.endGesture();
    await answerPage({ page: pageFor({ probability: "0.8" }) });
    assert.deepEqual(state.notices.messages, ["A new game."]);
    state.history.undo();
    await answerPage();
    assert.deepEqual([state.values, state.notices.messages], [{ plays: "12" }, []]);
  });

  test("a URL's invalid guess is taken out before its page shows", async () => {
    const values = { predict: "1", guess: "30" };
    await visit(values, { page: pageFor(values, { notices: ["Too large."], answer_key: { probability: true } }) });
    assert.equal(state.page, null);
    assert.deepEqual(lastRequest().values, { predict: "1" });
    await answerPage();
    assert.equal(state.notices.messages[0], "Too large.");
    assert.match(state.notices.messages[1], /^Your guess: “30” was not applied/);
    assert.deepEqual([state.isUpToDate, state.history.past], [true, []]);
  });
});

describe("problems", () => {
  test("a problem before the first page is shown, and the request is not repeated", async () => {
    await visit({ slide: "99" }, { problem: "No such slide." });
    await tick(60_000);
    assert.deepEqual([state.loader.problem, calls], ["No such slide.", []]);
  });

  test("a problem falls back to the last page, and stays until a change succeeds", async () => {
    await visit({ slide: "1" });
    state.slides.open({ slide: "2" });
    const step = mock.fn();
    state.whenUpToDate(step);
    await answerPage({ problem: "No such slide." });
    assert.deepEqual([state.values, state.isUpToDate, step.mock.callCount()], [{ slide: "1" }, true, 1]);
    state.loader.load();
    await answerPage();
    assert.equal(state.loader.problem, "No such slide.");
    await changeAndAnswer({ k: "2" });
    assert.equal(state.loader.problem, "");
  });

  test("a problem with values that are no longer wanted is skipped", async () => {
    await visit({});
    state.change({ k: "1" }, { moreToCome: true });
    state.change({ k: "2" }, { moreToCome: true });
    await answerPage({ problem: "Not that." });
    assert.deepEqual([state.loader.problem, state.values], ["", { k: "2" }]);
  });
});
