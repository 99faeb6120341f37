// Tests Undo and Redo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answerPage, changeAndAnswer, state, visit } from "./fake-server.js";

test("a drag is undone as one change", async () => {
  await visit({});
  for (const stops of ["123", "45"]) {
    for (const k of stops) state.change({ k }, { moreToCome: true });
    state.endGesture();
  }
  state.history.undo();
  assert.deepEqual(state.values, { k: "3" });
  state.history.undo();
  assert.deepEqual([state.values, state.history.past], [{}, []]);
  state.history.redo();
  assert.deepEqual(state.values, { k: "3" });
  state.change({ n: "1" });
  assert.deepEqual(state.history.future, []);
});

test("an Undo step that changed nothing is skipped, and an amendment is undone with its change", async () => {
  await visit({});
  await changeAndAnswer({ k: "1" });
  state.amend({ n: "2" });
  await changeAndAnswer({ k: "1" });
  state.history.undo();
  assert.deepEqual(state.values, {});
});

test("the Back button can be undone, unless it leads to another slide", async () => {
  await visit({ k: "1" });
  await visit({ k: "2" });
  assert.deepEqual(state.values, { k: "2" });
  state.history.undo();
  await answerPage();
  assert.deepEqual(state.values, { k: "1" });
  await visit({ slide: "2" });
  assert.deepEqual([state.history.past, state.history.future], [[], []]);
});
