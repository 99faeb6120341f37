// A widget for each kind of control. It lasts as long as its control, since the visitor may be typing in it.
import { arrangeButtons, assign, button, h, setText } from "../dom.js";
import { say } from "../words.js";
import { checklist } from "./checklist.js";
import { field, showIn, showOptions, typedInto } from "./fields.js";
import { grid } from "./grid.js";
import { row } from "./row.js";
import { slider } from "./slider.js";
import { marked, shownNumber, storedNumber, unmarked } from "./spelling.js";

/** @import { Setting } from "./setting.js" */
/** @import { Words } from "./spelling.js" */
/**
 * `update` takes up the labels, options and words of each new page, and is followed by `show`.
 * @typedef {{
 *   element: HTMLElement,
 *   update?(widget: Protocol.Widget, control: Protocol.Control): void,
 *   show(value: string, latest: Protocol.Control): void,
 * }} Widget
 */

// A point and a painting have none, as they are set on the picture.
/** @param {Protocol.Control} control @param {Setting} setting @param {boolean} typable @returns {Widget | null} */
export function widgetFor({ widget }, setting, typable) {
  switch (widget.kind) {
    case "slider":
      return slider(widget, setting, typable);
    case "seed":
      return seed(widget, setting);
    case "menu":
      return menu(setting);
    case "tabs":
      return tabs(setting);
    case "switch":
      return toggle(setting);
    case "text":
      return widget.lines > 1 ? prose(setting) : text(widget, setting);
    case "row":
      return row(widget, setting);
    case "checklist":
      return checklist(setting);
    case "grid":
      return grid(widget, setting);
    case "point":
    case "paint":
      return null;
  }
}

/** @param {Protocol.SeedWidget} widget @param {Setting} setting @returns {Widget} */
function seed({ most }, setting) {
  const input = h("input.exact", { type: "text", inputMode: "numeric" });
  typedInto(input, (typed) => setting.set(typed));
  const next = button("", () => {
    const number = Number(input.value);
    setting.set(String(number < most ? Math.floor(number) + 1 : 0));
  });
  const numbered = h("label", {}, h("span", { "aria-hidden": "true" }, say("no.")), input);
  return {
    element: h(".seed", {}, next, numbered),
    /** @param {Protocol.SeedWidget} widget */
    update({ renew }, { label }) {
      setText(next, renew);
      assign(input, { ariaLabel: say("{label} number", { label }) });
    },
    show: (value) => showIn(input, value),
  };
}

/** @param {Setting} setting @returns {Widget} */
function menu(setting) {
  const name = new Text();
  const select = h("select");
  select.onchange = () => setting.set(select.value);
  return {
    element: field(name, select),
    /** @param {Protocol.ChoiceWidget} widget */
    update({ options }, { label }) {
      assign(name, { data: label });
      showOptions(select, options);
    },
    show(value) {
      select.value = value;
    },
  };
}

/** @param {Setting} setting @returns {Widget} */
function tabs(setting) {
  const element = h(".chips", { role: "group" });
  return {
    element,
    /** @param {Protocol.ChoiceWidget} widget */
    update({ options }, { label }) {
      assign(element, { ariaLabel: label });
      const buttons = options.map(([value, name]) => ({ id: value, label: name, onclick: () => setting.set(value) }));
      arrangeButtons(element, buttons);
    },
    show(value) {
      for (const each of element.querySelectorAll("button")) each.ariaPressed = String(each.value === value);
    },
  };
}

/** @param {Setting} setting @returns {Widget} */
function toggle(setting) {
  const name = new Text();
  const box = h("input", { type: "checkbox" });
  box.onchange = () => setting.set(box.checked ? "1" : "0");
  return {
    element: h("label.switch", {}, box, name),
    update(_, { label }) {
      assign(name, { data: label });
    },
    show(value) {
      box.checked = value === "1";
    },
  };
}

// Prose is valid at every keystroke, so the picture follows it.
/** @param {Setting} setting @returns {Widget} */
function prose(setting) {
  const name = new Text();
  const area = typedInto(h("textarea"), (typed) => setting.set(typed, true), "input");
  return {
    element: field(name, area),
    /** @param {Protocol.TextWidget} widget */
    update({ lines, placeholder }, { label }) {
      assign(name, { data: label });
      assign(area, { rows: lines, placeholder });
    },
    show: (value) => showIn(area, value),
  };
}

// Renaming a colour in a grid respells the letters. So typing waits for the reply to such an edit, and letters that
// were added at the end go after the earlier ones as they are spelt by then.
/** @param {HTMLInputElement} box @param {Setting} setting @param {(typed: string) => string} meant */
function lettersInto(box, setting, meant) {
  /** @type {string | null} The letters that the typing began after. There are none unless it began at the end. */
  let earlier = null;
  box.addEventListener("beforeinput", () => {
    earlier ??= box.selectionStart === box.value.length ? box.value : "";
  });
  box.addEventListener("blur", () => {
    earlier = null;
  });
  typedInto(box, (typed) => {
    const added = earlier && typed.startsWith(earlier) ? typed.slice(earlier.length) : "";
    earlier = null;
    const enter = () => setting.set(added ? setting.value + meant(added) : meant(typed));
    if (Object.keys(setting.link.gridEdits).length) setting.link.whenSettled(enter);
    else enter();
  });
}

/** @param {Protocol.TextWidget} widget @param {Setting} setting @returns {Widget} */
function text({ holds }, setting) {
  /** @type {Words} */
  let words = {};
  const name = new Text();
  const box = h("input", { type: "text", spellcheck: false });
  const isList = holds === "numbers";
  // While an example's colours are shown translated, the link has the letters of their English names.
  /** @param {string} letter */
  const storedLetter = (letter) =>
    Object.keys(words).find((stored) => words[stored] !== stored && words[stored] === letter.toLowerCase()) ?? letter;
  if (holds === "letters") lettersInto(box, setting, (typed) => [...typed].map(storedLetter).join(""));
  else typedInto(box, (typed) => setting.set(marked(isList ? storedNumber(typed, true) : typed, [typed], words)));
  return {
    element: field(name, box),
    /** @param {Protocol.TextWidget} widget */
    update({ placeholder }, control) {
      words = control.words;
      assign(name, { data: control.label });
      assign(box, { placeholder });
    },
    show(value) {
      const [text, translate] = unmarked(value, words);
      if (holds === "letters") showIn(box, [...text].map(translate).join(""));
      else showIn(box, isList ? shownNumber(text, true) : translate(text));
    },
  };
}
