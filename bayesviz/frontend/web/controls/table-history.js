// Remembers the tables that the visitor has typed, so that they can go back to one after an example, other data or
// Reset has replaced it. A table is the value of a "grid" control. Archived tables are stored under the key `aside`.
import { storedTables } from "../storage/stored-values.js";
import { readCells } from "./cells.js";
import { decodeText, localizeCell } from "./localize.js";

/** @import { TypedTable } from "../storage/stored-values.js" */

const MAX_TABLES = 10;

// Returns the table among these settings from a URL, or null if there is none or it is one of the built-in examples.
/** @param {Page} page @param {Protocol.Query} values @returns {TypedTable | null} */
function typedTable({ controls, examples, presentation_values: presentationValues }, values) {
  const filled = controls.filter(({ name, widget }) => widget.kind === "grid" && name in values);
  const grid = filled.find(({ name }) => examples.every(([, example]) => example[name] !== values[name]));
  if (grid?.widget.kind !== "grid") return null;
  const { widget } = grid;
  const cells = values[grid.name];
  const [text, translate] = decodeText(cells, grid.words);
  const firstRows = readCells(text).slice(0, 2);
  const lines = firstRows.map((row, r) => row.map((cell, c) => localizeCell(widget, translate(cell), r, c)).join(" "));
  // Settings such as presenter mode and the current slide are not saved with the table.
  const settings = Object.entries(values).filter(([name]) => !(name in presentationValues));
  return { values: Object.fromEntries(settings), cells, label: `${lines.join(" / ")} …` };
}

// Moves the table that was last in use, if there is one, to the top of the list of earlier tables.
/** @param {Page} page */
export function archiveCurrentTable({ lesson }) {
  const { inUse, aside: archived } = storedTables(lesson).read();
  if (!inUse) return;
  const others = archived.filter(({ cells }) => cells !== inUse.cells);
  storedTables(lesson).write({ inUse: null, aside: [inUse, ...others].slice(0, MAX_TABLES) });
}

// Records the typed table that is in use. If the values hold none, the previous one has been replaced, and is archived.
/** @param {Page} page @param {Protocol.Query} values */
export function recordTable(page, values) {
  const inUse = typedTable(page, values);
  if (inUse) storedTables(page.lesson).update({ inUse });
  else archiveCurrentTable(page);
}

// Returns the tables that the visitor can go back to, with the latest first.
/** @param {Page} page @param {Protocol.Query} values */
export function earlierTables(page, values) {
  const { aside: archived } = storedTables(page.lesson).read();
  const inUse = typedTable(page, values);
  return archived.filter(({ cells }) => cells !== inUse?.cells);
}
