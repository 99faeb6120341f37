// Saves the text and the data points that the visitor has entered for each choice in a menu, such as that of data sets.
// Another choice clears that input from the link (the settings in the URL), and going back to the choice restores it.
// `link.wanted` holds the values that the visitor has asked for, which may be newer than those of `link.page`.
import { storedSavedInput } from "../link/storage.js";
import { slideNumberOf } from "../link/values.js";
import { recordTable } from "./table-history.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */

/** @param {Protocol.Control} control */
export const isResettingMenu = ({ widget, resets }) => widget.kind === "menu" && resets.length > 0;

// Input is saved under the choice in this menu, together with the choices in the menus that this one does not reset.
/** @param {Page} page @param {Protocol.Query} values @param {Protocol.Control} menu */
function storageKey(page, values, menu) {
  const menus = page.controls.filter((each) => isResettingMenu(each) && !menu.resets.includes(each.name));
  const choices = menus.map((each) => [each.name, values[each.name] ?? each.default ?? each.value]);
  return JSON.stringify([page.lesson, menu.name, Object.fromEntries(choices)]);
}

// Saves the input that the link holds now. A menu, an upload, an example or Reset may be about to replace it.
/** @param {Link} link */
export function saveInput(link) {
  const { page, wanted } = link;
  // The values of a slide or a practice problem are not the visitor's own input. Only a slide, or a step of a
  // guided tour, has `adjacent`.
  if (!page || page.adjacent || slideNumberOf(wanted) || wanted.practice) return;
  const saved = storedSavedInput.read();
  for (const menu of page.controls.filter(isResettingMenu)) {
    const input = Object.entries(wanted).filter(([name]) => menu.resets.includes(name));
    saved[storageKey(page, wanted, menu)] = Object.fromEntries(input);
  }
  storedSavedInput.write(saved);
  if (!wanted.present) recordTable(page, wanted); // `present` is set in presenter mode.
}

// Returns the input that the link held when this choice was last in use.
/** @param {Link} link @param {Protocol.Control} menu @param {string} choice @returns {Protocol.Query} */
export function savedInputFor({ page, wanted }, menu, choice) {
  if (!page) return {};
  return storedSavedInput.read()[storageKey(page, { ...wanted, [menu.name]: choice }, menu)] ?? {};
}
