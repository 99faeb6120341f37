// Shows a group of a page's buttons. Python describes each button by the changes that it makes to the link (the
// settings in the URL). The "actions" are the lesson's own buttons, and the "prompts" are those under “Try this”.
import { arrangeButtons } from "../dom.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */

/** @param {Element} parent @param {Link} link @param {Page} page @param {"actions" | "prompts"} group */
export function showButtons(parent, link, page, group) {
  // The changes are taken from the latest page, so that a second click builds on the first.
  /** @param {string} id */
  const press = (id) =>
    link.whenSettledIfOnline((latest) => {
      const pressed = latest[group].find((each) => each.id === id);
      if (pressed) link.changeAndReveal(pressed.changes);
    });
  const buttons = page[group].map(({ id, label }) => ({ id, label, onclick: () => press(id) }));
  arrangeButtons(parent, buttons);
}
