// Builds the widget for each kind of control. The simple widgets are here, and the others have their own files.
import { assign, button, h, setButtons, setText } from "../dom.js";
import { say } from "../i18n.js";
import { checklist } from "./checklist.js";
import { field, onCommit, setOptions, setValue } from "./fields.js";
import { grid } from "./grid.js";
import { decodeText, delocalizeNumber, encodeText, localizeNumber } from "./localize.js";
import { row } from "./row.js";
import { slider } from "./slider.js";

/** @import { Words } from "./localize.js" */
/**
 * With each reply from Python, the control's label is written into `label`, and `update` gets the options and limits.
 * `show` then displays the value, and is also called whenever the value changes between replies.
 * @typedef {{
 *   element: HTMLElement,
 *   label?: Node,
 *   update?(widget: Protocol.Widget, control: Protocol.Control): void,
 *   show(value: string, control: Protocol.Control): void,
 * }} Widget
 */

/** @param {Protocol.Widget} widget @param {Setting} setting @returns {Widget | null} */
export function createWidget(widget, setting) {
  switch (widget.kind) {
    case "slider":
      return slider(widget, setting);
    case "seed":
      return seed(widget, setting);
    case "menu":
      return menu(setting);
    case "tabs":
      return tabs(setting);
    case "switch":
      return toggle(setting);
    case "text":
      return widget.lines > 1 ? textArea(setting) : textBox(widget, setting);
    case "row":
      return row(widget, setting);
    case "checklist":
      return checklist(setting);
    case "grid":
      return grid(widget, setting);
    case "point":
    case "paint":
      return null; // These are set by clicking on the picture. See pointer-tools.js.
  }
}

// A box for a random seed, with a button that moves on to the next seed.
/** @param {Protocol.SeedWidget} widget @param {Setting} setting @returns {Widget} */
function seed({ max_seed: maxSeed }, setting) {
  const input = onCommit(h("input.exact", { type: "text", inputMode: "numeric" }), (text) => setting.set(text));
  const nextButton = button("", () => {
    const number = Number(input.value);
    setting.set(String(number < maxSeed ? Math.floor(number) + 1 : 0));
  });
  return {
    element: h(".seed", nextButton, h("label", h("span", { ariaHidden: "true" }, say("no.")), input)),
    /** @param {Protocol.SeedWidget} widget */
    update({ button_label: buttonLabel }, { label }) {
      setText(nextButton, buttonLabel);
      assign(input, { ariaLabel: say("{label} number", { label }) });
    },
    show: (value) => setValue(input, value),
  };
}

/** @param {Setting} setting @returns {Widget} */
function menu(setting) {
  const label = new Text();
  const select = h("select");
  select.onchange = () => setting.set(select.value);
  return {
    element: field(label, select),
    label,
    /** @param {Protocol.ChoiceWidget} widget */
    update: ({ options }) => setOptions(select, options),
    show: (value) => assign(select, { value }),
  };
}

/** @param {Setting} setting @returns {Widget} */
function tabs(setting) {
  const element = h(".chips", { role: "group" });
  return {
    element,
    /** @param {Protocol.ChoiceWidget} widget */
    update({ options }, control) {
      assign(element, { ariaLabel: control.label });
      const buttons = options.map(([id, label]) => ({ id, label, onclick: () => setting.set(id) }));
      setButtons(element, buttons);
    },
    show(value) {
      for (const each of element.querySelectorAll("button")) each.ariaPressed = String(each.value === value);
    },
  };
}

/** @param {Setting} setting @returns {Widget} */
function toggle(setting) {
  const label = new Text();
  const checkbox = h("input", { type: "checkbox" });
  checkbox.onchange = () => setting.set(checkbox.checked ? "1" : "0");
  const element = h("label.switch", checkbox, label);
  return { element, label, show: (value) => assign(checkbox, { checked: value === "1" }) };
}

// Free text is valid after every keystroke, so the picture follows the typing.
/** @param {Setting} setting @returns {Widget} */
function textArea(setting) {
  const label = new Text();
  const area = onCommit(h("textarea"), (text) => setting.set(text, { moreToCome: true }), "input");
  return {
    element: field(label, area),
    label,
    /** @param {Protocol.TextWidget} widget */
    update: ({ lines, placeholder }) => assign(area, { rows: lines, placeholder }),
    show: (value) => setValue(area, value),
  };
}

// Handles typing in a box that holds a letter for each ball drawn, such as RRB for red, red, blue.
//
// Renaming a colour in the editable table makes Python rewrite these letters. So while such an edit is pending, typed
// letters wait for the reply. Letters that were typed at the end are then appended to the rewritten ones.
/** @param {HTMLInputElement} input @param {Setting} setting @param {(typed: string) => string} toUrlLetters */
function connectLetters(input, setting, toUrlLetters) {
  /** @type {string | null} The text when the typing began, or "" if the caret was not at its end. */
  let prefix = null;
  input.addEventListener("beforeinput", () => {
    prefix ??= input.selectionStart === input.value.length ? input.value : "";
  });
  input.addEventListener("blur", () => {
    prefix = null;
  });
  onCommit(input, (text) => {
    const added = prefix && text.startsWith(prefix) ? text.slice(prefix.length) : "";
    prefix = null;
    const commit = () => setting.set(added ? setting.value + toUrlLetters(added) : toUrlLetters(text));
    if (Object.keys(setting.state.gridEdits).length) setting.state.whenUpToDate(commit);
    else commit();
  });
}

// A single line of words, numbers or letters.
/** @param {Protocol.TextWidget} widget @param {Setting} setting @returns {Widget} */
function textBox({ content_type: contentType }, setting) {
  /** @type {Words} */
  let words = {}; // the translation of each English word in the built-in examples
  const label = new Text();
  const input = h("input", { type: "text", spellcheck: false });
  const isList = contentType === "numbers";
  // While an example's colours are shown translated, the URL holds the initials of their English names.
  /** @param {string} letter */
  const toUrlLetter = (letter) =>
    Object.keys(words).find((key) => words[key] !== key && words[key] === letter.toLowerCase()) ?? letter;
  if (contentType === "letters") connectLetters(input, setting, (text) => [...text].map(toUrlLetter).join(""));
  else onCommit(input, (text) => setting.set(encodeText(isList ? delocalizeNumber(text, true) : text, [text], words)));
  return {
    element: field(label, input),
    label,
    /** @param {Protocol.TextWidget} widget */
    update({ placeholder }, control) {
      words = control.words;
      assign(input, { placeholder });
    },
    show(value) {
      const [text, translate] = decodeText(value, words);
      if (contentType === "letters") setValue(input, [...text].map(translate).join(""));
      else setValue(input, isList ? localizeNumber(text, true) : translate(text));
    },
  };
}
