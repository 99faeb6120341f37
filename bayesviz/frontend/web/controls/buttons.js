// Shows the lesson's own buttons ("actions"), or those under “Try this” ("prompts"). Python describes each button by
// the changes that it makes to the settings.
import { setButtons } from "../dom.js";

/** @param {Element} parent @param {PageState} state @param {Page} page @param {"actions" | "prompts"} group */
export function showButtons(parent, state, page, group) {
  /** @param {string} id */
  function press(id) {
    // The changes are taken from the latest page that Python has sent, so that a second click builds on the first.
    /** @param {Page} latest */
    const apply = (latest) => {
      const pressed = latest[group].find((each) => each.id === id);
      if (pressed) state.changeAndRevealAnswer(pressed.changes);
    };
    state.whenUpToDate(apply, { dropIfServerDown: true });
  }
  const buttons = page[group].map(({ id, label }) => ({ id, label, onclick: () => press(id) }));
  setButtons(parent, buttons);
}
