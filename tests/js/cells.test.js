// Tests how the cells of a single row are written into a link and read from it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readCellsByPosition, writeCellsByPosition } from "../../bayesviz/frontend/web/controls/cells.js";

test("a row is read from all its cells, or from some of them with their positions", () => {
  const read = (text) => Object.fromEntries(readCellsByPosition(text));
  assert.deepEqual(["a_b", "~3_c~1_a", "~"].map(read), [{ 1: "a", 2: "b" }, { 1: "a", 3: "c" }, {}]);
  assert.equal(writeCellsByPosition([]), "");
});

test("a long row that repeats Russian words is read back as it was written", () => {
  const cells = Array.from({ length: 40 }, (_, i) => [i + 1, i % 2 ? "да" : "нет"]);
  assert.deepEqual([...readCellsByPosition(writeCellsByPosition(cells))], cells);
});
