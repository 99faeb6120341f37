// Moves the focus and any half-typed text into the new copy of the page that is built when the language changes.
import { hasUncommittedText } from "./fields.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextBox */

/** @param {Element} root */
const textBoxesIn = (root) =>
  /** @type {TextBox[]} */ ([...root.querySelectorAll(":is(input[type=text], textarea):not(dialog *)")]);

// Takes the focus out of `root`, and returns a function that puts it into the corresponding box of the new root.
/** @param {Element} root @returns {(newRoot: Element) => void} */
export function detachFocus(root) {
  const boxes = textBoxesIn(root);
  const box = boxes.find((each) => each === document.activeElement);
  if (!box) return () => {};
  const committedText = hasUncommittedText(box) ? null : box.value;

  // Keys that are pressed while neither root is on the page go into an invisible copy of the box.
  const copy = /** @type {TextBox} */ (box.cloneNode());
  copy.style.cssText = "position: fixed; top: 0; opacity: 0";
  document.body.append(copy);
  copy.focus({ preventScroll: true });
  copy.setSelectionRange(box.selectionStart, box.selectionEnd);

  return (newRoot) => {
    const { value, selectionStart, selectionEnd } = copy;
    copy.remove();
    const newBox = textBoxesIn(newRoot)[boxes.indexOf(box)];
    newBox?.focus();
    if (newBox !== document.activeElement) return;
    newBox.select();
    // A value that is merely assigned would not count as typed, so neither Enter nor leaving the box would commit it.
    if (value !== committedText) document.execCommand("insertText", false, value);
    else if (selectionStart === 0 && selectionEnd === value.length) return;
    // The new box may hold the text in another language, so the selection keeps its distance from the end.
    const growth = newBox.value.length - value.length;
    const [start, end] = [selectionStart, selectionEnd].map((offset) => Math.max(0, (offset ?? 0) + growth));
    newBox.setSelectionRange(start, end);
  };
}
