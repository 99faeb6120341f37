// One value of the link, as a widget or the pointer reads and sets it.
import { isResettingMenu, workFor } from "./typed-work.js";

/** @import { GridEdits } from "../link/grid-edits.js" */
/** @import { Link } from "../link/link.js" */

export class Setting {
  /** @param {Link} link @param {Protocol.Control} control */
  constructor(link, control) {
    this.link = link;
    this.name = control.name;
    this.first = control;
  }

  // As the latest page has it. A widget may outlive its control by a moment.
  get control() {
    return this.link.page?.controls.find(({ name }) => name === this.name);
  }

  get value() {
    const { link, name } = this;
    const control = this.control ?? this.first;
    // Only typed text is worth keeping as a draft. A painting has no box in which to mend it.
    const draft = ["point", "paint"].includes(control.widget.kind) ? null : link.drafts[name];
    const text = link.wanted[name] ?? control.default ?? control.value;
    return draft ?? (text === control.value && control.displayed ? control.displayed : text);
  }

  /** @param {string} text @param {Protocol.Changes} also @param {GridEdits} edits */
  set(text, moving = false, also = {}, edits = {}) {
    const { control, link } = this;
    if (!control) return;
    const cleared = Object.fromEntries(control.resets.map((other) => [other, null]));
    // What a choice in a menu takes out of the link, such as a typed table, comes back when the choice does.
    const returning = isResettingMenu(control) ? workFor(link, control, text) : {};
    const own = { [this.name]: text === control.default ? null : text };
    link.reveal({ ...cleared, ...returning, ...also, ...own }, moving, edits);
  }

  /** @param {string} text a grid's cells @param {Protocol.GridEdit} edit */
  setEdited(text, edit) {
    const { control, link } = this;
    // An edit resets a slider because the cells already hold its value. They do not while a reply is still due.
    const resets = control?.resets ?? [];
    const isCurrent = [this.name, ...resets].every((name) => link.wanted[name] === link.page?.values[name]);
    const kept = isCurrent ? [] : resets.map((name) => [name, link.wanted[name] ?? null]);
    this.set(text, false, Object.fromEntries(kept), { [this.name]: edit });
  }

  // The visitor is about to move this slider.
  reach() {
    this.link.sweeps.want(this.name);
  }

  release() {
    this.link.release();
  }
}
