// A widget for one row of a table, with a text box or a menu for each column.
//
// Its value lists all the cells. A row from a visitor's file (`widget.private`) must not enter the URL, so its value
// lists only the changed cells, by their position from 1. The two forms look like a_b_c and ~2_b~3_c.
import { assign, h, setChildren } from "../dom.js";
import { readCellsByPosition, writeCells, writeCellsByPosition } from "./cells.js";
import { field, onCommit, setOptions, setValue } from "./fields.js";
import { delocalizeNumber, localizeNumber } from "./localize.js";

/** @import { Widget } from "./widgets.js" */
/** @typedef {{ element: HTMLElement, name: Text, input: HTMLInputElement | HTMLSelectElement }} Field */

/** @param {string} value */
const isByPosition = (value) => value.includes("~");

/** @param {Protocol.RowWidget} widget @param {Setting} setting @returns {Widget} */
export function row(widget, setting) {
  const label = h("legend");
  const element = h("fieldset.row");
  /** @type {Field[]} */
  let fields = [];

  // A number is stored with a decimal point in every language, unless the widget keeps its text `as_typed`.
  /** @param {Field} field */
  const cellOf = ({ input }) =>
    input instanceof HTMLInputElement && !widget.as_typed ? delocalizeNumber(input.value) : input.value;

  /** @param {Field} changed */
  function commit(changed) {
    const position = fields.indexOf(changed) + 1;
    if (!position) return; // An input that is removed while it has the focus still fires a change event.
    if (!isByPosition(setting.value)) return setting.set(writeCells([fields.map(cellOf)]));
    const others = [...readCellsByPosition(setting.value)].filter(([other]) => other !== position);
    setting.set(writeCellsByPosition([...others, [position, cellOf(changed)]]));
  }

  /** @param {boolean} isMenu @returns {Field} */
  function createField(isMenu) {
    const name = new Text();
    const input = isMenu ? h("select") : h("input", { type: "text" });
    const created = { element: field(name, input), name, input };
    onCommit(input, () => commit(created));
    return created;
  }

  // A column keeps its field if it keeps its name, or if it is renamed without moving.
  /** @param {string} name @param {number} index @param {boolean} isMenu */
  function fieldFor(name, index, isMenu) {
    const sameName = fields.find((each) => each.name.data === name);
    const isTakenByAnother = widget.fields.some(([other]) => other === fields[index]?.name.data);
    const existing = sameName ?? (isTakenByAnother ? undefined : fields[index]);
    return existing && existing.input instanceof HTMLSelectElement === isMenu ? existing : createField(isMenu);
  }

  /** @param {Protocol.RowWidget} latest */
  function update(latest) {
    widget = latest;
    // A column's options are null if its value is typed, and an empty list if the column is hidden.
    fields = widget.fields.map(([name, options], i) => fieldFor(name, i, options !== null));
    for (const [i, [name]] of widget.fields.entries()) assign(fields[i].name, { data: name });
    const visible = fields.filter((_, i) => widget.fields[i][1]?.length !== 0);
    setChildren(element, [label, ...visible.map((each) => each.element)]);
  }

  /** @param {string} value */
  function show(value) {
    const cells = readCellsByPosition(value);
    for (const [i, { input }] of fields.entries()) {
      const cell = cells.get(i + 1) ?? (isByPosition(value) ? widget.private?.[i] : "") ?? "";
      if (input instanceof HTMLInputElement) {
        assign(input, { placeholder: widget.blank });
        setValue(input, widget.as_typed ? cell : localizeNumber(cell));
      } else {
        const options = [["", widget.blank], ...(widget.fields[i][1] ?? [])];
        const isListed = options.some(([option]) => option === cell);
        setOptions(input, isListed ? options : [...options, [cell, cell]]);
        input.value = cell;
      }
    }
  }

  return { element, label, update, show };
}
