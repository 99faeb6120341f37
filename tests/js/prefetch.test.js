// Tests when the main slider's sweep (the frames at all its stops) is fetched in advance.
import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import { Prefetch } from "../../bayesviz/frontend/web/controls/prefetch.js";
import { changeAndAnswer, reply, sent, state, tick, visit } from "./fake-server.js";

let prefetch;
let inUse; // The pointer or the focus is on this slider.

const requestedSweeps = () => sent("sweep").map(({ details }) => [details.name, details.other_values]);
const latest = () => sent("sweep").at(-1);

beforeEach(async () => {
  inUse = undefined;
  const controls = { sliderInUse: () => inUse, lead: { contains: (slider) => slider === "k" } };
  prefetch = new Prefetch(state, controls, Promise.resolve());
  state.onChange = () => state.page && prefetch.schedule(state.page);
  await visit({});
  await tick(50);
});

afterEach(() => prefetch.cancel());

test("the main slider's sweep is fetched once for each choice of the other settings", async () => {
  await reply(latest());
  for (const n of ["9", null]) {
    await changeAndAnswer({ n });
    await tick(300);
    await reply(latest());
  }
  assert.deepEqual(requestedSweeps(), [
    ["k", {}],
    ["k", { n: "9" }],
  ]);
});

test("the sweep is fetched after a pause, though another slider keeps the focus", async () => {
  await reply(latest());
  inUse = "n";
  await changeAndAnswer({ n: "14" });
  await tick(2000);
  assert.equal(requestedSweeps().length, 1);
  await tick(500);
  assert.deepEqual([requestedSweeps().at(-1), latest().prefetch], [["k", { n: "14" }], true]);
});

test("the prefetch does not displace the sweep of the slider in use", async () => {
  await reply(latest());
  inUse = "n";
  await changeAndAnswer({ n: "14" });
  state.sweeps.request("n");
  await tick(5000);
  assert.deepEqual([requestedSweeps().at(-1), latest().signal.aborted], [["n", {}], false]);
});

for (const [outcome, result] of [
  ["comes", undefined],
  ["is skipped", {}],
]) {
  test(`the sweep is asked for again if the pointer crosses another slider, whose sweep ${outcome}`, async () => {
    state.sweeps.request("n");
    await reply(latest(), result);
    await tick(300);
    assert.deepEqual(
      requestedSweeps().map(([name]) => name),
      ["k", "n", "k"],
    );
  });
}

test("a busy server is not asked for the sweep again at once", async () => {
  await reply(latest(), {});
  await tick(9000);
  assert.equal(requestedSweeps().length, 1);
});
