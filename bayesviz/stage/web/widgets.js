// A widget for each kind of control in lessons/controls.py. Each is built from its description and
// `hand` (set, reach and rest), and returns its element and a function that shows a value.
import { button, h } from "./dom.js";

const PLAY_STEP = 110; // ms

const readCells = (text) =>
  text.split("~").map((row) => row.split("_").map((cell) => cell.replace(/%7E|%5F|%25/g, unescape)));
const writeCells = (rows) =>
  rows
    .map((row) => row.map((cell) => cell.replace(/[~_%]/g, (c) => ({ "~": "%7E", _: "%5F", "%": "%25" })[c])).join("_"))
    .join("~");

const field = (label, input) => h("label.field", {}, h("span", {}, label), input);
const optionsOf = (options) => options.map(([value, label]) => h("option", { value }, label));

// Writes only news, so that an answer from Python never wipes what is being typed.
function showIn(input, text) {
  if (input.shown !== text) input.value = input.shown = text;
}

function typedInto(input, set) {
  input.onchange = () => set((input.shown = input.value));
  return input;
}

function slider(control, hand) {
  let { stops } = control;
  let [offset, held, playing] = [0, false, null];
  const range = h("input", { type: "range" });
  const exact = typedInto(
    h("input.exact", { type: "text", readOnly: Boolean(control.fixed), autocomplete: "off" }),
    // A bare number is in the unit that the box shows. A fraction is what it says.
    (text) => hand.set(/^[\s+−-]*[\d.,][\d\s.,]*(e-?\d+\s*)?$/i.test(text) ? text.trim() + control.unit : text),
  );
  const name = h("span");
  const move = () => hand.set(stops[range.value - offset][0], true);
  const play =
    control.play && button("▶", () => (playing ? pause() : start()), { className: "play", "aria-label": "Play" });

  function pause() {
    clearInterval(playing);
    playing = null;
    if (play) Object.assign(play, { textContent: "▶", ariaLabel: "Play" });
  }

  function start() {
    if (range.value === range.max) range.value = range.min;
    Object.assign(play, { textContent: "❚❚", ariaLabel: "Pause" });
    hand.reach();
    move();
    playing = setInterval(
      () => {
        if (range.value === range.max || !range.isConnected) return pause();
        range.stepUp();
        move();
      },
      Math.max(PLAY_STEP, 5000 / stops.length),
    );
  }

  range.oninput = () => (pause(), move());
  range.onpointerenter = range.onfocus = hand.reach;
  range.onpointerdown = () => ((held = true), hand.reach());
  range.onpointerup = range.onpointercancel = range.onblur = () => ((held = false), hand.rest());

  function show(value, latest) {
    // A typed value is an extra stop. It goes once the hand has let go, as the track must not shift under it.
    if (!held && !playing && latest.stops.some(([text]) => text === value)) stops = latest.stops;
    const counting = stops.every(([text], i) => Number(text) === Number(stops[0][0]) + i && /^\d+$/.test(text));
    offset = counting ? Number(stops[0][0]) : 0;
    const at = stops.findIndex(([text]) => text === value);
    Object.assign(range, { min: offset, max: offset + stops.length - 1, ariaLabel: latest.label });
    if (at >= 0) Object.assign(range, { value: offset + at, ariaValueText: stops[at][1] });
    exact.ariaLabel = `Exact value: ${latest.label}`;
    if (name.textContent !== latest.label) name.textContent = latest.label;
    showIn(exact, stops[at]?.[1] ?? value);
  }

  return { element: h(".slider", {}, name, exact, play, range), show };
}

function seed({ label, renew, most }, { set }) {
  const input = typedInto(h("input.exact", { type: "text", inputMode: "numeric" }), set);
  const next = button(renew, () => set(String(Number(input.value) < most ? Math.floor(input.value) + 1 : 0)));
  return {
    element: h(
      ".seed",
      {},
      next,
      h(
        "label",
        {},
        h("span", { "aria-hidden": "true" }, "no."),
        Object.assign(input, { ariaLabel: `${label} number` }),
      ),
    ),
    show: (value) => showIn(input, value),
  };
}

function menu({ label, options }, { set }) {
  const select = h("select", { onchange: () => set(select.value) }, ...optionsOf(options));
  return { element: field(label, select), show: (value) => (select.value = value) };
}

function tabs({ label, options }, { set }) {
  const buttons = options.map(([value, text]) => button(text, () => set(value), { value }));
  const show = (value) => buttons.forEach((each) => (each.ariaPressed = each.value === value));
  return { element: h(".chips", { role: "group", "aria-label": label }, ...buttons), show };
}

function toggle({ label }, { set }) {
  const box = h("input", { type: "checkbox", onchange: () => set(box.checked ? "1" : "0") });
  return { element: h("label.switch", {}, box, label), show: (value) => (box.checked = value === "1") };
}

function text({ label, lines, placeholder }, { set }) {
  const input =
    lines > 1
      ? h("textarea", { rows: lines, placeholder })
      : h("input", { type: "text", placeholder, spellcheck: false });
  // Prose is valid at every keystroke, so the picture follows it.
  if (lines > 1) input.oninput = () => set((input.shown = input.value), true);
  else typedInto(input, set);
  return { element: field(label, input), show: (value) => showIn(input, value) };
}

// A `private` row comes from a visitor's file, so only the cells that the hand has changed are written.
function row({ label, fields, blank, private: usual }, { set, value }) {
  function commit(i, cell) {
    const [, ...changes] = readCells(value());
    if (!changes.length) return set(writeCells([inputs.map((input) => input.value)]));
    const others = changes.filter(([position]) => position && Number(position) !== i + 1);
    set(`~${writeCells([...others, [String(i + 1), cell]])}`);
  }
  const inputs = fields.map(([, options], i) => {
    const choices = options && optionsOf([["", blank], ...options.map((option) => [option, option])]);
    const input = choices ? h("select", {}, ...choices) : h("input", { type: "text", placeholder: blank });
    return typedInto(input, (cell) => commit(i, cell));
  });
  function show(value) {
    const [cells, ...changes] = readCells(value);
    const changed = Object.fromEntries(changes);
    inputs.forEach((input, i) => {
      const cell = (changes.length ? (changed[i + 1] ?? usual?.[i]) : cells[i]) ?? "";
      if (input.options && ![...input.options].some((option) => option.value === cell))
        input.append(...optionsOf([[cell, cell]]));
      showIn(input, cell);
    });
  }
  return {
    element: h(
      "fieldset.row",
      {},
      h("legend", {}, label),
      ...inputs.map((input, i) => fields[i][1]?.length !== 0 && field(fields[i][0], input)),
    ),
    show,
  };
}

const WIDGETS = { slider, seed, menu, tabs, switch: toggle, text, row };

export { WIDGETS, field, optionsOf, readCells, showIn, typedInto, writeCells };
