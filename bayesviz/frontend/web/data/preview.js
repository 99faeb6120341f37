// What was read from a file, with the means to correct each of the reader's decisions.
import { readCells, writeCells } from "../controls/cells.js";
import { field, optionsOf, showIn, typedInto } from "../controls/fields.js";
import { h, setText } from "../dom.js";
import { say } from "../words.js";

/** @import { Box } from "../controls/fields.js" */

const RESHAPING = ["separator", "sheet"]; // after these, choices for rows and columns would hit others
const BY_POSITION = ["names", "types", "missing_in", "skip"];

export class Preview {
  pickers = h(".pickers");
  title = h("h2");
  head = h("thead");
  body = h("tbody");
  table = h(".scroll", { tabIndex: 0 }, h("table", {}, this.head, this.body));
  notes = h("p");
  element = h(".preview.stack", {}, this.pickers, this.title, this.table, this.notes);
  /** @type {Box[]} One for each picker. */
  boxes = [];
  /** @type {{ name: Box, kind: Box, codes: Box }[]} */
  columns = [];
  shape = ""; // what those boxes were built for
  fingerprint = "";
  /** @type {Protocol.Query} */
  reading = {};
  /** @type {Map<string, Protocol.Query>} Earlier choices, by the file and the shape that they were made for. */
  setAside = new Map();

  /** @param {(reading: Protocol.Query) => void} reread takes the link's values on reading, as they were changed */
  constructor(reread) {
    this.reread = reread;
  }

  /** @param {Protocol.Query} reading */
  shapeOf(reading) {
    return JSON.stringify([this.fingerprint, ...RESHAPING.map((name) => reading[name] ?? "")]);
  }

  /** @param {string} name @param {string} value */
  choose(name, value) {
    const reading = { ...this.reading, [name]: value };
    if (RESHAPING.includes(name)) {
      this.setAside.set(this.shapeOf(this.reading), this.reading);
      const earlier = this.setAside.get(this.shapeOf(reading));
      for (const other of BY_POSITION) reading[other] = earlier?.[other] ?? "";
    }
    this.reading = Object.fromEntries(Object.entries(reading).filter(([, text]) => text));
    this.reread(this.reading);
  }

  // One column's name, kind or codes, among those that are given by position.
  /** @param {string} name @param {number} position @param {string} cell */
  chooseFor(name, position, cell) {
    const cells = byPosition(this.reading[name]);
    cells.set(String(position), cell.trim());
    const given = [...cells].filter(([, each]) => each);
    this.choose(name, given.length ? `~${writeCells(given)}` : "");
  }

  /** @param {Protocol.OwnData} file */
  show({ fingerprint, reading }) {
    this.element.hidden = !reading;
    if (!reading) return;
    const { values, pickers, preview } = reading;
    const columns = preview?.columns ?? [];
    this.fingerprint = fingerprint;
    this.reading = values;
    // Boxes stay while their file does, as the visitor may be in one.
    const shape = JSON.stringify([fingerprint, pickers.map(({ name }) => name), columns.length]);
    if (shape !== this.shape) this.build(pickers, columns);
    this.shape = shape;
    for (const [i, picker] of pickers.entries()) showPicker(this.boxes[i], picker, values[picker.name]);
    const codes = byPosition(values.missing_in);
    for (const [i, { name, kind }] of columns.entries()) {
      showIn(this.columns[i].name, name);
      showIn(this.columns[i].kind, kind);
      showIn(this.columns[i].codes, codes.get(String(i + 1)) ?? "");
    }
    const rows = columns[0]?.cells.map((_, row) => h("tr", {}, ...columns.map(({ cells }) => h("td", {}, cells[row]))));
    this.body.replaceChildren(...(rows ?? []));
    this.table.hidden = !preview;
    setText(this.title, preview?.title ?? "");
    setText(this.notes, preview?.notes ?? "");
  }

  /** @param {Protocol.Picker[]} pickers @param {Protocol.PreviewColumn[]} columns */
  build(pickers, columns) {
    this.boxes = pickers.map(({ name, options }) => {
      const box = options ? h("select", {}, ...optionsOf(options)) : h("input", { type: "text" });
      return typedInto(box, (text) => this.choose(name, text));
    });
    this.pickers.replaceChildren(...pickers.map(({ label }, i) => field(label, this.boxes[i])));
    this.columns = columns.map((_, i) => this.columnBoxes(i + 1));
    const names = this.columns.map(({ name }) => h("th", {}, name));
    const kinds = this.columns.map(({ kind }) => h("th", {}, kind));
    const codes = this.columns.map(({ codes }) => h("th", {}, codes));
    this.head.replaceChildren(h("tr", {}, ...names), h("tr", {}, ...kinds), h("tr", {}, ...codes));
  }

  /** @param {number} number */
  columnBoxes(number) {
    const name = h("input", { type: "text", ariaLabel: say("Name of column {number} of the file", { number }) });
    const kind = h(
      "select",
      { ariaLabel: say("Kind of column {number} of the file", { number }) },
      h("option", { value: "number" }, say("number")),
      h("option", { value: "text" }, say("text")),
      h("option", { value: "caseless" }, say("text, A = a")),
    );
    const codes = h("input", {
      type: "text",
      placeholder: say("codes for missing"),
      ariaLabel: say("Codes for missing in column {number} of the file", { number }),
    });
    typedInto(codes, (text) => this.chooseFor("missing_in", number, text));
    typedInto(name, (text) => this.chooseFor("names", number, text));
    typedInto(kind, (text) => this.chooseFor("types", number, text));
    return { name, kind, codes };
  }
}

// The cells of a setting that has one for each column, by the column's position from 1.
function byPosition(text = "") {
  const [whole, ...changes] = readCells(text);
  const cells = new Map(whole.map((each, i) => [String(i + 1), each]));
  for (const [position, each] of changes) cells.set(position, each);
  return cells;
}

// A menu's first option leaves the decision to the reader. Unless it has a label, it tells what was decided.
/** @param {Box} box @param {Protocol.Picker} picker @param {string | undefined} chosen */
function showPicker(box, { options, decided }, chosen) {
  if (options && !options[0][1])
    setText(box.children[0], decided && !chosen ? say("{decided} (detected)", { decided }) : say("Detect it"));
  showIn(box, chosen ?? (options ? "" : decided));
}
