// A table of text to edit.
import { button, h, once } from "./dom.js";
import { readCells, showIn, typedInto, writeCells } from "./widgets.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// Tab goes from cell to cell, as a typed space would press any × on the way. The arrow keys reach those.
function moveByArrow(event, table) {
  const { key, target } = event;
  if (target === table) return;
  const edge = { ArrowLeft: 0, ArrowRight: target.value.length }[key];
  const within =
    target.type === "text" && edge !== undefined && (target.selectionStart !== edge || target.selectionEnd !== edge);
  if (!ARROWS[key] || within) return;
  const cell = target.closest("td");
  const row = table.rows[cell.parentElement.rowIndex + ARROWS[key][0]];
  const next = row?.cells[cell.cellIndex + ARROWS[key][1]]?.firstElementChild;
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select?.();
}

function grid(control, { set }) {
  const { row_name: rowName, column_name: columnName } = control;
  const table = h("table", { tabIndex: -1, onkeydown: (event) => moveByArrow(event, table) });
  let [cells, inputs] = [[], []];
  const commit = (changed) => set(writeCells(changed));
  const addRow = button(`Add ${rowName}`, () => commit([...cells, cells.at(-1)]));
  const addColumn = button(`Add ${columnName}`, () => {
    const spare = (
      control.spare_names.length ? control.spare_names : [`${columnName} ${cells[0].length + 1 - control.kept}`]
    ).find((name) => !cells[0].includes(name));
    commit(cells.map((line, r) => [...line, r ? control.blank : (spare ?? "")]));
  });
  const remove = (name, allowed, without) =>
    h(
      "td",
      {},
      allowed &&
        once("×", () => (commit(without()), table.focus({ preventScroll: true })), {
          tabIndex: -1,
          "aria-label": `Remove ${name}`,
        }),
    );

  function build() {
    inputs = cells.map((line, r) =>
      line.map((_, c) =>
        typedInto(h("input", { type: "text", maxLength: control.longest, spellcheck: false }), (value) =>
          commit(cells.with(r, cells[r].with(c, value))),
        ),
      ),
    );
    const lines = inputs.map((line, r) =>
      h(
        "tr",
        {},
        r ? h("th", { scope: "row" }, `${rowName} ${r}`) : h("td"),
        ...line.map((input) => h("td", {}, input)),
        remove(`${rowName} ${r}`, r > 0 && cells.length - 1 > control.rows[0], () => cells.toSpliced(r, 1)),
      ),
    );
    const removable = (c) => cells[0].length > control.columns[0] && c >= control.kept;
    const removers = cells[0].map((_, c) =>
      remove(`${columnName} ${c + 1}`, removable(c), () => cells.map((line) => line.toSpliced(c, 1))),
    );
    table.replaceChildren(...lines, h("tr", {}, h("td"), ...removers));
    addRow.disabled = cells.length - 1 >= control.rows[1];
    addColumn.disabled = cells[0].length >= control.columns[1];
  }

  function show(value) {
    if (value === table.shown) return;
    cells = readCells((table.shown = value));
    if (cells.length !== inputs.length || cells[0].length !== inputs[0].length) build();
    inputs.forEach((line, r) =>
      line.forEach((input, c) => {
        showIn(input, cells[r][c]);
        input.ariaLabel = r ? `${cells[0][c]} of ${rowName} ${r}` : `Name of ${columnName} ${c + 1}`;
        input.style.width = `${Math.max(7, cells[0][c].length + 2, control.longest > 100 && c ? 60 : 0)}ch`;
      }),
    );
  }

  const help = control.help && h("p", {}, control.help);
  return {
    element: h(
      "section.grid",
      {},
      h("h2", {}, control.label),
      help,
      h(".scroll", {}, table),
      h(".chips", {}, addRow, addColumn),
    ),
    show,
  };
}

export { grid };
