// A widget for an editable table of text, with buttons that add and remove rows and columns.
//
// The cells are stored in the URL. A built-in example is stored in English, and is shown translated.
import { button, h, setText, singleClickButton } from "../dom.js";
import { contextOf } from "../figure/renderers.js";
import { fill, say } from "../i18n.js";
import { ARROW_KEYS } from "../keyboard.js";
import { identityEdit } from "../state/grid-edits.js";
import { clamp } from "../utils.js";
import { readCells, writeCells } from "./cells.js";
import { onCommit, setValue } from "./fields.js";
import { decodeText, delocalizeNumber, encodeText, isVerbatim, localizeCell } from "./localize.js";

/** @import { Words } from "./localize.js" */

const COLUMN_WIDTH_EM = { padding: 1.4, min: 4, max: 30 };

// Whether the left or right arrow key would still move the caret within the input.
/** @param {HTMLInputElement} input @param {number} right 1 for right, -1 for left, and 0 for neither */
function movesCaret(input, right) {
  const edge = right < 0 ? 0 : input.value.length;
  return right !== 0 && (input.selectionStart !== edge || input.selectionEnd !== edge);
}

// Moves the focus to a neighbouring cell. Only the arrow keys reach the × buttons. Tab skips them, because a visitor
// who tabs along while typing would press one with the next space.
/** @param {KeyboardEvent} event @param {HTMLTableElement} table */
function moveFocus(event, table) {
  const { key, target } = event;
  const arrow = ARROW_KEYS[key];
  if (!arrow || !(target instanceof HTMLElement) || target === table) return;
  const [right, up] = arrow;
  if (target instanceof HTMLInputElement && movesCaret(target, right)) return;
  const [row, cell] = [target.closest("tr"), target.closest("td")];
  const next = row && cell && table.rows[row.rowIndex - up]?.cells[cell.cellIndex + right]?.firstElementChild;
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  focusAndSelect(next);
}

/** @param {HTMLElement} element */
function focusAndSelect(element) {
  element.focus();
  if (element instanceof HTMLInputElement) element.select();
}

// The name of one row or column, such as "urn 2".
/** @param {Protocol.GridDimension} dimension @param {number} number */
const nameOf = (dimension, number) => fill(dimension.name, { number });

/** @param {Protocol.GridWidget} widget @param {Setting} setting stores the cells in the URL */
export function grid(widget, setting) {
  const { rows, columns, fixed_columns: fixedColumns } = widget;
  /** @type {Words} The translation of each English word of the built-in example. */
  let words = {};
  let isTranslated = false; // The cells are a translated example, so they differ from the URL's.
  /** @type {string | null} */
  let shownValue = null;
  /** @type {string[][]} The cells in the page's language, with the header row first. */
  let cells = [];
  /** @type {HTMLInputElement[][]} */
  let inputs = [];
  const [label, help] = [h("h2"), h("p")];
  const table = h("table", { tabIndex: -1 });
  table.onkeydown = (event) => moveFocus(event, table);
  const scroller = h(".scroll", table);
  const addRowButton = button(rows.add_label, () => reshape(addRow));
  const addColumnButton = button(columns.add_label, () => reshape(addColumn));

  // A tap on a button may leave the focus in a cell. Taking it away commits that cell's text before the cells move.
  /** @param {() => void} change */
  function reshape(change) {
    table.focus({ preventScroll: true });
    change();
  }

  // Stores the cells, and tells Python each row's and column's earlier index (null if new).
  // The first edit of a translated example puts the translated words into the URL.
  /** @param {string[][]} changed @param {Partial<Protocol.GridEdit>} moves */
  function commit(changed, moves = {}) {
    const edit = { ...identityEdit(cells), ...moves, ...(isTranslated && { words }) };
    setting.setGrid(encodeText(writeCells(changed), changed.flat(), words), edit);
  }

  // The search is bounded, because a `row_name` without {number} gives the same name every time.
  /** @param {number} number @returns {string} */
  function unusedRowName(number) {
    const name = fill(widget.row_name, { number });
    const isTaken = cells.some(([first]) => first === name);
    return isTaken && number < 2 * cells.length ? unusedRowName(number + 1) : name;
  }

  function addRow() {
    const added = cells[cells.length - 1].map((cell) => (widget.copies_rows ? cell : ""));
    if (widget.row_name) added[0] = unusedRowName(cells.length);
    commit([...cells, added], { rows: [...identityEdit(cells).rows, null] });
    focusAndSelect(inputs[inputs.length - 1][0]);
  }

  function addColumn() {
    const name = widget.spare_names.find((each) => !cells[0].includes(each)) ?? "";
    const widened = cells.map((row, r) => [...row, r ? widget.blank : name]);
    commit(widened, { columns: [...identityEdit(cells).columns, null] });
    focusAndSelect(inputs[0][inputs[0].length - 1]);
  }

  /** @param {number} r */
  function removeRow(r) {
    commit(cells.toSpliced(r, 1), { rows: identityEdit(cells).rows.toSpliced(r - 1, 1) });
  }

  /** @param {number} c */
  function removeColumn(c) {
    const narrowed = cells.map((row) => row.toSpliced(c, 1));
    commit(narrowed, { columns: identityEdit(cells).columns.toSpliced(c, 1) });
  }

  /** @param {string} name @param {boolean} allowed @param {() => void} remove */
  function removeButtonCell(name, allowed, remove) {
    const press = () => reshape(remove);
    return h(
      "td",
      allowed && singleClickButton("×", press, { tabIndex: -1, ariaLabel: say("Remove {name}", { name }) }),
    );
  }

  /** @param {number} r @param {number} c */
  function createInput(r, c) {
    const input = h("input", { type: "text", spellcheck: false });
    return onCommit(input, (value) => {
      if (inputs[r]?.[c] !== input) return; // The table has been rebuilt, and this input is no longer in it.
      commit(cells.with(r, cells[r].with(c, isVerbatim(widget, r, c) ? value : delocalizeNumber(value))));
    });
  }

  function build() {
    const [height, width] = [cells.length - 1, cells[0].length];
    inputs = cells.map((row, r) => row.map((_, c) => createInput(r, c)));
    const tableRows = inputs.map((row, r) =>
      h(
        "tr",
        r ? h("th", { scope: "row" }, nameOf(rows, r)) : h("td"),
        ...row.map((input) => h("td", input)),
        removeButtonCell(nameOf(rows, r), r > 0 && height > rows.min_count, () => removeRow(r)),
      ),
    );
    const removeCells = cells[0].map((_, c) =>
      removeButtonCell(nameOf(columns, c + 1), c >= fixedColumns && width > columns.min_count, () => removeColumn(c)),
    );
    table.replaceChildren(...tableRows, h("tr", h("td"), ...removeCells));
    addRowButton.disabled = height >= rows.max_count;
    addColumnButton.disabled = width >= columns.max_count;
  }

  // Makes each column as wide as its longest text in the table's font.
  function fitColumns() {
    const { padding, min, max } = COLUMN_WIDTH_EM;
    const context = contextOf(h("canvas"));
    context.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
    for (const c of cells[0].keys()) {
      const ems = Math.max(...inputs.map((row) => context.measureText(row[c].value).width)) / 100;
      for (const row of inputs) row[c].style.width = `${clamp(ems + padding, min, max)}em`;
    }
  }

  /** @param {Protocol.GridWidget} latest @param {Protocol.Control} control */
  function update(latest, control) {
    widget = latest;
    setText(help, control.help);
    help.hidden = !control.help;
    if (JSON.stringify(control.words) === JSON.stringify(words)) return;
    words = control.words;
    shownValue = null;
    scroller.scrollTop = 0; // Different words mean that another example was loaded.
  }

  /** @param {string} value all the cells, as the URL encodes them */
  function show(value) {
    if (value === shownValue) return;
    const before = shownValue === null ? null : writeCells(cells);
    const [text, translate] = decodeText(value, words);
    const urlCells = readCells(text);
    shownValue = value;
    cells = urlCells.map((row) => row.map(translate));
    isTranslated = urlCells.flat().some((cell) => translate(cell) !== cell);
    const gainedRow = writeCells(cells).startsWith(`${before}~`); // The encoding joins rows with ~.
    if (cells.length !== inputs.length || cells[0].length !== inputs[0].length) build();
    for (const [r, row] of inputs.entries()) {
      for (const [c, input] of row.entries()) {
        setValue(input, localizeCell(widget, cells[r][c], r, c));
        input.ariaLabel = r
          ? say("{column} of {row}", { column: cells[0][c], row: nameOf(rows, r) })
          : say("Name of {column}", { column: nameOf(columns, c + 1) });
      }
    }
    fitColumns();
    if (gainedRow) scroller.scrollTop = scroller.scrollHeight; // A lesson's own button may have added the row.
  }

  const addButtons = h(".chips", addRowButton, columns.min_count < columns.max_count && addColumnButton);
  return { element: h("section.grid", label, help, scroller, addButtons), label, update, show };
}
