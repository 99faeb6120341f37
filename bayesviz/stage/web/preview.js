// What was read from a file, with the means to correct each of the reader's decisions.
import { h, setText } from "./dom.js";
import { field, optionsOf, readCells, showIn, typedInto, writeCells } from "./widgets.js";

const RESHAPING = ["separator", "sheet"]; // after these, choices for rows and columns would hit others
const BY_POSITION = ["names", "types", "skip"];

class Preview {
  pickers = h(".pickers");
  title = h("h2");
  table = h("table");
  notes = h("p");
  element = h(".preview.stack", {}, this.pickers, this.title, h(".scroll", { tabIndex: 0 }, this.table), this.notes);
  boxes = new Map();
  setAside = new Map(); // those choices, by the file and the way of reading it that they were made for

  // `reread` is given the link's values on reading, as the hand has changed them.
  constructor(reread) {
    this.reread = reread;
  }

  choose(name, value) {
    const reading = { ...this.reading, [name]: value };
    if (RESHAPING.includes(name)) {
      const key = (each) => JSON.stringify([this.fingerprint, ...RESHAPING.map((other) => each[other] ?? "")]);
      this.setAside.set(key(this.reading), this.reading);
      for (const other of BY_POSITION) reading[other] = this.setAside.get(key(reading))?.[other];
    }
    this.reading = Object.fromEntries(Object.entries(reading).filter(([, text]) => text));
    this.reread(this.reading);
  }

  // One column's name or kind, among those that are given by position.
  chooseFor(name, position, cell) {
    const [whole, ...changes] = readCells(this.reading[name] ?? "");
    const cells = new Map([...whole.map((each, i) => [String(i + 1), each]), ...changes]).set(
      String(position),
      cell.trim(),
    );
    const given = [...cells].filter(([, each]) => each);
    this.choose(name, given.length ? `~${writeCells(given)}` : "");
  }

  show({ fingerprint, reading, pickers, preview, notes }) {
    this.element.hidden = !pickers;
    if (!pickers) return;
    Object.assign(this, { fingerprint, reading });
    // Boxes stay while their file does, as the hand may be in one.
    const shape = JSON.stringify([fingerprint, pickers.map(([name]) => name), preview?.columns.length]);
    if (shape !== this.shape) this.build(pickers, preview?.columns ?? []);
    this.shape = shape;
    for (const [name, , options, decided] of pickers) {
      const box = this.boxes.get(name);
      if (options) setText(box.options[0], decided && !reading[name] ? `${decided} (detected)` : "Detect it");
      showIn(box, reading[name] ?? (options ? "" : decided));
    }
    setText(this.title, preview?.title ?? "");
    setText(this.notes, notes ?? "");
    this.table.parentElement.hidden = !preview;
    preview?.columns.forEach(([name, kind], i) => {
      showIn(this.names[i], name);
      showIn(this.kinds[i], kind);
    });
    const rows = preview?.columns[0][2].map((_, row) =>
      h("tr", {}, ...preview.columns.map(([, , cells]) => h("td", {}, cells[row]))),
    );
    this.table.tBodies[0].replaceChildren(...(rows ?? []));
  }

  build(pickers, columns) {
    const input = (options, properties) =>
      options ? h("select", properties, ...optionsOf(options)) : h("input", { type: "text", ...properties });
    this.boxes = new Map(
      pickers.map(([name, , options]) => [name, typedInto(input(options), (text) => this.choose(name, text))]),
    );
    this.pickers.replaceChildren(...pickers.map(([name, label]) => field(label, this.boxes.get(name))));
    const heads = (name, what, options) =>
      columns.map((_, i) =>
        typedInto(input(options, { ariaLabel: `${what} of column ${i + 1} of the file` }), (text) =>
          this.chooseFor(name, i + 1, text),
        ),
      );
    this.names = heads("names", "Name");
    this.kinds = heads("types", "Kind", [
      ["number", "number"],
      ["text", "text"],
    ]);
    const line = (boxes) => h("tr", {}, ...boxes.map((box) => h("th", {}, box)));
    this.table.replaceChildren(h("thead", {}, line(this.names), line(this.kinds)), h("tbody"));
  }
}

export { Preview };
