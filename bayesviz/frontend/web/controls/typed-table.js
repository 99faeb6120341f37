// Keeping the visitor's own tables when an example, other data or Reset takes their place, so that they can come back.
import { myTables } from "../link/storage.js";
import { readCells } from "./cells.js";
import { shownNumber, staysAsTyped, unmarked } from "./spelling.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { OwnTable } from "../link/storage.js" */

const TABLES_KEPT = 10;

// The table in these values, if they fill one of the page's grids in a way that no worked example does.
/** @param {Page} page @param {Protocol.Query} values @returns {OwnTable | null} */
function ownTable({ controls, examples, kept }, values) {
  const filled = controls.filter(({ name, widget }) => widget.kind === "grid" && name in values);
  const grid = filled.find(({ name }) => examples.every(([, example]) => example[name] !== values[name]));
  if (grid?.widget.kind !== "grid") return null;
  const { widget } = grid;
  const cells = values[grid.name];
  const [text, translate] = unmarked(cells, grid.words);
  /** @param {string} cell @param {number} r @param {number} c */
  const shown = (cell, r, c) => (staysAsTyped(widget, r, c) ? cell : shownNumber(cell));
  const rows = readCells(text).map((row, r) => row.map((cell, c) => shown(translate(cell), r, c)).join(" "));
  const label = `${rows.slice(0, 2).join(" / ")} …`;
  const settings = Object.entries(values).filter(([name]) => !(name in kept));
  return { values: Object.fromEntries(settings), cells, label };
}

// Puts the table that was last in use, if any, at the top of those that the visitor can go back to.
/** @param {Page} page */
export function setTableAside({ lesson }) {
  const { inUse, aside } = myTables(lesson).read();
  if (!inUse) return;
  const others = aside.filter(({ cells }) => cells !== inUse.cells);
  myTables(lesson).write({ inUse: null, aside: [inUse, ...others].slice(0, TABLES_KEPT) });
}

// Notes the table that is in use, and sets it aside once it has been replaced.
/** @param {Page} page @param {Protocol.Query} values */
export function keepTable(page, values) {
  const inUse = ownTable(page, values);
  if (inUse) myTables(page.lesson).write({ ...myTables(page.lesson).read(), inUse });
  else setTableAside(page);
}

// The latest comes first.
/** @param {Page} page @param {Protocol.Query} values */
export function tablesToGoBackTo(page, values) {
  const { aside } = myTables(page.lesson).read();
  const inUse = ownTable(page, values);
  return aside.filter(({ cells }) => cells !== inUse?.cells);
}
