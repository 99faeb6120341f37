// The keys that work anywhere on the frontend: a clicker's two, Undo and Redo, and Escape.
import { leaveStory } from "./story.js";
import { directionOf } from "./turn.js";

/** @import { Link } from "../link/link.js" */
/** @import { Can } from "../frontend.js" */
/** @import { Dialog } from "./dialog.js" */

/** @param {KeyboardEvent} event */
function typingIn({ target }) {
  if (target instanceof HTMLTextAreaElement) return target;
  return target instanceof HTMLInputElement && target.type === "text" ? target : null;
}

/** @param {KeyboardEvent} event @param {Link} link @param {Dialog} dialog @param {Can} can */
export function hearKey(event, link, dialog, can) {
  const { key } = event; // which an autofilled box leaves out
  const direction = directionOf(key);
  if (direction && link.page?.adjacent) {
    event.preventDefault();
    dialog.close();
    typingIn(event)?.blur(); // what was typed belongs to this scene
    link.pager.turn(direction);
  } else if (key?.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !typingIn(event)) {
    event.preventDefault();
    if (event.shiftKey) link.history.redo();
    else link.history.undo();
  } else if (key === "Escape" && can.edit && link.page?.values.present && !dialog.element.open) {
    if (link.page.story?.step) leaveStory(link);
    else link.change({ present: null });
  }
}
