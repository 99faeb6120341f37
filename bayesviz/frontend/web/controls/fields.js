// Helpers for form fields. They make sure that a reply from Python never overwrites what the visitor is typing.
import { h, needsRebuilding } from "../dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Input */

/** @type {WeakMap<Input, string>} Each input's latest text from `setValue`, or from a finished edit. */
const knownText = new WeakMap();
/** @type {WeakMap<Input, string | undefined>} For each input that is being edited, the text that it had before. */
const textBeforeTyping = new WeakMap();

/** @param {string | Node} label @param {Input} input */
export const field = (label, input) => h("label.field", h("span", label), input);

/** @param {string[][]} options pairs of a value and its label */
export const optionElements = (options) => options.map(([value, label]) => h("option", { value }, label));

// The options are replaced only when they have changed, because the menu may be open.
/** @param {HTMLSelectElement} select @param {string[][]} options */
export function setOptions(select, options) {
  if (needsRebuilding(select, JSON.stringify(options))) select.replaceChildren(...optionElements(options));
}

// Shows text in an input. If the visitor is typing there, the text waits until they leave the input.
/** @param {Input} input @param {string} text */
export function setValue(input, text) {
  if (knownText.get(input) !== text && !textBeforeTyping.has(input)) overwrite(input, text);
  knownText.set(input, text);
}

/** @param {Input} input */
export const hasUncommittedText = (input) => knownText.get(input) !== input.value;

// If the whole text was selected, the new text is selected too, so that typing still replaces it.
/** @param {Input} input @param {string} text */
function overwrite(input, text) {
  const isFocusedBox = input instanceof HTMLInputElement && input.matches(":focus");
  const wasSelected = isFocusedBox && input.selectionStart === 0 && input.selectionEnd === input.value.length;
  input.value = text;
  if (wasSelected) input.select();
}

// Calls `commit` with the text when an edit is finished ("change") or at each keystroke ("input"). Returns the input.
/** @template {Input} T @param {T} input @param {(text: string) => void} commit @param {"change" | "input"} event */
export function onCommit(input, commit, event = "change") {
  input.addEventListener("input", () => {
    if (!textBeforeTyping.has(input)) textBeforeTyping.set(input, knownText.get(input));
  });
  // Typing that restores the old text ends without a change event, so any text that was waiting is shown now.
  input.addEventListener("blur", () => {
    if (textBeforeTyping.get(input) !== input.value) return;
    textBeforeTyping.delete(input);
    input.value = knownText.get(input) ?? "";
  });
  input.addEventListener(event, () => {
    textBeforeTyping.delete(input);
    knownText.set(input, input.value);
    commit(input.value);
  });
  return input;
}

/** @param {(file: File) => void} onChoose */
export function fileInput(onChoose) {
  const input = h("input", { type: "file" });
  input.onchange = () => input.files?.[0] && onChoose(input.files[0]);
  return input;
}
