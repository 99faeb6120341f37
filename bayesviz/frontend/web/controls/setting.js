// Reads and sets the value of one control. Widgets, and clicks and drags on the picture, go through this class.
import { isResettingMenu, savedInputFor } from "./saved-input.js";

/** @import { ChangeOptions } from "../state/page-state.js" */

export class Setting {
  /** @param {PageState} state @param {Protocol.Control} control */
  constructor(state, control) {
    this.state = state;
    this.name = control.name;
    this.initialControl = control;
  }

  // The control on the latest page. It is undefined in the moment between a control's removal and its widget's.
  get control() {
    return this.state.page?.controls.find(({ name }) => name === this.name);
  }

  get value() {
    const { state, name } = this;
    const control = this.control ?? this.initialControl;
    // The controls that are set by clicking on the picture have no text box in which to correct a rejected value.
    const rejected = ["point", "paint"].includes(control.widget.kind) ? null : state.rejectedInput[name];
    const text = state.values[name] ?? control.default ?? control.value;
    // Python sends `displayed` when another control overrides part of this one's value.
    return rejected ?? (text === control.value && control.displayed ? control.displayed : text);
  }

  /** @param {string} text @param {ChangeOptions & { otherChanges?: Protocol.Changes }} options */
  set(text, { otherChanges, ...options } = {}) {
    const { control, state } = this;
    if (!control) return;
    const cleared = Object.fromEntries(control.resets.map((other) => [other, null]));
    // Going back to an earlier choice in a menu restores what the visitor had entered for it, such as a typed table.
    const restored = isResettingMenu(control) ? savedInputFor(state, control, text) : {};
    const own = { [this.name]: text === control.default ? null : text }; // null returns a setting to its default.
    state.changeAndRevealAnswer({ ...cleared, ...restored, ...otherChanges, ...own }, options);
  }

  /** @param {string} text the cells of a grid (an editable table) @param {Protocol.GridEdit} edit */
  setGrid(text, edit) {
    const { control, state } = this;
    // A slider may override a cell. The cells on screen already show the slider's value, so an edit saves that value
    // with the rest and resets the slider. While a reply from Python is pending, the cells may lag behind the slider,
    // so then it is not reset.
    const resets = control?.resets ?? [];
    const isCurrent = [this.name, ...resets].every((name) => state.values[name] === state.page?.values[name]);
    const kept = isCurrent ? [] : resets.map((name) => [name, state.values[name] ?? null]);
    this.set(text, { otherChanges: Object.fromEntries(kept), gridEdits: { [this.name]: edit } });
  }
}
