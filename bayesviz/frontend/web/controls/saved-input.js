// Saves the text and the data points that the visitor has entered for each choice in a menu, such as that of data sets.
// Another choice clears that input (the controls named in the menu's `resets`), and going back restores it.

import { isPresenting, isSlide, slideNumberOf } from "../state/values.js";
import { storedSavedInput } from "../storage/stored-values.js";
import { recordTable } from "./table-history.js";

/** @param {Protocol.Control} control */
export const isResettingMenu = ({ widget, resets }) => widget.kind === "menu" && resets.length > 0;

// Input is saved under the choice in this menu, together with the choices in the menus that this one does not reset.
/** @param {Page} page @param {Protocol.Query} values @param {Protocol.Control} menu */
function storageKey(page, values, menu) {
  const menus = page.controls.filter((each) => isResettingMenu(each) && !menu.resets.includes(each.name));
  const choices = menus.map((each) => [each.name, values[each.name] ?? each.default ?? each.value]);
  return JSON.stringify([page.lesson, menu.name, Object.fromEntries(choices)]);
}

// Saves the input that the settings hold now. A menu, an upload, an example or Reset may be about to replace it.
/** @param {PageState} state */
export function saveInput(state) {
  const { page, values } = state;
  // The values of a slide or a practice problem are not the visitor's own input.
  if (!page || isSlide(page) || slideNumberOf(values) || values.practice) return;
  const saved = storedSavedInput.read();
  for (const menu of page.controls.filter(isResettingMenu)) {
    const input = Object.entries(values).filter(([name]) => menu.resets.includes(name));
    saved[storageKey(page, values, menu)] = Object.fromEntries(input);
  }
  storedSavedInput.write(saved);
  if (!isPresenting(values)) recordTable(page, values); // for the history of typed tables
}

// Returns the input that the settings held when this choice was last in use.
/** @param {PageState} state @param {Protocol.Control} menu @param {string} choice @returns {Protocol.Query} */
export function savedInputFor({ page, values }, menu, choice) {
  if (!page) return {};
  return storedSavedInput.read()[storageKey(page, { ...values, [menu.name]: choice }, menu)] ?? {};
}
