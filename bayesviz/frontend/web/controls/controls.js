// Keeps a widget for each control of the page, and puts it in its place. The lead slider, which the lesson marks as
// its main one, goes above the picture. Editable tables (grids) go below it, and all other controls go in the sidebar.
import { h, setChildren, setText } from "../dom.js";
import { say } from "../i18n.js";
import { showButtons } from "./buttons.js";
import { saveInput } from "./saved-input.js";
import { Setting } from "./setting.js";
import { Suggestions } from "./suggestions.js";
import { createWidget } from "./widgets.js";

/** @import { Widget } from "./widgets.js" */

// The properties that a widget cannot change once it is built. If a later page changes them, it is built again.
/** @param {Protocol.Widget} spec Python's description of the widget */
function fixedProperties(spec) {
  if (spec.kind === "text") return [spec.kind, spec.lines > 1, spec.content_type];
  if (spec.kind === "grid") return [spec.kind, spec.rows, spec.columns, spec.fixed_columns];
  return [spec.kind];
}

export class Controls {
  lead = h(".lead");
  tabs = h(".stack");
  actions = h(".chips.actions"); // Buttons that change some settings.
  common = h(".stack");
  rare = h(".stack");
  moreSettings = h("details", h("summary", say("More settings")), this.rare);
  grids = h(".grids");
  phoneActions = h(".phone-actions"); // On a phone, the action buttons move here, above the picture.
  /** @type {Map<string, { widget: Widget, note: Element, control: Protocol.Control, setting: Setting }>} */
  entries = new Map();

  /** @param {PageState} state */
  constructor(state) {
    this.state = state;
    state.beforeChange = () => saveInput(state);
    this.suggestions = new Suggestions(state);
    this.sidebar = h(".sidebar", this.tabs, this.actions, this.common, this.suggestions.element, this.moreSettings);
  }

  /** @param {Page} page */
  update(page) {
    if (!this.state.isAwaitingReply) saveInput(this.state);
    this.updateWidgets(page);
    showButtons(this.actions, this.state, page, "actions");
    this.suggestions.update(page);
    this.moreSettings.hidden = !this.rare.children.length;
    const hasControls = [this.tabs, this.actions, this.common, this.rare].some(({ children }) => children.length);
    this.sidebar.hidden = !hasControls && this.suggestions.element.hidden;
  }

  // A widget is updated in place, since a new one would lose the focus, a drag or the text that is being typed.
  /** @param {Page} page */
  updateWidgets({ lesson, controls }) {
    const previous = this.entries;
    this.entries = new Map();
    for (const control of controls) {
      const key = JSON.stringify([lesson, control.name, ...fixedProperties(control.widget)]);
      const setting = new Setting(this.state, control);
      const widget = previous.get(key)?.widget ?? createWidget(control.widget, setting);
      if (!widget) continue;
      if (widget.label) setText(widget.label, control.label);
      widget.update?.(control.widget, control);
      widget.element.title = control.widget.kind === "grid" ? "" : control.help;
      const note = previous.get(key)?.note ?? h("p.control-note");
      setText(note, control.note);
      this.entries.set(key, { widget, note, control, setting });
    }
    for (const container of [this.lead, this.tabs, this.common, this.rare, this.grids]) {
      const here = [...this.entries.values()].filter(({ control }) => this.containerFor(control) === container);
      const elements = here.flatMap(({ widget, note }) => (note.textContent ? [widget.element, note] : widget.element));
      setChildren(container, elements);
    }
  }

  /** @param {Protocol.Control} control */
  containerFor({ lead, rare, widget }) {
    if (lead) return this.lead;
    if (widget.kind === "tabs") return this.tabs;
    if (widget.kind === "grid") return this.grids;
    return rare ? this.rare : this.common;
  }

  /** @param {boolean} isPhone */
  placeActions(isPhone) {
    if (isPhone === this.phoneActions.contains(this.actions)) return;
    if (isPhone) this.phoneActions.append(this.actions);
    else this.tabs.after(this.actions);
  }

  /** @param {string[]} names the controls whose values may have changed, or an empty list for all of them */
  showValues(names) {
    for (const { widget, control, setting } of this.entries.values()) {
      if (!names.length || names.includes(control.name)) widget.show(setting.value, control);
    }
  }

  focusMainSlider() {
    /** @type {HTMLElement | null} */
    const range = this.lead.querySelector("[type=range]");
    range?.focus({ preventScroll: true });
  }

  // Returns the slider that is under the pointer, or else the one that has the focus.
  sliderInUse() {
    const ranges = [this.lead, this.sidebar].flatMap((container) => [...container.querySelectorAll("[type=range]")]);
    return (
      ranges.find((range) => range.matches(":hover, :active")) ??
      ranges.find((range) => range === document.activeElement)
    );
  }
}
