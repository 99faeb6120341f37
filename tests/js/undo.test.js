// Tests Undo and Redo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, changeAndAnswer, link, visit } from "./fake-server.js";

test("a drag is undone as one change", async () => {
  await visit({});
  for (const stops of ["123", "45"]) {
    for (const k of stops) link.change({ k }, true);
    link.endGesture();
  }
  link.history.undo();
  assert.deepEqual(link.wanted, { k: "3" });
  link.history.undo();
  assert.deepEqual([link.wanted, link.history.past], [{}, []]);
  link.history.redo();
  assert.deepEqual(link.wanted, { k: "3" });
  link.change({ n: "1" });
  assert.deepEqual(link.history.future, []);
});

test("an Undo step that changed nothing is skipped, and an amendment is undone with its change", async () => {
  await visit({});
  await changeAndAnswer({ k: "1" });
  link.amend({ n: "2" });
  await changeAndAnswer({ k: "1" });
  link.history.undo();
  assert.deepEqual(link.wanted, {});
});

test("the Back button can be undone, unless it leads to another slide", async () => {
  await visit({ k: "1" });
  await visit({ k: "2" });
  assert.deepEqual(link.wanted, { k: "2" });
  link.history.undo();
  await answer();
  assert.deepEqual(link.wanted, { k: "1" });
  await visit({ slide: "2" });
  assert.deepEqual([link.history.past, link.history.future], [[], []]);
});
