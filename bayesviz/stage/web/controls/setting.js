// One value of the link, as a widget or the pointer reads and sets it.
import { mySetAside } from "../link/storage.js";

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

  /** @param {string} text @param {Protocol.Changes} also */
  set(text, moving = false, also = {}) {
    const { control, link } = this;
    if (!control) return;
    const cleared = Object.fromEntries(control.resets.map((other) => [other, null]));
    const returning = isResettingMenu(control) ? this.setAside(control.resets, text) : {};
    link.reveal({ ...cleared, ...returning, ...also, [this.name]: text === control.default ? null : text }, moving);
  }

  // What a choice in a menu takes out of the link, such as a typed table, comes back when the choice does.
  /** @param {string[]} resets @param {string} choice */
  setAside(resets, choice) {
    const { link, name } = this;
    const menus = link.page?.controls.filter((each) => isResettingMenu(each) && !resets.includes(each.name)) ?? [];
    const choices = Object.fromEntries(menus.map((each) => [each.name, new Setting(link, each).value]));
    const leaving = JSON.stringify([link.page?.lesson, name, choices]);
    const entering = JSON.stringify([link.page?.lesson, name, { ...choices, [name]: choice }]);
    const work = Object.fromEntries(Object.entries(link.wanted).filter(([other]) => resets.includes(other)));
    mySetAside.write({ ...mySetAside.read(), [leaving]: work });
    return mySetAside.read()[entering] ?? {};
  }

  // The visitor is about to move this slider.
  reach() {
    this.link.reach(this.name);
  }

  release() {
    this.link.release();
  }
}

/** @param {Protocol.Control} control */
const isResettingMenu = ({ widget, resets }) => widget.kind === "menu" && resets.length > 0;
