// The keyboard shortcuts: Page Down and Page Up (which a presentation clicker sends), Undo, Redo and Escape.
// A page has `adjacent` slides if it is part of a lecture or a story (a guided tour). `present` is presentation mode.
import { CLICKER_KEYS } from "../keyboard.js";
import { leaveStory } from "./story.js";

/** @import { Link } from "../link/link.js" */
/** @import { Dialog } from "./dialog.js" */

/** @param {KeyboardEvent} event */
function focusedTextBox({ target }) {
  if (target instanceof HTMLTextAreaElement) return target;
  return target instanceof HTMLInputElement && target.type === "text" ? target : null;
}

/** @param {KeyboardEvent} event @param {Link} link @param {Dialog} dialog */
export function handleShortcut(event, link, dialog) {
  const { key } = event; // The keydown event of a browser's autofill has no key.
  const direction = CLICKER_KEYS[key];
  if (direction && link.page?.adjacent) {
    event.preventDefault();
    dialog.close();
    focusedTextBox(event)?.blur(); // This commits the typed text, which belongs to the slide that is being left.
    link.pager.turn(direction);
  } else if (key?.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !focusedTextBox(event)) {
    event.preventDefault();
    if (event.shiftKey) link.history.redo();
    else link.history.undo();
  } else if (key === "Escape" && link.canEdit && link.page?.values.present && !dialog.element.open) {
    if (link.page.story?.step) leaveStory(link);
    else link.change({ present: null });
  }
}
