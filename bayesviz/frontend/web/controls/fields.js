// The parts that forms are made of.
import { h } from "../dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Box */

/** @type {WeakMap<Box, string>} What each box was last known to hold. */
const shown = new WeakMap();
/** @type {WeakMap<Box, string | undefined>} The boxes with typing that is not yet entered, and what they held before. */
const unentered = new WeakMap();
/** @type {WeakMap<HTMLSelectElement, string>} The options that each menu has. */
const listed = new WeakMap();

/** @param {string | Node} label @param {Box} box */
export const field = (label, box) => h("label.field", {}, h("span", {}, label), box);

/** @param {string[][]} options each a value and its label */
export const optionsOf = (options) => options.map(([value, label]) => h("option", { value }, label));

// Options are replaced only when they differ, as the menu may be open.
/** @param {HTMLSelectElement} select @param {string[][]} options */
export function showOptions(select, options) {
  const text = JSON.stringify(options);
  if (listed.get(select) !== text) select.replaceChildren(...optionsOf(options));
  listed.set(select, text);
}

// A reply from Python never wipes what is being typed. Its text waits until the visitor leaves the box.
/** @param {Box} box @param {string} text */
export function showIn(box, text) {
  if (shown.get(box) !== text && !unentered.has(box)) write(box, text);
  shown.set(box, text);
}

// Whether the box holds what the link has, and nothing that is typed but not yet entered.
/** @param {Box} box */
export const showsLink = (box) => shown.get(box) === box.value;

// Text that was selected, so that typing would replace it, stays selected.
/** @param {Box} box @param {string} text */
function write(box, text) {
  const typable = box instanceof HTMLInputElement && box.matches(":focus");
  const selected = typable && box.selectionStart === 0 && box.selectionEnd === box.value.length;
  box.value = text;
  if (selected) box.select();
}

/** @template {Box} B @param {B} box @param {(text: string) => void} set @param {"change" | "input"} event */
export function typedInto(box, set, event = "change") {
  box.addEventListener("input", () => {
    if (!unentered.has(box)) unentered.set(box, shown.get(box));
  });
  // Typing that was taken back ends without a change, so any text that has waited is written now.
  box.addEventListener("blur", () => {
    if (unentered.get(box) !== box.value) return;
    unentered.delete(box);
    box.value = shown.get(box) ?? "";
  });
  box.addEventListener(event, () => {
    unentered.delete(box);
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
