// Reads and sets one control's value in the link (the settings in the URL). Widgets, and clicks and drags on the
// picture, change the link through this class.
import { isResettingMenu, savedInputFor } from "./saved-input.js";

/** @import { GridEdits } from "../link/grid-edits.js" */
/** @import { Link } from "../link/link.js" */

export class Setting {
  /** @param {Link} link @param {Protocol.Control} control */
  constructor(link, control) {
    this.link = link;
    this.name = control.name;
    this.initialControl = control;
  }

  // The control on the latest page. It is undefined in the moment between a control's removal and its widget's.
  get control() {
    return this.link.page?.controls.find(({ name }) => name === this.name);
  }

  get value() {
    const { link, name } = this;
    const control = this.control ?? this.initialControl;
    // A draft is text that Python refused, which is shown so that it can be corrected. The controls that are set by
    // clicking on the picture have no text box to correct it in.
    const draft = ["point", "paint"].includes(control.widget.kind) ? null : link.drafts[name];
    const text = link.wanted[name] ?? control.default ?? control.value;
    // Python sends `displayed` when another control overrides part of this one's value.
    return draft ?? (text === control.value && control.displayed ? control.displayed : text);
  }

  // `moving` says that more changes will follow, as during a drag.
  /** @param {string} text @param {Protocol.Changes} otherChanges @param {GridEdits} edits */
  set(text, moving = false, otherChanges = {}, edits = {}) {
    const { control, link } = this;
    if (!control) return;
    const cleared = Object.fromEntries(control.resets.map((other) => [other, null]));
    // Going back to an earlier choice in a menu restores what the visitor had entered for it, such as a typed table.
    const restored = isResettingMenu(control) ? savedInputFor(link, control, text) : {};
    const own = { [this.name]: text === control.default ? null : text };
    // Besides making the change, this shows the answer if it was hidden for a guess.
    link.changeAndReveal({ ...cleared, ...restored, ...otherChanges, ...own }, moving, edits);
  }

  /** @param {string} text the cells of a grid (an editable table) @param {Protocol.GridEdit} edit */
  setGrid(text, edit) {
    const { control, link } = this;
    // A slider may override a cell. The cells on screen already show the slider's value, so an edit saves that value
    // with the rest and resets the slider. While a reply from Python is pending, the cells may lag behind the slider,
    // so then it is not reset.
    const resets = control?.resets ?? [];
    const isCurrent = [this.name, ...resets].every((name) => link.wanted[name] === link.page?.values[name]);
    const kept = isCurrent ? [] : resets.map((name) => [name, link.wanted[name] ?? null]);
    this.set(text, false, Object.fromEntries(kept), { [this.name]: edit });
  }

  // Fetches the pictures at all of this slider's positions. Call this when the visitor is about to move it.
  fetchSweep() {
    this.link.sweeps.want(this.name);
  }
}
