// Tests the values that a draggable handle can take.
import assert from "node:assert/strict";
import { test } from "node:test";
import { snapToTrack, valueAfterDrag, valueAfterSteps } from "../../bayesviz/frontend/web/controls/tracks.js";

const probability = { value: 0.003, low: 0, high: 1, step: 0.001, scale: 1 };

test("a value is a round multiple of the step, also at the ends and at any scale", () => {
  const track = { value: 0, low: -3.1230786, high: 0.3, step: 0.1, scale: 1 };
  assert.deepEqual([snapToTrack(track, -9), snapToTrack(track, 0.26), snapToTrack(track, 9)], [-3.1, 0.3, 0.3]);
  assert.equal(snapToTrack({ ...track, step: 1e-25 }, 3.2e-25), 3e-25);
  assert.equal(snapToTrack({ ...track, high: 1e12 }, 1000000000.31), 1000000000.3);
});

test("a key moves a value only in its own direction", () => {
  assert.deepEqual([valueAfterSteps(probability, 0.003, 1), valueAfterSteps(probability, 0.003, -10)], [0.004, 0]);
  assert.equal(valueAfterSteps(probability, 0.00042, 0), 0.00042);
  assert.equal(valueAfterSteps({ ...probability, low: 0.01 }, 0.003, -1), 0.003);
});

test("a drag gives no more digits than a pixel can tell apart", () => {
  assert.equal(valueAfterDrag({ ...probability, value: 1e-9, step: 1e-9 }, 0.43712345, 400), 0.437);
});
