// Where each control of a page stands: above the picture, in the rail beside it, or among the grids below.
import { arrange, h, setText } from "../dom.js";
import { say } from "../words.js";
import { showButtons } from "./buttons.js";
import { Setting } from "./setting.js";
import { Suggestions } from "./suggestions.js";
import { keepWork } from "./typed-work.js";
import { widgetFor } from "./widgets.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Widget } from "./widgets.js" */

// What a widget is built for, and cannot take up from a later page.
/** @param {Protocol.Widget} widget */
function layoutOf(widget) {
  if (widget.kind === "text") return [widget.kind, widget.lines > 1, widget.holds];
  if (widget.kind === "grid") return [widget.kind, widget.rows, widget.columns, widget.kept];
  return [widget.kind];
}

export class Controls {
  lead = h(".lead");
  tabs = h(".stack");
  actions = h(".chips.actions");
  common = h(".stack");
  rare = h(".stack");
  more = h("details", {}, h("summary", {}, say("More settings")), this.rare);
  grids = h(".grids");
  near = h(".near"); // above the picture, where the buttons stand on a phone
  /** @type {Map<string, { widget: Widget, note: Element, control: Protocol.Control, setting: Setting }>} */
  shown = new Map();

  /** @param {Link} link @param {boolean} typable whether a slider takes values between its stops */
  constructor(link, typable) {
    this.link = link;
    this.typable = typable;
    link.onLeave = () => keepWork(link);
    this.suggestions = new Suggestions(link);
    this.rail = h(".rail", {}, this.tabs, this.actions, this.common, this.suggestions.element, this.more);
  }

  /** @param {Page} page */
  update(page) {
    if (!this.link.dirty) keepWork(this.link);
    this.buildWidgets(page);
    showButtons(this.actions, this.link, page, "actions");
    this.suggestions.update(page);
    this.more.hidden = !this.rare.children.length;
    const filled = [this.tabs, this.actions, this.common, this.rare].some((part) => part.children.length);
    this.rail.hidden = !filled && this.suggestions.element.hidden;
  }

  /** @param {Page} page */
  buildWidgets({ lesson, controls }) {
    const before = this.shown;
    this.shown = new Map();
    for (const control of controls) {
      // A widget is updated in place, since a new one would lose the focus, a drag or the keys that are being typed.
      const key = JSON.stringify([lesson, control.name, ...layoutOf(control.widget)]);
      const setting = new Setting(this.link, control);
      const widget = before.get(key)?.widget ?? widgetFor(control, setting, this.typable);
      if (!widget) continue;
      widget.update?.(control.widget, control);
      widget.element.title = control.widget.kind === "grid" ? "" : control.help;
      const note = before.get(key)?.note ?? h("p.control-note");
      setText(note, control.note);
      this.shown.set(key, { widget, note, control, setting });
    }
    for (const place of [this.lead, this.tabs, this.common, this.rare, this.grids]) {
      const here = [...this.shown.values()].filter(({ control }) => this.placeOf(control) === place);
      const elements = here.flatMap(({ widget, note }) => (note.textContent ? [widget.element, note] : widget.element));
      arrange(place, elements);
    }
  }

  /** @param {Protocol.Control} control */
  placeOf({ lead, rare, widget }) {
    if (lead) return this.lead;
    if (widget.kind === "tabs") return this.tabs;
    if (widget.kind === "grid") return this.grids;
    return rare ? this.rare : this.common;
  }

  /** @param {boolean} narrow */
  placeActions(narrow) {
    if (narrow === this.near.contains(this.actions)) return;
    if (narrow) this.near.append(this.actions);
    else this.tabs.after(this.actions);
  }

  /** @param {string[]} moving the only controls that can have changed, if any are named */
  showValues(moving) {
    for (const { widget, control, setting } of this.shown.values()) {
      if (!moving.length || moving.includes(control.name)) widget.show(setting.value, control);
    }
  }

  focusLead() {
    /** @type {HTMLElement | null} */
    const range = this.lead.querySelector("[type=range]");
    range?.focus({ preventScroll: true });
  }

  // The slider that the pointer or the focus is on, if any.
  sliderInUse() {
    const ranges = [this.lead, this.rail].flatMap((place) => [...place.querySelectorAll("[type=range]")]);
    return (
      ranges.find((range) => range.matches(":hover, :active")) ??
      ranges.find((range) => range === document.activeElement)
    );
  }
}
