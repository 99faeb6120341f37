// Lays an HTML button over each handle: a place in the picture to click or drag, by mouse, touch or keyboard.
//
// Python describes a handle by a mark, in which `says` is its label and `sets` is the settings that it changes.
// A handle that can be moved has a track (a range of values) `across`, `up` or both.
import { assign, h, setChildren, setText } from "../dom.js";
import { contains } from "../figure/layout.js";
import { fill } from "../i18n.js";
import { ARROW_KEYS, isShortcut } from "../keyboard.js";
import { clamp, sameItems } from "../utils.js";
import { DRAG_THRESHOLD_PX, positionIn } from "./positions.js";
import { formatTrackValue, snapToTrack, valueAfterDrag, valueAfterSteps } from "./tracks.js";

/** @import { Tooltip } from "../figure/tooltip.js" */
/** @import { ChangeOptions } from "../state/page-state.js" */
/**
 * @typedef {object} Handle
 * @property {HTMLButtonElement} element
 * @property {Marks.Handle} mark
 * @property {PanelLayout} layout the panel, with its area on the canvas
 * @property {unknown} surface what the figure was drawn on, which decides the colours
 * @property {string} appearance changes whenever the element needs restyling
 */
/**
 * @typedef {object} Drag
 * @property {Handle} grabbed the handle as it was when the drag began
 * @property {number} pointerId
 * @property {Point} start where the press was, on the screen
 * @property {Point} offset how far the press was from the handle's centre, in pixels
 * @property {Point | null} values the values that the handle has been dragged to, or null until it has moved
 * @property {Marks.Handle | null} latest the up-to-date mark, or null until Python has answered earlier changes
 */

const STEPS_WITH_SHIFT = 10;

// A knob is a point to drag, and a click in a pick area picks the values at that position.
// The other two kinds have no track: a round button at a point, and an area that acts as a button.
/** @param {Marks.Handle} mark */
function kindOf({ x, across, up }) {
  if (across || up) return x.length > 1 ? "pick-area" : "knob";
  return x.length > 1 ? "area-button" : "round-button";
}

/** @param {Marks.Handle} mark @returns {Point} */
const valuesOf = ({ across, up }) => ({ x: across?.value ?? 0, y: up?.value ?? 0 });

// Returns the dragged mark at its new position, so that the handle follows the pointer without waiting for Python.
/** @param {Drag} drag @returns {Marks.Handle} */
function draggedMark({ grabbed: { mark }, values }) {
  const { across, up } = mark;
  if (!values) return mark;
  const x = mark.x[0] + (across ? (values.x - across.value) * across.scale : 0);
  const y = mark.y[0] + (up ? (values.y - up.value) * up.scale : 0);
  return { ...mark, x: [x], y: [y] };
}

export class Handles {
  element = h(".handles");
  /** @type {Map<string, Handle>} */
  handles = new Map();
  /** @type {Drag | null} */
  drag = null;
  // The latest change by a handle with a track.
  /** @type {{ mark: Marks.Handle, values: Point, settingsAfter: Protocol.Query } | null} */
  lastChange = null;

  /** @param {PageState} state @param {Figure} figure @param {Tooltip} tooltip */
  constructor(state, figure, tooltip) {
    this.state = state;
    this.figure = figure;
    this.tooltip = tooltip;
    figure.element.append(this.element);
  }

  update() {
    const editable = this.state.page?.editable ?? [];
    const before = this.handles;
    this.handles = new Map();
    for (const layout of this.figure.layouts) {
      for (const mark of layout.panel.marks) {
        if (mark.kind !== "Handle" || !Object.keys(mark.sets).every((name) => editable.includes(name))) continue;
        const current = this.drag?.grabbed.mark.id === mark.id ? { ...draggedMark(this.drag), says: mark.says } : mark;
        this.handles.set(mark.id, this.layOut(current, layout, before.get(mark.id)));
      }
    }
    // An impossible value has no picture, and the drag must be able to come back from it.
    if (this.drag && !this.handles.has(this.drag.grabbed.mark.id)) {
      const { mark, layout } = this.drag.grabbed;
      this.handles.set(mark.id, this.layOut(draggedMark(this.drag), layout, before.get(mark.id)));
    }
    const elements = [...this.handles.values()].map(({ element }) => element);
    const focused = [...before.values()].findIndex(({ element }) => element === document.activeElement);
    setChildren(this.element, elements);
    // If the focused handle has gone, as when a click removes a ball from an urn, its neighbour gets the focus.
    if (focused >= 0 && !this.element.contains(document.activeElement))
      elements.at(Math.min(focused, elements.length - 1))?.focus({ preventScroll: true });
  }

  // Positions and styles the mark's button, which is created if it is new.
  /** @param {Marks.Handle} mark @param {PanelLayout} layout @param {Handle} [before] @returns {Handle} */
  layOut(mark, layout, before) {
    const { area, viewport } = layout;
    const { surface } = this.figure;
    const isUnmoved = before && sameItems(Object.values(area), Object.values(before.layout.area));
    if (isUnmoved && mark === before.mark && surface === before.surface) return before;
    const element = before?.element ?? this.createButton(mark.id);
    const xs = Array.from(mark.x, (x) => area.left + x * area.width);
    const ys = Array.from(mark.y, (y) => area.top + (1 - y) * area.height);
    const colour = surface?.colour(mark.tone) ?? "";
    const appearance = String([xs, ys, colour, mark.says, mark.symbol, mark.tab_stop]);
    if (appearance !== before?.appearance) {
      const [left, top] = [Math.min(...xs), Math.min(...ys)];
      const size = xs.length > 1 ? `width: ${Math.max(...xs) - left}px; height: ${Math.max(...ys) - top}px;` : "";
      element.style.cssText = `left: ${left}px; top: ${top}px; ${size} --tone: ${colour}`;
      const hidden = layout.panel.zoom && !contains(viewport, left, top) && this.drag?.grabbed.element !== element;
      assign(element, { className: `handle ${kindOf(mark)}`, hidden, ariaLabel: mark.says });
      element.tabIndex = mark.tab_stop ? 0 : -1;
      setText(element, mark.symbol);
    }
    return { element, mark, layout, surface, appearance };
  }

  /** @param {string} id */
  createButton(id) {
    const element = h("button", { type: "button" });
    /** @template {Event} E @param {(handle: Handle, event: E) => void} handler @returns {(event: E) => void} */
    const withHandle = (handler) => (event) => {
      const handle = this.handles.get(id);
      if (handle) handler(handle, event);
    };
    this.tooltip.attach(element, () => (element.matches(".pick-area:hover") ? "" : (element.ariaLabel ?? "")));
    element.onclick = withHandle((handle, event) => this.onClick(handle, event));
    element.onkeydown = withHandle((handle, event) => this.onKey(handle, event));
    element.onpointerdown = withHandle((handle, event) => this.startDrag(handle, event));
    element.onpointermove = withHandle((handle, event) => this.continueDrag(handle, event));
    element.onlostpointercapture = (event) => this.endDrag(event);
    return element;
  }

  /** @param {Handle} handle @param {MouseEvent} event */
  onClick({ mark, layout }, event) {
    const kind = kindOf(mark);
    this.tooltip.hide();
    if (kind === "pick-area") {
      const { x, y } = layout.panel;
      const position = this.positionAt(layout, event.clientX, event.clientY);
      const clicked = {
        x: mark.across ? snapToTrack(mark.across, x.low + position.x * (x.high - x.low)) : 0,
        y: mark.up ? snapToTrack(mark.up, y.low + position.y * (y.high - y.low)) : 0,
      };
      // A click whose `detail` is 0 comes from the keyboard, and picks the values that the arrow keys have reached.
      if (event.detail) this.set(mark, clicked);
      else this.withLatestMark(mark.id, (latest) => this.set(latest, valuesOf(latest)));
    } else if (kind !== "knob") {
      this.withLatestMark(mark.id, (latest) => this.state.changeAndRevealAnswer(latest.sets));
    }
  }

  // Waits for the up-to-date picture, and passes on its mark with this id. A mark's `sets` can repeat other values,
  // such as the rest of a table, so the mark of an older picture would undo what has been changed since.
  /** @param {string} id @param {(mark: Marks.Handle) => void} handler */
  withLatestMark(id, handler) {
    this.state.whenUpToDate(({ frame }) => {
      const marks = frame.panels.flatMap((panel) => panel.marks);
      const mark = marks.filter((each) => each.kind === "Handle").find((each) => each.id === id);
      if (mark) handler(mark);
    });
  }

  /** @param {Handle} handle @param {KeyboardEvent} event */
  onKey({ mark }, event) {
    const arrow = ARROW_KEYS[event.key];
    if (!arrow || !(mark.across || mark.up) || isShortcut(event)) return;
    event.preventDefault();
    this.tooltip.hide();
    const steps = arrow.map((direction) => (event.shiftKey ? STEPS_WITH_SHIFT : 1) * direction);
    const { lastChange: last } = this;
    // Repeated presses go on from the last change without waiting for Python, unless a setting has changed since.
    if (last?.mark.id === mark.id && last.settingsAfter === this.state.values) this.step(last.mark, last.values, steps);
    else this.withLatestMark(mark.id, (latest) => this.step(latest, valuesOf(latest), steps));
  }

  // A handle with only one track follows all four arrow keys.
  /** @param {Marks.Handle} mark @param {Point} from @param {number[]} steps to the right, and upwards */
  step(mark, from, [right, higher]) {
    const { across, up } = mark;
    const x = across ? valueAfterSteps(across, from.x, up ? right : right + higher) : 0;
    const y = up ? valueAfterSteps(up, from.y, across ? higher : right + higher) : 0;
    if (x !== from.x || y !== from.y) this.set(mark, { x, y }, { moreToCome: true });
  }

  /** @param {Handle} handle @param {PointerEvent} event */
  startDrag(handle, event) {
    const { element, mark, layout } = handle;
    if (kindOf(mark) !== "knob" || event.button) return;
    if (this.drag?.grabbed.element.hasPointerCapture(this.drag.pointerId)) return; // This is a second finger.
    element.setPointerCapture(event.pointerId);
    const box = element.getBoundingClientRect();
    this.drag = {
      grabbed: handle,
      pointerId: event.pointerId,
      start: { x: event.clientX, y: event.clientY },
      offset: { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 },
      values: null,
      latest: null,
    };
    const axes = { ...(mark.across && { x: layout.panel.x }), ...(mark.up && { y: layout.panel.y }) };
    this.figure.fixAxes(layout.panel, axes);
    // If the handle only moves a slider, the pictures at all of that slider's positions are fetched ahead.
    const [name, ...others] = Object.keys(mark.sets);
    const control = this.state.page?.controls.find((each) => each.name === name);
    if (!others.length && control?.widget.kind === "slider") this.state.sweeps.request(name);
  }

  /** @param {Handle} handle @param {PointerEvent} event */
  continueDrag({ layout }, event) {
    const { drag } = this;
    if (drag?.pointerId !== event.pointerId) return;
    const { id, across, up, x, y } = drag.grabbed.mark;
    const before = drag.values;
    const distance = Math.hypot(across ? event.clientX - drag.start.x : 0, up ? event.clientY - drag.start.y : 0);
    if (!before && distance <= DRAG_THRESHOLD_PX) return;
    const position = this.positionAt(layout, event.clientX - drag.offset.x, event.clientY - drag.offset.y);
    const values = {
      x: across ? valueAfterDrag(across, position.x - x[0], layout.area.width) : 0,
      y: up ? valueAfterDrag(up, position.y - y[0], layout.area.height) : 0,
    };
    const current = before ?? valuesOf(drag.grabbed.mark);
    if (values.x === current.x && values.y === current.y) return;
    drag.values = values;
    this.tooltip.hide();
    this.update();
    if (drag.latest) {
      this.set(drag.latest, values, { moreToCome: true });
    } else if (!before) {
      // The first move waits for Python, because the press may have committed the text in a box by taking its focus.
      this.withLatestMark(id, (latest) => {
        drag.latest = latest;
        this.set(latest, drag.values ?? values, { moreToCome: this.drag === drag });
      });
    }
  }

  /** @param {PointerEvent} event */
  endDrag(event) {
    if (this.drag?.pointerId !== event.pointerId) return;
    this.drag = null;
    this.state.endGesture();
    this.figure.releaseAxes(Boolean(this.state.frame()));
  }

  // Returns the position in the panel for a point on the screen, kept within the part that is visible when zoomed in.
  /** @param {PanelLayout} layout @param {number} clientX @param {number} clientY */
  positionAt(layout, clientX, clientY) {
    const { viewport } = layout;
    const canvas = this.figure.canvas.getBoundingClientRect();
    const offsetX = clamp(clientX - canvas.left, viewport.left, viewport.left + viewport.width);
    const offsetY = clamp(clientY - canvas.top, viewport.top, viewport.top + viewport.height);
    return positionIn(layout, { offsetX, offsetY });
  }

  // Changes the settings in `mark.sets`, with these values in place of {x} and {y}.
  /** @param {Marks.Handle} mark @param {Point} values @param {ChangeOptions} [options] */
  set(mark, values, options) {
    const fields = { x: formatTrackValue(mark.across, values.x), y: formatTrackValue(mark.up, values.y) };
    const changes = Object.entries(mark.sets).map(([name, text]) => [name, fill(text, fields)]);
    this.state.changeAndRevealAnswer(Object.fromEntries(changes), options);
    this.lastChange = { mark, values, settingsAfter: this.state.values };
  }
}
