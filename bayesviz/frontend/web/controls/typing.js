// Carrying the focus, and text that is half typed, from one frontend into another that is laid out alike.
import { showsLink } from "./fields.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextBox */

/** @param {Element} root */
const textBoxesIn = (root) =>
  /** @type {TextBox[]} */ ([...root.querySelectorAll(":is(input[type=text], textarea):not(dialog *)")]);

// Takes the focus out of this root. The function that it returns puts the focus into the same box of another.
/** @param {Element} root @returns {(other: Element) => void} */
export function liftTyping(root) {
  const boxes = textBoxesIn(root);
  const box = boxes.find((each) => each === document.activeElement);
  if (!box) return () => {};
  const untouched = showsLink(box) ? box.value : null;

  // Keys that are pressed while neither frontend is on the page go into an unseen copy of the box.
  const copy = /** @type {TextBox} */ (box.cloneNode());
  copy.style.cssText = "position: fixed; top: 0; opacity: 0";
  document.body.append(copy);
  copy.focus({ preventScroll: true });
  copy.setSelectionRange(box.selectionStart, box.selectionEnd);

  return (other) => {
    const { value, selectionStart, selectionEnd } = copy;
    copy.remove();
    const next = textBoxesIn(other)[boxes.indexOf(box)];
    next?.focus();
    if (next !== document.activeElement) return;
    next.select();
    // A value that is merely assigned would not count as typed, so neither Enter nor leaving the box would enter it.
    if (value !== untouched) document.execCommand("insertText", false, value);
    else if (selectionStart === 0 && selectionEnd === value.length) return;
    const growth = next.value.length - value.length;
    const [start, end] = [selectionStart, selectionEnd].map((place) => Math.max(0, (place ?? 0) + growth));
    next.setSelectionRange(start, end);
  };
}
