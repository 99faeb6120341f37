// Keeping what the visitor has typed or painted when other data takes its place, so that it can come back.
import { mySetAside } from "../link/storage.js";
import { sceneOf } from "../link/values.js";
import { keepTable } from "./typed-table.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */

/** @param {Protocol.Control} control */
export const isResettingMenu = ({ widget, resets }) => widget.kind === "menu" && resets.length > 0;

// Work belongs to one choice in a menu, together with the choices in the menus that this one does not reset.
/** @param {Page} page @param {Protocol.Query} values @param {Protocol.Control} menu */
function workKey(page, values, menu) {
  const menus = page.controls.filter((each) => isResettingMenu(each) && !menu.resets.includes(each.name));
  const choices = menus.map((each) => [each.name, values[each.name] ?? each.default ?? each.value]);
  return JSON.stringify([page.lesson, menu.name, Object.fromEntries(choices)]);
}

// Notes the work in the link as it is now. A menu, an upload, an example or Reset may be about to replace it.
/** @param {Link} link */
export function keepWork(link) {
  const { page, wanted } = link;
  if (!page || page.adjacent || sceneOf(wanted) || wanted.practice) return; // a scene or a problem is not their own work
  const kept = mySetAside.read();
  for (const menu of page.controls.filter(isResettingMenu)) {
    const work = Object.entries(wanted).filter(([name]) => menu.resets.includes(name));
    kept[workKey(page, wanted, menu)] = Object.fromEntries(work);
  }
  mySetAside.write(kept);
  if (!wanted.present) keepTable(page, wanted);
}

// What the link held when this choice was last in use.
/** @param {Link} link @param {Protocol.Control} menu @param {string} choice @returns {Protocol.Query} */
export function workFor({ page, wanted }, menu, choice) {
  if (!page) return {};
  return mySetAside.read()[workKey(page, { ...wanted, [menu.name]: choice }, menu)] ?? {};
}
