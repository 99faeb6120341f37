// Tests when a slider's sweep (the frames at all its stops) is requested and used.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  answerPage,
  calls,
  changeAndAnswer,
  fetchSweep,
  flush,
  reply,
  requests,
  sent,
  state,
  sweepFor,
  tick,
  visit,
} from "./fake-server.js";

test("a sweep that fits serves a moving slider without a request", async () => {
  await visit({ n: "9", k: "1" });
  await fetchSweep("k");
  assert.deepEqual(calls[0].details, { lesson: "urns", name: "k", other_values: { n: "9" } });
  state.change({ k: null }, { moreToCome: true });
  assert.equal(state.frame().headline, "swept 3");
  state.change({ k: "4" }, { moreToCome: true });
  assert.deepEqual([state.frame().headline, requests()], ["swept 4", []]);
  state.change({ k: "6" }, { moreToCome: true });
  assert.deepEqual([state.frame(), requests().length], [null, 1]);
});

test("a sweep for other settings or another scope is not used", async () => {
  await visit({ n: "8" });
  await fetchSweep("k");
  await changeAndAnswer({ n: "9" });
  await fetchSweep("k", sweepFor("another file"));
  state.change({ k: "4" }, { moreToCome: true });
  assert.equal(state.frame(), null);
});

test("a sweep is asked for once, and only while it is lacking", async () => {
  await visit({});
  state.sweeps.request("k", { prefetch: true });
  state.sweeps.request("k");
  assert.equal(calls[0].prefetch, true);
  await reply(calls[0]);
  state.sweeps.request("k");
  assert.equal(calls.length, 1);
});

test("a prefetch that a busy server skips is asked for again at once only if the visitor has gone to its slider", async () => {
  await visit({});
  state.sweeps.request("k", { prefetch: true });
  await reply(calls[0], {});
  assert.equal(calls.length, 1);
  state.sweeps.request("k", { prefetch: true });
  state.sweeps.request("k");
  await reply(calls[1], {});
  await reply(calls[2], {});
  assert.deepEqual(
    calls.map(({ prefetch }) => prefetch),
    [true, true, false],
  );
});

test("a sweep that is skipped is asked for every ten seconds until it comes", async () => {
  await visit({});
  state.sweeps.request("k", { prefetch: true });
  for (const count of [1, 2]) {
    await reply(sent("sweep").at(-1), {});
    await tick(9900);
    assert.equal(sent("sweep").length, count);
    await tick(100);
  }
  await reply(sent("sweep")[2]);
  await tick(30_000);
  assert.deepEqual([sent("sweep").length, state.sweeps.has(state.page, "k")], [3, true]);
});

test("a sweep that is skipped is not asked for again once the visitor has left its slider", async () => {
  await visit({});
  state.sweeps.request("k", { prefetch: true });
  await reply(calls[0], {});
  await changeAndAnswer({ n: "9" });
  await tick(30_000);
  assert.equal(sent("sweep").length, 1);
});

test("a sweep that is wanted during a change is asked for after it", async () => {
  await visit({});
  state.change({ n: "9" });
  state.sweeps.request("k");
  assert.deepEqual(sent("sweep"), []);
  await answerPage();
  assert.deepEqual([sent("sweep")[0].details.other_values, sent("sweep")[0].prefetch], [{ n: "9" }, false]);
});

test("a sweep that is wanted during a task is asked for after it", async () => {
  await visit({});
  state.channel.runTask("export", {});
  state.sweeps.request("k");
  await flush();
  assert.deepEqual(sent("sweep"), []);
  await reply(calls[0]);
  await tick(1);
  assert.equal(sent("sweep").length, 1);
});

test("a moving control asks for no sweep but its own", async () => {
  await visit({});
  state.change({ paint: "0_1_1" }, { moreToCome: true });
  state.sweeps.request("k");
  await answerPage();
  assert.deepEqual(sent("sweep"), []);
  state.endGesture();
  await answerPage();
  await reply(sent("sweep")[0], {});
  state.change({ k: "2" }, { moreToCome: true });
  await answerPage();
  assert.equal(sent("sweep").length, 2);
});

test("a slider that was used earlier gets no sweep after other changes", async () => {
  await visit({});
  await fetchSweep("k");
  await changeAndAnswer({ n: "9" });
  state.replace({ n: "8" });
  await answerPage();
  assert.equal(sent("sweep").length, 1);
});
