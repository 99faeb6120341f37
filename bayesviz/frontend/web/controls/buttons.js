// The buttons that Python offers.
import { arrangeButtons } from "../dom.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */

// A button takes its changes from the latest page, so a second click builds on the first.
/** @param {Element} parent @param {Link} link @param {Page} page @param {"actions" | "prompts"} group */
export function showButtons(parent, link, page, group) {
  /** @param {string} id */
  function press(id) {
    link.whenPressed((latest) => {
      const offered = latest[group].find((each) => each.id === id);
      if (offered) link.reveal(offered.changes);
    });
  }

  const buttons = page[group].map(({ id, label }) => ({ id, label, onclick: () => press(id) }));
  arrangeButtons(parent, buttons);
}
