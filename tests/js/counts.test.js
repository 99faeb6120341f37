// Tests where the counts of coinciding points are placed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { placeCounts } from "../../bayesviz/frontend/web/figure/text-layout.js";

const VIEWPORT = { left: 0, top: 0, width: 400, height: 300 };
const labels = (points, dots = []) =>
  placeCounts(points, [...points, ...dots], VIEWPORT, 10, (text) => 5 * text.length);
const labelTexts = (points, dots) => labels(points, dots).map(({ text }) => text);
const mixedPoint = (x, y) => ({ x, y, total: "×3", byClass: "●2 ▲1" });

test("classes are counted separately, unless that would cover another dot", () => {
  assert.deepEqual(labelTexts([mixedPoint(100, 100)], [{ x: 140, y: 92 }]), ["●2 ▲1"]);
  assert.deepEqual(labelTexts([mixedPoint(100, 100)], [{ x: 120, y: 92 }]), ["×3"]);
});

test("of two counts that would overlap, the first is written", () => {
  const points = [9, 2].map((n) => ({ x: 100 + n / 2, y: 100, total: `×${n}`, byClass: "" }));
  assert.deepEqual(labelTexts(points), ["×9"]);
});

test("a count in a corner stays inside the window", () => {
  const [{ x, y, width }] = labels([mixedPoint(400, 0)]);
  assert.deepEqual([x + width, y], [400, 5]);
});

test("a crowded map has no counts until it is zoomed", () => {
  const grid = (step) => Array.from({ length: 300 }, (_, i) => mixedPoint(step * (i % 20), step * Math.floor(i / 20)));
  assert.equal(labelTexts(grid(20)).length, 0);
  assert.equal(labelTexts(grid(90)).length, 5 * 4);
});
