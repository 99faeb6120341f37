// Tests how a panel is converted to other axes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { extendedAxis, rescaled } from "../../bayesviz/frontend/web/figure/rescaling.js";

test("on an earlier axis, marks stand at the same values", () => {
  const box = { kind: "Boxes", x: [0.25], x2: [0.5], y: [0.5], y2: [0.75] };
  const handle = { kind: "Handle", x: [0.75], y: [0.5], across: { scale: 1 / 8 }, up: null };
  const panel = { x: { low: 0, high: 8 }, y: { low: 0, high: 1 }, marks: [box, handle] };
  assert.deepEqual(rescaled(panel, { x: { low: 2, high: 6 } }).marks, [
    { ...box, x: [0], x2: [0.5] },
    { ...handle, x: [1], across: { scale: 1 / 4 } },
  ]);
});

test("an automatic axis is extended to hold a pinned result, and a given one is not", () => {
  const axis = { low: -1, high: 2, automatic: true, ticks: null, end_labels: ["-1", "2"] };
  const pinned = { ...axis, low: 0, high: 20, end_labels: ["0", "20"] };
  assert.deepEqual(extendedAxis(axis, pinned), { ...axis, high: 20, end_labels: ["-1", "20"] });
  assert.equal(extendedAxis({ ...axis, automatic: false }, pinned).high, 2);
  assert.equal(extendedAxis({ ...axis, ticks: [[0.5, "half"]] }, pinned).high, 2);
});

test("an axis is not extended to a pinned result of quite other data", () => {
  const axis = { low: 101323, high: 101328, automatic: true, ticks: null, end_labels: ["101,323", "101,328"] };
  assert.equal(extendedAxis(axis, { ...axis, low: 24950, high: 25060 }), axis);
});
