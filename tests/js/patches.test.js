import assert from "node:assert/strict";
import { test } from "node:test";
import { repaintPatches } from "../../bayesviz/frontend/web/figure/patches.js";

const WHOLE = { left: 0, top: 0, width: 100, height: 10 };

// What is cleared and drawn, for patches that are given as their name, left edge and content.
function repainted(before, after) {
  const done = [];
  const pen = { density: 1, context: { clearRect: (left) => done.push(left) }, clipped: (_, draw) => draw() };
  const patch = ([name, left, content]) => {
    return { area: { left, top: 0, width: 30, height: 10 }, contents: [content], draw: () => done.push(name) };
  };
  repaintPatches(pen, WHOLE, after.map(patch), before.map(patch));
  return done.join(" ");
}

const [a, b, c] = [10, 30, 70].map((left, i) => ["abc"[i], left, 1]);

test("a patch is painted again only if it has changed", () => {
  assert.equal(repainted([a, b, c], [a, b, c]), "");
  assert.equal(repainted([a, b, c], [a, b, ["c", 70, 2]]), "70 c");
});

test("a patch that reaches into a changed one is painted with it", () => {
  assert.equal(repainted([a, b, c], [a, ["b", 30, 2], c]), "30 a b");
});

test("all is painted once a patch has moved", () => {
  assert.equal(repainted([a, b, c], [a, b, ["c", 69, 1]]), "0 a b c");
});
