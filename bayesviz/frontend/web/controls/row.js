// A box or a menu for each of several fields.
import { arrange, assign, h, setText } from "../dom.js";
import { readCells, writeCells } from "./cells.js";
import { field, showIn, showOptions, typedInto } from "./fields.js";
import { shownNumber, storedNumber } from "./spelling.js";

/** @import { Setting } from "./setting.js" */
/** @import { Widget } from "./widgets.js" */
/** @typedef {{ element: HTMLElement, name: Text, box: HTMLInputElement | HTMLSelectElement }} Field */

// A `private` row comes from a visitor's file, so only the cells that the visitor has changed are written.
/** @param {Protocol.RowWidget} widget @param {Setting} setting @returns {Widget} */
export function row(widget, setting) {
  const legend = h("legend");
  const element = h("fieldset.row");
  /** @type {Field[]} */
  let fields = [];

  /** @param {Field} each */
  const cellOf = ({ box }) =>
    box instanceof HTMLInputElement && !widget.as_typed ? storedNumber(box.value) : box.value;

  /** @param {Field} changed */
  function commit(changed) {
    const position = fields.indexOf(changed) + 1;
    if (!position) return; // a box that is removed while it has the focus still reports its text
    const [, ...changes] = readCells(setting.value);
    const others = changes.filter(([other]) => other && Number(other) !== position);
    if (changes.length) setting.set(`~${writeCells([...others, [String(position), cellOf(changed)]])}`);
    else setting.set(writeCells([fields.map(cellOf)]));
  }

  /** @param {boolean} isMenu @returns {Field} */
  function newField(isMenu) {
    const name = new Text();
    const box = isMenu ? h("select") : h("input", { type: "text" });
    const made = { element: field(name, box), name, box };
    typedInto(box, () => commit(made));
    return made;
  }

  // A field keeps its box if it keeps its name, or if it is renamed in its place.
  /** @param {string} name @param {number} at @param {boolean} isMenu */
  function fieldFor(name, at, isMenu) {
    const named = fields.find((each) => each.name.data === name);
    const stillNamed = widget.fields.some(([other]) => other === fields[at]?.name.data);
    const earlier = named ?? (stillNamed ? undefined : fields[at]);
    return earlier && earlier.box instanceof HTMLSelectElement === isMenu ? earlier : newField(isMenu);
  }

  /** @param {Protocol.RowWidget} latest @param {Protocol.Control} control */
  function update(latest, { label }) {
    widget = latest;
    fields = widget.fields.map(([name, options], at) => fieldFor(name, at, options !== null));
    setText(legend, label);
    for (const [at, [name]] of widget.fields.entries()) assign(fields[at].name, { data: name });
    const inUse = fields.filter((_, at) => widget.fields[at][1]?.length !== 0);
    arrange(element, [legend, ...inUse.map((each) => each.element)]);
  }

  /** @param {string} value */
  function show(value) {
    const [cells, ...changes] = readCells(value);
    const changed = Object.fromEntries(changes);
    for (const [at, { box }] of fields.entries()) {
      const cell = (changes.length ? (changed[at + 1] ?? widget.private?.[at]) : cells[at]) ?? "";
      if (box instanceof HTMLInputElement) {
        assign(box, { placeholder: widget.blank });
        showIn(box, widget.as_typed ? cell : shownNumber(cell));
      } else {
        const options = [["", widget.blank], ...(widget.fields[at][1] ?? [])];
        const listed = options.some(([option]) => option === cell);
        showOptions(box, listed ? options : [...options, [cell, cell]]);
        box.value = cell;
      }
    }
  }

  return { element, update, show };
}
