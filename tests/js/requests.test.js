// A request may drop its `base` (the values before a change) only if Python's reply does not depend on it.
// See `Settings.after_change`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cacheableRequest } from "../../bayesviz/frontend/web/state/requests.js";

const slider = (name, ...stops) => ({ name, widget: { kind: "slider", stops: stops.map((stop) => [stop, stop]) } });
const controls = [
  slider("k", "1", "3", "5"),
  slider("n", "10", "20"),
  { name: "focus", widget: { kind: "menu" } },
  { name: "strokes", widget: { kind: "paint" } },
];
const request = (base, values, rest) => ({ slug: "boundaries", values, base, ...rest });

const CHANGES_THAT_DROP_THE_BASE = {
  "a slider moves to a stop": [
    { k: "1", focus: "2" },
    { k: "3", focus: "2" },
  ],
  "a slider returns to its default": [{ k: "1" }, {}],
  "two sliders move": [{}, { k: "3", n: "20" }],
  "nothing changes": [{ focus: "2" }, { focus: "2" }],
};
for (const [when, [base, values]] of Object.entries(CHANGES_THAT_DROP_THE_BASE)) {
  test(`the base is dropped when ${when}`, () => {
    assert.deepEqual(cacheableRequest(request(base, values), { controls }), request(null, values));
  });
}

const CHANGES_THAT_KEEP_THE_BASE = {
  "a number is typed, which may be refused": [{ k: "1" }, { k: "4000" }],
  "a menu changes": [{}, { focus: "2" }],
  "a slider resets another control": [{ focus: "2" }, { k: "3" }],
  "a slider reveals a problem's answer": [{ practice: "7" }, { practice: "7", answered: "1", k: "3" }],
  "a slider moves the points under a painting": [{ strokes: "e_3" }, { strokes: "e_3", n: "20" }],
  "the slide does not show the painting's control": [{ paint: "e_3" }, { paint: "e_3", n: "20" }],
  "only a slide's address is left, which alone would open it anew": [{ slide: "6", k: "1" }, { slide: "6" }],
  "a grid is edited without a change of its cells": [{}, {}, { grid_edits: { urns: { rows: [1, 0], columns: [0] } } }],
};
for (const [when, [base, values, rest]] of Object.entries(CHANGES_THAT_KEEP_THE_BASE)) {
  test(`the base is kept when ${when}`, () => {
    assert.deepEqual(cacheableRequest(request(base, values, rest), { controls }), request(base, values, rest));
  });
}

test("the base is kept while no page tells which controls are sliders", () => {
  assert.deepEqual(cacheableRequest(request({}, { k: "3" }), null).base, {});
});

test("a request with the visitor's own slide or visited lessons is not shared", () => {
  assert.equal(cacheableRequest(request(null, { slide: "1" }, { slide: { title: "Mine" } })), null);
  assert.equal(cacheableRequest(request(null, {}, { visited_lessons: [["urns", { draws: "r" }]] })), null);
});
