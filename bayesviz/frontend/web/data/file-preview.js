// Shows the first rows of the visitor's file, with inputs that correct how it was read: its separator, its header,
// and each column's name, kind and codes for missing values. These read options are stored in the page's URL, where
// the kinds (number or text) are called `types`, and the codes `missing_in`.
import { readCellsByPosition, writeCellsByPosition } from "../controls/cells.js";
import { field, onCommit, optionElements, setValue } from "../controls/fields.js";
import { h, needsRebuilding, setText } from "../dom.js";
import { say } from "../i18n.js";

/** @import { Input } from "../controls/fields.js" */

// The layout options decide what the rows and columns are. The positional options refer to rows and columns by number,
// so they apply to only one layout.
const LAYOUT_OPTIONS = ["separator", "sheet"];
const POSITIONAL_OPTIONS = ["names", "types", "missing_in", "skip"];

export class FilePreview {
  optionFields = h(".pickers");
  title = h("h2");
  head = h("thead");
  body = h("tbody");
  table = h(".scroll", { tabIndex: 0 }, h("table", this.head, this.body));
  notes = h("p");
  element = h(".preview.stack", this.optionFields, this.title, this.table, this.notes);
  /** @type {Input[]} The input of each option that applies to the whole file. */
  optionInputs = [];
  /** @type {{ name: Input, kind: Input, codes: Input }[]} */
  columns = [];
  fingerprint = ""; // the hash of the file
  /** @type {Protocol.Query} */
  options = {};
  /** @type {Map<string, Protocol.Query>} The options that were chosen for each earlier layout. */
  optionsByLayout = new Map();

  /** @param {(options: Protocol.Query) => void} reread reads the file again with these options */
  constructor(reread) {
    this.reread = reread;
  }

  /** @param {Protocol.Query} options */
  layoutKey(options) {
    return JSON.stringify([this.fingerprint, ...LAYOUT_OPTIONS.map((name) => options[name] ?? "")]);
  }

  /** @param {string} name @param {string} value */
  setOption(name, value) {
    const options = { ...this.options, [name]: value };
    if (LAYOUT_OPTIONS.includes(name)) {
      this.optionsByLayout.set(this.layoutKey(this.options), this.options);
      const earlier = this.optionsByLayout.get(this.layoutKey(options));
      for (const other of POSITIONAL_OPTIONS) options[other] = earlier?.[other] ?? "";
    }
    this.options = Object.fromEntries(Object.entries(options).filter(([, text]) => text));
    this.reread(this.options);
  }

  // Sets one column's name, kind or codes, within the option that holds those of all columns.
  /** @param {string} name @param {number} position @param {string} cell */
  setColumnOption(name, position, cell) {
    const cells = readCellsByPosition(this.options[name]).set(position, cell.trim());
    this.setOption(name, writeCellsByPosition([...cells].filter(([, each]) => each)));
  }

  /** @param {Protocol.OwnData} file */
  show({ fingerprint, parsed }) {
    this.element.hidden = !parsed;
    if (!parsed) return;
    const { values, option_fields: optionFields, preview } = parsed;
    const columns = preview?.columns ?? [];
    this.fingerprint = fingerprint;
    this.options = values;
    // The inputs are kept as long as the file is, because the visitor may be typing in one.
    const inputsKey = JSON.stringify([fingerprint, optionFields.map(({ name }) => name), columns.length]);
    if (needsRebuilding(this.element, inputsKey)) this.build(optionFields, columns);
    for (const [i, optionField] of optionFields.entries())
      showOption(this.optionInputs[i], optionField, values[optionField.name]);
    const codes = readCellsByPosition(values.missing_in);
    for (const [i, { name, kind }] of columns.entries()) {
      setValue(this.columns[i].name, name);
      setValue(this.columns[i].kind, kind);
      setValue(this.columns[i].codes, codes.get(i + 1) ?? "");
    }
    const rows = columns[0]?.cells.map((_, row) => h("tr", ...columns.map(({ cells }) => h("td", cells[row]))));
    this.body.replaceChildren(...(rows ?? []));
    this.table.hidden = !preview;
    setText(this.title, preview?.title ?? "");
    setText(this.notes, preview?.notes ?? "");
  }

  /** @param {Protocol.ReadOption[]} optionFields @param {Protocol.PreviewColumn[]} columns */
  build(optionFields, columns) {
    this.optionInputs = optionFields.map(({ name, options: menu }) => {
      const input = menu ? h("select", ...optionElements(menu)) : h("input", { type: "text" });
      return onCommit(input, (text) => this.setOption(name, text));
    });
    this.optionFields.replaceChildren(...optionFields.map(({ label }, i) => field(label, this.optionInputs[i])));
    this.columns = columns.map((_, i) => this.createColumnInputs(i + 1));
    /** @param {"name" | "kind" | "codes"} input */
    const headerRow = (input) => h("tr", ...this.columns.map((column) => h("th", column[input])));
    this.head.replaceChildren(headerRow("name"), headerRow("kind"), headerRow("codes"));
  }

  /** @param {number} number */
  createColumnInputs(number) {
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
    onCommit(codes, (text) => this.setColumnOption("missing_in", number, text));
    onCommit(name, (text) => this.setColumnOption("names", number, text));
    onCommit(kind, (text) => this.setColumnOption("types", number, text));
    return { name, kind, codes };
  }
}

// A menu's first entry leaves the decision to Python. Unless that entry has a label, it shows what was detected.
/** @param {Input} input @param {Protocol.ReadOption} optionField @param {string | undefined} chosen */
function showOption(input, { options: menu, detected }, chosen) {
  if (menu && !menu[0][1])
    setText(input.children[0], detected && !chosen ? say("{detected} (detected)", { detected }) : say("Detect it"));
  setValue(input, chosen ?? (menu ? "" : detected));
}
