// The parts that forms are made of.
import { h } from "../dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Box */

/** @type {WeakMap<Box, string>} What each box was last known to hold. */
const shown = new WeakMap();

/** @param {string | Node} label @param {Box} box */
export const field = (label, box) => h("label.field", {}, h("span", {}, label), box);

/** @param {string[][]} options each a value and its label */
export const optionsOf = (options) => options.map(([value, label]) => h("option", { value }, label));

// Writes only news, so that a reply from Python never wipes what is being typed.
/** @param {Box} box @param {string} text */
export function showIn(box, text) {
  if (shown.get(box) !== text) box.value = text;
  shown.set(box, text);
}

/** @template {Box} B @param {B} box @param {(text: string) => void} set @param {"change" | "input"} event */
export function typedInto(box, set, event = "change") {
  box.addEventListener(event, () => {
    shown.set(box, box.value);
    set(box.value);
  });
  return box;
}

/** @param {(file: File) => void} take */
export function fileInput(take) {
  const input = h("input", { type: "file" });
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  return input;
}
