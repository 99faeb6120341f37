// Tests how the link (the settings in the URL) follows changes, addresses and Python's replies.
import assert from "node:assert/strict";
import { describe, mock, test } from "node:test";
import { storedLecture } from "../../bayesviz/frontend/web/link/storage.js";
import {
  answer,
  calls,
  changeAndAnswer,
  flush,
  last,
  link,
  pageFor,
  STILL_AFTER_MS,
  tick,
  unanswered,
  visit,
} from "./fake-server.js";
import "./number-grammar.js";

describe("changes", () => {
  test("a request holds all the wanted values, and Python's form of them is adopted", async () => {
    await visit({ k: "1", n: "9" });
    assert.deepEqual(calls, []);
    link.change({ k: "02", n: null });
    assert.deepEqual(last(), { slug: "urns", values: { k: "02" }, base: { k: "1", n: "9" } });
    assert.deepEqual([link.settled, link.frame()], [false, null]);
    await answer({ page: pageFor({ k: "2" }) });
    assert.deepEqual([link.wanted, link.settled], [{ k: "2" }, true]);
  });

  test("edits of a grid add up until they are applied, also while its text is refused", async () => {
    const edit = (t, rows) => link.change({ t }, false, { t: { rows, columns: [0] } });
    await visit({ t: "h~a~a~a" });
    edit("h~a~a", [1, 2]);
    edit("h~a~a~long", [0, 1, null]);
    assert.deepEqual(last().grid_edits.t.rows, [1, 2, null]);
    await answer({ page: pageFor({ t: "h~a~a~a" }, { refused: ["t"], notices: ["Too long."] }) });
    await changeAndAnswer({ k: "1" });
    assert.equal(last().grid_edits, undefined);
    edit("h~a~b", [1, 2]);
    assert.deepEqual(last().grid_edits.t.rows, [2, null]);
    await answer();
    await changeAndAnswer({ k: "2" });
    assert.equal(last().grid_edits, undefined);
  });

  test("a moving slider has one request under way, and asks again at rest", async () => {
    await visit({});
    for (const k of ["1", "2", "3"]) link.change({ k }, true);
    assert.equal(calls.length, 1);
    await answer();
    assert.deepEqual([link.page.values, link.wanted, last().values], [{ k: "1" }, { k: "3" }, { k: "3" }]);
    await answer();
    assert.deepEqual([link.settled, calls.length], [false, 2]);
    await tick(STILL_AFTER_MS);
    assert.deepEqual([calls.length, last().values], [3, { k: "3" }]);
    await answer();
    assert.equal(link.settled, true);
  });

  test("a moving control whose value Python rewrites is not asked about over and over", async () => {
    await visit({});
    link.change({ k: "01" }, true);
    await answer({ page: pageFor({ k: "1" }) });
    assert.equal(calls.length, 1);
  });

  test("a reply that a later request has overtaken is skipped", async () => {
    await visit({});
    link.change({ k: "1" });
    calls[0].resolve({ page: pageFor({ k: "1" }) });
    link.change({ k: "2" });
    await flush();
    assert.deepEqual([link.page.values, link.wanted, link.settled], [{}, { k: "2" }, false]);
    assert.equal(calls[0].signal.aborted, true);
  });

  test("each queued callback builds on the reply to the one before", async () => {
    await visit({ draws: "r" });
    for (let i = 0; i < 3; i++) link.whenSettled(({ values }) => link.change({ draws: `${values.draws}r` }));
    for (let i = 0; i < 3; i++) await answer();
    assert.deepEqual(link.wanted, { draws: "rrrr" });
    assert.equal(link.settled, true);
  });

  test("a changed setting reveals the answer, and a problem keeps its number", async () => {
    await visit({ practice: "7", guess: "1/2" });
    link.changeAndReveal({ k: "2" });
    assert.deepEqual(link.wanted, { practice: "7", answered: "1", k: "2" });
  });

  test("the controls of a slide that is being left change nothing", async () => {
    await visit({ slide: "1" });
    link.openSlide({ slide: "2" });
    link.change({ k: "4" });
    assert.deepEqual([last().values, last().base], [{ slide: "2" }, null]);
  });

  test("refused text stays as a draft until it is corrected or undone", async () => {
    await visit({ k: "1" });
    for (const leave of [() => link.history.undo(), () => link.change({ k: "2" })]) {
      link.change({ k: "many" });
      await answer({ page: pageFor({ k: "1" }, { refused: ["k"] }) });
      assert.deepEqual([link.wanted, link.drafts], [{ k: "1" }, { k: "many" }]);
      leave();
      assert.deepEqual(link.drafts, {});
      await answer();
    }
  });
});

describe("the address", () => {
  test("the address that is open is not opened again, which would drop what is typed", async () => {
    await visit({ k: "1" });
    link.change({ k: "many" });
    await answer({ page: pageFor({ k: "1" }, { refused: ["k"] }) });
    link.followAddress({ k: "1" });
    assert.deepEqual([calls.length, link.drafts], [1, { k: "many" }]);
  });

  test("after Back, no call is made for the slide that was left, and the host is told the cause", async () => {
    const settled = [];
    link.onSettle = ({ values }, cause) => settled.push(`${values.slide} ${cause}`);
    await visit({ slide: "2" });
    link.openSlide({ slide: "3" });
    await answer();
    link.change({ k: "1" });
    link.followAddress({ slide: "2" });
    assert.deepEqual(
      unanswered("page").map(({ details }) => details.values),
      [{ slide: "2" }],
    );
    await answer();
    await changeAndAnswer({ k: "5" });
    link.amend({ n: "1" });
    await answer();
    assert.deepEqual(settled, ["2 url", "3 visitor", "2 url", "2 visitor", "2 follow-up"]);
  });

  test("a slide of one's own lecture is sent with its request", () => {
    const slide = { title: "First", note: "", speaker: "Smile.", link: "urns" };
    storedLecture.write({ title: "Mine", scenes: [{ ...slide, id: "a" }] });
    link.followAddress({ lecture: "own", slide: "1" });
    assert.deepEqual([last().slide, last().base], [{ ...slide, slide_count: 1, next_title: "" }, null]);
  });
});

describe("notices", () => {
  test("notices stay until the values change", async () => {
    await visit({ k: "1e9", n: "60" }, { page: pageFor({ n: "60" }, { notices: ["Too large."] }) });
    link.requestPage();
    await answer();
    assert.deepEqual(link.notices, ["Too large."]);
    await changeAndAnswer({ n: "70" });
    assert.deepEqual(link.notices, []);
  });

  test("a notice on what a drag has dropped outlasts the drag, and leaves with Undo", async () => {
    await visit({ plays: "12" });
    link.change({ chance: "0.6" }, true);
    await answer({ page: pageFor({ chance: "0.6" }, { notices: ["A new game."] }) });
    await tick(STILL_AFTER_MS);
    await answer({ page: pageFor({ chance: "0.6" }, { notices: ["A new game."] }) });
    link.change({ chance: "0.8" }, true);
    link.endGesture();
    await answer({ page: pageFor({ chance: "0.8" }) });
    assert.deepEqual(link.notices, ["A new game."]);
    link.history.undo();
    await answer();
    assert.deepEqual([link.wanted, link.notices], [{ plays: "12" }, []]);
  });

  test("a link's bad guess is taken out before its page shows", async () => {
    const values = { predict: "1", guess: "30" };
    await visit(values, { page: pageFor(values, { notices: ["Too large."], answer_key: { probability: true } }) });
    assert.equal(link.page, null);
    assert.deepEqual(last().values, { predict: "1" });
    await answer();
    assert.equal(link.notices[0], "Too large.");
    assert.match(link.notices[1], /^Your guess: “30” was not applied/);
    assert.deepEqual([link.settled, link.history.past], [true, []]);
  });
});

describe("problems", () => {
  test("a problem before the first page is shown, and the request is not repeated", async () => {
    await visit({ slide: "99" }, { problem: "No such slide." });
    await tick(60_000);
    assert.deepEqual([link.problem, calls], ["No such slide.", []]);
  });

  test("a problem falls back to the last page, and stays until a change succeeds", async () => {
    await visit({ slide: "1" });
    link.openSlide({ slide: "2" });
    const step = mock.fn();
    link.whenSettled(step);
    await answer({ problem: "No such slide." });
    assert.deepEqual([link.wanted, link.settled, step.mock.callCount()], [{ slide: "1" }, true, 1]);
    link.requestPage();
    await answer();
    assert.equal(link.problem, "No such slide.");
    await changeAndAnswer({ k: "2" });
    assert.equal(link.problem, "");
  });

  test("a problem with values that are no longer wanted is skipped", async () => {
    await visit({});
    link.change({ k: "1" }, true);
    link.change({ k: "2" }, true);
    await answer({ problem: "Not that." });
    assert.deepEqual([link.problem, link.wanted], ["", { k: "2" }]);
  });
});
