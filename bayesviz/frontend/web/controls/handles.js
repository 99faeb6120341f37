// The handles of a picture, as buttons that lie over it. Each mark says what it sets, and this does the rest.
import { arrange, assign, h, setText } from "../dom.js";
import { holds } from "../figure/layout.js";
import { clamp } from "../figure/numbers.js";
import { alike } from "../figure/patches.js";
import { fill } from "../words.js";
import { fixAxes, releaseAxes } from "./fixed-axes.js";
import { CLICK_SLIP } from "./spots.js";
import { dragged, snapped, stepped, written } from "./tracks.js";

/** @import { Figure } from "../figure/figure.js" */
/** @import { Place } from "../figure/layout.js" */
/** @import { Tip } from "../figure/tip.js" */
/** @import { Link } from "../link/link.js" */
/** @typedef {{ element: HTMLButtonElement, mark: Marks.Handle, place: Place, surface: unknown, where: string }} Shown */
/** @typedef {{ x: number, y: number }} Pair */
/**
 * @typedef {object} Drag
 * @property {Shown} from the handle as it was when it was grabbed
 * @property {number} pointer the id of the mouse or finger that holds it
 * @property {Pair} start where on the screen it was pressed
 * @property {Pair} grip how far from its centre it was pressed, in pixels
 * @property {Pair | null} numbers what it has been dragged to, once it has moved
 * @property {Marks.Handle | null} latest the mark whose changes are used, once earlier changes have been answered
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {Marks.Handle} mark */
function kindOf({ x, across, up }) {
  if (across || up) return x.length > 1 ? "picker" : "knob";
  return x.length > 1 ? "patch" : "chip";
}

/** @param {Marks.Handle} mark @returns {Pair} */
const numbersOf = ({ across, up }) => ({ x: across?.value ?? 0, y: up?.value ?? 0 });

// The grabbed mark at the place of its numbers. It does not wait for Python's picture.
/** @param {Drag} drag @returns {Marks.Handle} */
function carried({ from: { mark }, numbers }) {
  const { across, up } = mark;
  if (!numbers) return mark;
  const x = mark.x[0] + (across ? (numbers.x - across.value) * across.scale : 0);
  const y = mark.y[0] + (up ? (numbers.y - up.value) * up.scale : 0);
  return { ...mark, x: [x], y: [y] };
}

export class Handles {
  element = h(".handles");
  /** @type {Map<string, Shown>} */
  shown = new Map();
  /** @type {Drag | null} */
  held = null;
  /** @type {{ mark: Marks.Handle, numbers: Pair, wanted: Protocol.Query } | null} What was last set, and its link. */
  last = null;

  /** @param {Link} link @param {Figure} figure @param {Tip} tip */
  constructor(link, figure, tip) {
    this.link = link;
    this.figure = figure;
    this.tip = tip;
    figure.element.append(this.element);
  }

  update() {
    const editable = this.link.page?.editable ?? [];
    const before = this.shown;
    this.shown = new Map();
    for (const place of this.figure.places) {
      for (const mark of place.panel.marks) {
        if (mark.kind !== "Handle" || !Object.keys(mark.sets).every((name) => editable.includes(name))) continue;
        const shown = this.held?.from.mark.id === mark.id ? { ...carried(this.held), says: mark.says } : mark;
        this.shown.set(mark.id, this.placed(shown, place, before.get(mark.id)));
      }
    }
    // An impossible value has no picture, and the drag must be able to come back from it.
    if (this.held && !this.shown.has(this.held.from.mark.id)) {
      const { from } = this.held;
      this.shown.set(from.mark.id, this.placed(carried(this.held), from.place, before.get(from.mark.id)));
    }
    const elements = [...this.shown.values()].map(({ element }) => element);
    const focused = [...before.values()].findIndex(({ element }) => element === document.activeElement);
    arrange(this.element, elements);
    // The focus passes from a ball that has gone to its neighbour.
    if (focused >= 0 && !this.element.contains(document.activeElement))
      elements.at(Math.min(focused, elements.length - 1))?.focus({ preventScroll: true });
  }

  /** @param {Marks.Handle} mark @param {Place} place @param {Shown} [before] @returns {Shown} */
  placed(mark, place, before) {
    const { area, window } = place;
    const { surface } = this.figure;
    const unmoved = before && alike(Object.values(area), Object.values(before.place.area));
    if (unmoved && mark === before.mark && surface === before.surface) return before;
    const element = before?.element ?? this.build(mark.id);
    const xs = Array.from(mark.x, (share) => area.left + share * area.width);
    const ys = Array.from(mark.y, (share) => area.top + (1 - share) * area.height);
    const colour = surface?.colour(mark.tone) ?? "";
    const where = String([xs, ys, colour, mark.says, mark.sign, mark.tab]);
    if (where !== before?.where) {
      const [left, top] = [Math.min(...xs), Math.min(...ys)];
      const size = xs.length > 1 ? `width: ${Math.max(...xs) - left}px; height: ${Math.max(...ys) - top}px;` : "";
      element.style.cssText = `left: ${left}px; top: ${top}px; ${size} --tone: ${colour}`;
      const hidden = place.panel.zoom && !holds(window, left, top) && this.held?.from.element !== element;
      assign(element, {
        className: `handle ${kindOf(mark)}`,
        hidden,
        ariaLabel: mark.says,
      });
      element.tabIndex = mark.tab ? 0 : -1;
      setText(element, mark.sign);
    }
    return { element, mark, place, surface, where };
  }

  /** @param {string} id */
  build(id) {
    const element = h("button", { type: "button" });
    /** @template {Event} E @param {(shown: Shown, event: E) => void} act @returns {(event: E) => void} */
    const acting = (act) => (event) => {
      const shown = this.shown.get(id);
      if (shown) act(shown, event);
    };
    this.tip.attach(element, () => (element.matches(".picker:hover") ? "" : (element.ariaLabel ?? "")));
    element.onclick = acting((shown, event) => this.click(shown, event));
    element.onkeydown = acting((shown, event) => this.key(shown, event));
    element.onpointerdown = acting((shown, event) => this.grab(shown, event));
    element.onpointermove = acting((shown, event) => this.drag(shown, event));
    element.onlostpointercapture = (event) => this.release(event);
    return element;
  }

  /** @param {Shown} shown @param {MouseEvent} event */
  click({ mark, place }, event) {
    const kind = kindOf(mark);
    this.tip.hide();
    if (kind === "picker") {
      const { x, y } = place.panel;
      const share = this.shareAt(place, event.clientX, event.clientY);
      const clicked = {
        x: mark.across ? snapped(mark.across, x.low + share.x * (x.high - x.low)) : 0,
        y: mark.up ? snapped(mark.up, y.low + share.y * (y.high - y.low)) : 0,
      };
      // A click without a count comes from the keyboard, and picks the place that the arrow keys have reached.
      if (event.detail) this.set(mark, clicked, false);
      else this.withLatest(mark.id, (latest) => this.set(latest, numbersOf(latest), false));
    } else if (kind !== "knob") {
      this.withLatest(mark.id, (latest) => this.link.reveal(latest.sets));
    }
  }

  // A mark's changes hold the other values of its frame. To use an older frame's would undo what was changed since.
  /** @param {string} id @param {(mark: Marks.Handle) => void} act */
  withLatest(id, act) {
    this.link.whenSettled(({ frame }) => {
      const marks = frame.panels.flatMap((panel) => panel.marks);
      const mark = marks.filter((each) => each.kind === "Handle").find((each) => each.id === id);
      if (mark) act(mark);
    });
  }

  /** @param {Shown} shown @param {KeyboardEvent} event */
  key({ mark }, event) {
    const arrow = ARROWS[event.key];
    if (!arrow || !(mark.across || mark.up) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.tip.hide();
    const steps = arrow.map((direction) => (event.shiftKey ? 10 : 1) * direction);
    const { last } = this;
    if (last?.mark.id === mark.id && last.wanted === this.link.wanted) this.step(last.mark, last.numbers, steps);
    else this.withLatest(mark.id, (latest) => this.step(latest, numbersOf(latest), steps));
  }

  // A handle with only one track follows all four arrow keys.
  /** @param {Marks.Handle} mark @param {Pair} from @param {number[]} steps to the right, and upwards */
  step(mark, from, [right, higher]) {
    const { across, up } = mark;
    const x = across ? stepped(across, from.x, up ? right : right + higher) : 0;
    const y = up ? stepped(up, from.y, across ? higher : right + higher) : 0;
    if (x !== from.x || y !== from.y) this.set(mark, { x, y }, true);
  }

  /** @param {Shown} shown @param {PointerEvent} event */
  grab(shown, event) {
    const { element, mark, place } = shown;
    if (kindOf(mark) !== "knob" || event.button) return;
    if (this.held?.from.element.hasPointerCapture(this.held.pointer)) return; // a second finger
    element.setPointerCapture(event.pointerId);
    const box = element.getBoundingClientRect();
    this.held = {
      from: shown,
      pointer: event.pointerId,
      start: { x: event.clientX, y: event.clientY },
      grip: { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 },
      numbers: null,
      latest: null,
    };
    const axes = { x: mark.across ? place.panel.x : undefined, y: mark.up ? place.panel.y : undefined };
    fixAxes(this.figure, place.panel, axes);
    const [name, ...others] = Object.keys(mark.sets);
    const control = this.link.page?.controls.find((each) => each.name === name);
    if (!others.length && control?.widget.kind === "slider") this.link.sweeps.want(name);
  }

  /** @param {Shown} shown @param {PointerEvent} event */
  drag({ place }, event) {
    const { held } = this;
    if (held?.pointer !== event.pointerId) return;
    const { id, across, up, x, y } = held.from.mark;
    const before = held.numbers;
    const travelled = Math.hypot(across ? event.clientX - held.start.x : 0, up ? event.clientY - held.start.y : 0);
    if (!before && travelled <= CLICK_SLIP) return;
    const share = this.shareAt(place, event.clientX - held.grip.x, event.clientY - held.grip.y);
    const numbers = {
      x: across ? dragged(across, share.x - x[0], place.area.width) : 0,
      y: up ? dragged(up, share.y - y[0], place.area.height) : 0,
    };
    const current = before ?? numbersOf(held.from.mark);
    if (numbers.x === current.x && numbers.y === current.y) return;
    held.numbers = numbers;
    this.tip.hide();
    this.update();
    if (held.latest) {
      this.set(held.latest, numbers, true);
    } else if (!before) {
      // The press may have taken the focus from a box, whose text is then on its way to Python.
      this.withLatest(id, (latest) => {
        held.latest = latest;
        this.set(latest, held.numbers ?? numbers, this.held === held);
      });
    }
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (this.held?.pointer !== event.pointerId) return;
    this.held = null;
    this.link.release();
    releaseAxes(this.figure, this.link);
  }

  // The nearest visible place to a point on the screen, as shares of the panel.
  /** @param {Place} place @param {number} clientX @param {number} clientY @returns {Pair} */
  shareAt({ area, window }, clientX, clientY) {
    const canvas = this.figure.canvas.getBoundingClientRect();
    const x = clamp(clientX - canvas.left, window.left, window.left + window.width);
    const y = clamp(clientY - canvas.top, window.top, window.top + window.height);
    return { x: (x - area.left) / area.width, y: 1 - (y - area.top) / area.height };
  }

  /** @param {Marks.Handle} mark @param {Pair} numbers @param {boolean} moving */
  set(mark, numbers, moving) {
    const fields = { x: written(mark.across, numbers.x), y: written(mark.up, numbers.y) };
    const changes = Object.entries(mark.sets).map(([name, text]) => [name, fill(text, fields)]);
    this.link.reveal(Object.fromEntries(changes), moving);
    this.last = { mark, numbers, wanted: this.link.wanted };
  }
}
