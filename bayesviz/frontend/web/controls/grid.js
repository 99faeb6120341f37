// A table of text to edit.
import { button, h, once, setText } from "../dom.js";
import { clamp } from "../figure/numbers.js";
import { contextOf } from "../figure/pens.js";
import { inPlace } from "../link/grid-edits.js";
import { fill, say } from "../words.js";
import { readCells, writeCells } from "./cells.js";
import { showIn, typedInto } from "./fields.js";
import { marked, shownNumber, staysAsTyped, storedNumber, unmarked } from "./spelling.js";

/** @import { Setting } from "./setting.js" */
/** @import { Words } from "./spelling.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// Whether a left or right arrow still has somewhere to go within the box.
/** @param {HTMLInputElement} input @param {number} across */
function movesCaret(input, across) {
  const edge = across < 0 ? 0 : input.value.length;
  return across !== 0 && (input.selectionStart !== edge || input.selectionEnd !== edge);
}

// Tab goes from cell to cell, as a typed space would press any × on the way. The arrow keys reach those.
/** @param {KeyboardEvent} event @param {HTMLTableElement} table */
function moveByArrow(event, table) {
  const { key, target } = event;
  if (!ARROWS[key] || !(target instanceof HTMLElement) || target === table) return;
  const [down, across] = ARROWS[key];
  if (target instanceof HTMLInputElement && movesCaret(target, across)) return;
  const [row, cell] = [target.closest("tr"), target.closest("td")];
  const next = row && cell && table.rows[row.rowIndex + down]?.cells[cell.cellIndex + across]?.firstElementChild;
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
  if (next instanceof HTMLInputElement) next.select();
}

/** @param {Protocol.GridLines} lines @param {number} number */
const nameOf = (lines, number) => fill(lines.name, { number });

/** @param {Protocol.GridWidget} widget @param {Setting} setting */
export function grid(widget, setting) {
  const { rows, columns, kept } = widget;
  /** @type {Words} */
  let words = {};
  let isTranslated = false; // the cells are an example's, in other words than the link has
  /** @type {string | null} */
  let shown = null;
  /** @type {string[][]} The header first, and in the words that are shown. */
  let cells = [];
  /** @type {HTMLInputElement[][]} */
  let inputs = [];
  const [heading, help] = [h("h2"), h("p")];
  const table = h("table", { tabIndex: -1 });
  table.onkeydown = (event) => moveByArrow(event, table);
  const scroller = h(".scroll", {}, table);
  const rowAdder = button(rows.add, () => reshape(addRow));
  const columnAdder = button(columns.add, () => reshape(addColumn));

  // A tap on a button may leave the focus in a cell. Taking it away enters that cell's text before the cells move.
  /** @param {() => void} change */
  function reshape(change) {
    table.focus({ preventScroll: true });
    change();
  }

  // With the first edit, the words that the visitor sees become the table's own.
  /** @param {string[][]} changed @param {Partial<Protocol.GridEdit>} moves */
  function commit(changed, moves = {}) {
    const edit = { ...inPlace(cells), ...moves, ...(isTranslated && { words }) };
    setting.setEdited(marked(writeCells(changed), changed.flat(), words), edit);
  }

  /** @param {HTMLInputElement} input */
  function startTypingIn(input) {
    input.focus();
    input.select();
  }

  /** @param {number} number @returns {string} */
  function spareRowName(number) {
    const name = fill(widget.row_name, { number });
    const isTaken = cells.some(([first]) => first === name);
    return isTaken && number < 2 * cells.length ? spareRowName(number + 1) : name;
  }

  function addRow() {
    const added = cells[cells.length - 1].map((cell) => (widget.copies_rows ? cell : ""));
    if (widget.row_name) added[0] = spareRowName(cells.length);
    commit([...cells, added], { rows: [...inPlace(cells).rows, null] });
    startTypingIn(inputs[inputs.length - 1][0]);
  }

  function addColumn() {
    const name = widget.spare_names.find((each) => !cells[0].includes(each)) ?? "";
    const widened = cells.map((line, r) => [...line, r ? widget.blank : name]);
    commit(widened, { columns: [...inPlace(cells).columns, null] });
    startTypingIn(inputs[0][inputs[0].length - 1]);
  }

  /** @param {number} r */
  function removeRow(r) {
    commit(cells.toSpliced(r, 1), { rows: inPlace(cells).rows.toSpliced(r - 1, 1) });
  }

  /** @param {number} c */
  function removeColumn(c) {
    const narrowed = cells.map((line) => line.toSpliced(c, 1));
    commit(narrowed, { columns: inPlace(cells).columns.toSpliced(c, 1) });
  }

  /** @param {string} name @param {boolean} allowed @param {() => void} remove */
  function remover(name, allowed, remove) {
    const press = () => reshape(remove);
    return h("td", {}, allowed && once("×", press, { tabIndex: -1, "aria-label": say("Remove {name}", { name }) }));
  }

  /** @param {number} r @param {number} c */
  function inputAt(r, c) {
    const input = h("input", { type: "text", spellcheck: false });
    return typedInto(input, (value) => {
      if (inputs[r]?.[c] !== input) return; // another table has taken this one's place
      commit(cells.with(r, cells[r].with(c, staysAsTyped(widget, r, c) ? value : storedNumber(value))));
    });
  }

  function build() {
    const [height, width] = [cells.length - 1, cells[0].length];
    inputs = cells.map((line, r) => line.map((_, c) => inputAt(r, c)));
    const lines = inputs.map((line, r) =>
      h(
        "tr",
        {},
        r ? h("th", { scope: "row" }, nameOf(rows, r)) : h("td"),
        ...line.map((input) => h("td", {}, input)),
        remover(nameOf(rows, r), r > 0 && height > rows.least, () => removeRow(r)),
      ),
    );
    const removers = cells[0].map((_, c) =>
      remover(nameOf(columns, c + 1), c >= kept && width > columns.least, () => removeColumn(c)),
    );
    table.replaceChildren(...lines, h("tr", {}, h("td"), ...removers));
    rowAdder.disabled = height >= rows.most;
    columnAdder.disabled = width >= columns.most;
  }

  // Each is as wide as its longest text, in the table's font.
  function fitColumns() {
    const ruler = contextOf(h("canvas"));
    ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
    for (const c of cells[0].keys()) {
      const ems = Math.max(...inputs.map((line) => ruler.measureText(line[c].value).width)) / 100;
      for (const line of inputs) line[c].style.width = `${clamp(ems + 1.4, 4, 30)}em`;
    }
  }

  /** @param {Protocol.GridWidget} latest @param {Protocol.Control} control */
  function update(latest, control) {
    widget = latest;
    setText(heading, control.label);
    setText(help, control.help);
    help.hidden = !control.help;
    if (JSON.stringify(control.words) === JSON.stringify(words)) return;
    words = control.words;
    shown = null;
    scroller.scrollTop = 0; // other words come with another example
  }

  /** @param {string} value */
  function show(value) {
    if (value === shown) return;
    const before = shown === null ? null : writeCells(cells);
    const [text, translate] = unmarked(value, words);
    const linked = readCells(text);
    shown = value;
    cells = linked.map((line) => line.map(translate));
    isTranslated = linked.flat().some((cell) => translate(cell) !== cell);
    const gainedRow = writeCells(cells).startsWith(`${before}~`);
    if (cells.length !== inputs.length || cells[0].length !== inputs[0].length) build();
    for (const [r, line] of inputs.entries()) {
      for (const [c, input] of line.entries()) {
        showIn(input, staysAsTyped(widget, r, c) ? cells[r][c] : shownNumber(cells[r][c]));
        input.ariaLabel = r
          ? say("{column} of {row}", { column: cells[0][c], row: nameOf(rows, r) })
          : say("Name of {column}", { column: nameOf(columns, c + 1) });
      }
    }
    fitColumns();
    if (gainedRow) scroller.scrollTop = scroller.scrollHeight; // also a row that a button of the lesson has added
  }

  const adders = h(".chips", {}, rowAdder, columns.least < columns.most && columnAdder);
  return { element: h("section.grid", {}, heading, help, scroller, adders), update, show };
}
