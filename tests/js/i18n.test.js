// Tests how the browser's messages are translated and filled in.
import assert from "node:assert/strict";
import { test } from "node:test";
import { say, useLanguage } from "../../bayesviz/frontend/web/i18n.js";

test("a message is translated, or else stays English", () => {
  useLanguage({ translations: { "{column} of {row}": "{row}: {column}" } });
  assert.equal(say("{column} of {row}", { column: "red", row: "urn 1" }), "urn 1: red");
  assert.equal(say("Added as slide {number}.", { number: 2 }), "Added as slide 2.");
});

test("a user's text is never taken for a field", () => {
  assert.equal(say("{a} and {b}", { a: "{b} $&", b: "x" }), "{b} $& and x");
});
