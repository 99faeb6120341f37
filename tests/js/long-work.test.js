// Tests how slow calls are polled and stopped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answerPage, calls, flush, lastRequest, reply, state, tick, visit } from "./fake-server.js";

const POLL_INTERVAL_MS = 400;

test("tasks are done in turn, and each is polled until it is done", async () => {
  await visit({});
  const first = state.channel.runTask("chunk", { start: 0 });
  state.channel.runTask("share", { link: "urns" });
  await flush();
  await reply(calls[0], { working: "Half way" });
  await tick(POLL_INTERVAL_MS - 1);
  assert.deepEqual([state.channel.progress, calls.length], ["Half way", 1]);
  await tick(1);
  await reply(calls[1], { received: 4 });
  assert.deepEqual(await first, { received: 4 });
  assert.deepEqual([state.channel.progress, calls.map(({ kind }) => kind)], ["", ["chunk", "chunk", "share"]]);
});

test("Stop gives up the task under way and those that wait", async () => {
  await visit({});
  const results = [state.channel.runTask("export", {}), state.channel.runTask("share", {})];
  await flush();
  state.cancelWork();
  for (const result of results) assert.equal((await result).stopped, true);
  assert.deepEqual([calls.length, calls[0].signal.aborted], [1, true]);
});

test("a slow page is polled, and Stop goes back to the last picture", async () => {
  await visit({ k: "1" });
  state.change({ k: "2" });
  await answerPage({ working: "Counting" });
  await tick(POLL_INTERVAL_MS);
  assert.deepEqual([state.channel.progress, calls.length, lastRequest().values], ["Counting", 2, { k: "2" }]);
  state.cancelWork();
  assert.deepEqual([state.channel.progress, lastRequest().values], ["", { k: "1" }]);
});

test("a slow first page is polled by its address", async () => {
  await visit({ k: "2" }, { working: "Counting" });
  await tick(POLL_INTERVAL_MS);
  assert.deepEqual([lastRequest().values, lastRequest().base], [{ k: "2" }, null]);
});
