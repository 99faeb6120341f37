// Changing the language builds a new frontend. This gives it whatever the old one had that is neither in the URL nor in
// the browser's storage: changes that still await Python's reply, half-typed text, open panels and the focus.

import { hasUncommittedText } from "../controls/fields.js";
import { sameValues } from "../state/values.js";

/** @import { Frontend } from "../frontend.js" */
/** @typedef {(next: Frontend) => void} HandOver */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextBox */

/** @type {WeakMap<Frontend, HandOver>} Work that waits until Python's first reply to the frontend. */
const pendingHandOvers = new WeakMap();

// Closes a frontend, and returns a function that gives its work to the next one.
/** @param {Frontend} old @returns {HandOver} */
export function closeAndHandOver(old) {
  // These are copied first, because a box that loses the focus commits its text, even if that is half typed.
  const { snapshot, isAwaitingReply } = old.state;
  const [rejectedInput, gridEdits] = [{ ...old.state.rejectedInput }, { ...old.state.gridEdits }];
  old.close();
  const pending = pendingHandOvers.get(old);
  if (pending) return pending;
  const restoreFocus = detachFocus(old.root);

  return function handOver(next) {
    pendingHandOvers.set(next, handOver);
    next.state.whenUpToDate(() => {
      pendingHandOvers.delete(next);
      next.ownData.pasteBox.value = old.ownData.pasteBox.value;
      next.quiz.guess.value = old.quiz.guess.value;
      next.ownData.element.open = old.ownData.element.open;
      next.exportPanel.element.open = old.exportPanel.element.open;
      next.controls.moreSettings.open = old.controls.moreSettings.open;
      if (isAwaitingReply || !sameValues(snapshot.values, next.state.values)) {
        next.state.history.addStep(); // for Undo
        next.state.restore(snapshot);
      }
      // Text that was rejected is sent again, so that it comes back with its notice in this language.
      if (Object.keys(rejectedInput).length) next.state.amend(rejectedInput, { gridEdits });
      restoreFocus(next.root);
    });
  };
}

/** @param {Element} root */
const textBoxesIn = (root) =>
  /** @type {TextBox[]} */ ([...root.querySelectorAll(":is(input[type=text], textarea):not(dialog *)")]);

// Takes the focus out of `root`, and returns a function that puts it into the corresponding box of the new root.
/** @param {Element} root @returns {(newRoot: Element) => void} */
function detachFocus(root) {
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
