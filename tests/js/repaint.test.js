// Tests that only the changed regions of the canvas are painted again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { repaintChanged } from "../../bayesviz/frontend/web/figure/repaint.js";

const WHOLE = { left: 0, top: 0, width: 100, height: 10 };

// Returns what is cleared and drawn. Each region is given as its name, its left edge and its content.
function repainted(before, after) {
  const done = [];
  const renderer = { pixelRatio: 1, context: { clearRect: (left) => done.push(left) }, clipped: (_, draw) => draw() };
  const region = ([name, left, content]) => {
    return { area: { left, top: 0, width: 30, height: 10 }, contents: [content], draw: () => done.push(name) };
  };
  repaintChanged(renderer, WHOLE, after.map(region), before.map(region));
  return done.join(" ");
}

const [a, b, c] = [10, 30, 70].map((left, i) => ["abc"[i], left, 1]);

test("a region is painted again only if it has changed", () => {
  assert.equal(repainted([a, b, c], [a, b, c]), "");
  assert.equal(repainted([a, b, c], [a, b, ["c", 70, 2]]), "70 c");
});

test("a region that reaches into a changed one is painted with it", () => {
  assert.equal(repainted([a, b, c], [a, ["b", 30, 2], c]), "30 a b");
});

test("all is painted once a region has moved", () => {
  assert.equal(repainted([a, b, c], [a, b, ["c", 69, 1]]), "0 a b c");
});
