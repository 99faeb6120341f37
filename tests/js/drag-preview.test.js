// Tests how fitted curves bend while a data point is dragged.
import assert from "node:assert/strict";
import { test } from "node:test";
import { previewDrag } from "../../bayesviz/frontend/web/figure/drag-preview.js";

const marks = [
  { kind: "Line", follows_drag: true, x: [0, 0.25, 1], y: [0.5, 0.5, 0.5] },
  { kind: "Line", follows_drag: false, x: [0, 1], y: [0, 0] },
  { kind: "Dots", movable: true, x: [0, 0.5], y: [0, 0.5] },
  { kind: "Influence", point: [0.5, 0.5], x: [0, 0.5, 1], rises: [0, 1, -2] },
];

test("a frame that lags behind the pointer is bent by the remaining distance", () => {
  const path = [0.25, 0.5, 0.75].map((y) => ({ x: 0.5, y }));
  const [line, truth, dots] = previewDrag(marks, path);
  assert.deepEqual(line.y, [0.5, 0.625, 0]);
  assert.deepEqual(truth.y, [0, 0]);
  assert.deepEqual(dots.y, [0, 0.75]);
});

test("a new point that no frame has yet bends nothing", () => {
  assert.equal(previewDrag(marks, [{ x: 0.9, y: 0.1 }]), marks);
});
