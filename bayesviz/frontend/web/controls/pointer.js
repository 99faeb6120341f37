// Clicking and painting on the picture, by mouse, touch or keyboard.
import { button, h, setText } from "../dom.js";
import { holds } from "../figure/layout.js";
import { clamp } from "../figure/numbers.js";
import { say } from "../words.js";
import { fixAxes, releaseAxes } from "./fixed-axes.js";
import { Setting } from "./setting.js";
import { CLICK_SLIP, clamped, coordinates, dotAt, nearestDot, pixelsApart, spotOn } from "./spots.js";

/** @import { Figure } from "../figure/figure.js" */
/** @import { Place } from "../figure/layout.js" */
/** @import { Readout } from "../figure/readout.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Spot } from "./spots.js" */
/**
 * @typedef {object} Gesture
 * @property {string} tool
 * @property {Place} place
 * @property {Spot | null} pressed where it began, for as long as it may still be a mere click
 * @property {Spot | null} from the point that was picked up
 * @property {Spot} [last] the latest point that was painted
 * @property {Set<string>} erased
 * @property {string[]} before the strokes when it began
 */

const SPRAY = 22; // px between the points of one stroke

// A tool is one of these, or the number of a class to paint. A stroke in the link begins with its tool.
const [EXPLAIN, ADD_OR_MOVE, MOVE, ERASE] = ["explain", "add or move", "m", "e"];

/** @type {Record<string, number[]>} */
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1], Enter: [0, 0] };

export class Pointer {
  element = h(".chips.brushes", { role: "group", "aria-label": say("What a click on the picture does") });
  hint = h("span.hint", { role: "status" });
  /** @type {HTMLButtonElement[]} */
  buttons = [];
  offered = ""; // the tools that those buttons stand for
  tool = EXPLAIN;
  /** @type {Setting | null} */
  point = null;
  /** @type {(Protocol.PaintWidget & { setting: Setting }) | null} */
  paint = null;
  /** @type {Gesture | null} */
  gesture = null;
  tapping = false; // a finger is down, and may yet turn out to scroll the page
  ring = { x: 0.5, y: 0.5 }; // where the keyboard points

  /** @param {Link} link @param {Figure} figure @param {Readout} readout */
  constructor(link, figure, readout) {
    this.readout = readout;
    figure.zoom.mayPan = () => this.tool === EXPLAIN;
    this.link = link;
    this.figure = figure;
    const { canvas } = figure;
    canvas.onpointerdown = (event) => {
      const spot = this.spot(event);
      this.tapping = this.tool === ADD_OR_MOVE && event.pointerType === "touch" && !(spot && nearestDot(spot));
      if (this.tool === EXPLAIN || this.tapping || event.button) return;
      canvas.setPointerCapture(event.pointerId);
      this.press(spot);
    };
    canvas.addEventListener("touchstart", (event) => this.gesture && event.preventDefault(), { passive: false });
    canvas.onpointermove = (event) => {
      if (this.gesture) this.follow(this.gesture, spotOn(this.gesture.place, event));
      else canvas.style.cursor = this.cursorAt(this.spot(event));
    };
    canvas.onpointerup = canvas.onpointercancel = () => this.release();
    canvas.onclick = (event) => {
      if (this.tapping || (this.tool === EXPLAIN && !figure.zoom.panned)) this.press(this.spot(event));
      this.release();
    };
    canvas.addEventListener("keydown", (event) => this.key(event), true);
    canvas.onblur = () => {
      this.release(); // a point that was picked up by keyboard
      this.overlay([]);
    };
  }

  /** @param {Protocol.Control[]} controls */
  update(controls) {
    const [point, paint] = ["point", "paint"].map((kind) => controls.find(({ widget }) => widget.kind === kind));
    this.point = point ? new Setting(this.link, point) : null;
    this.paint = paint?.widget.kind === "paint" ? { ...paint.widget, setting: new Setting(this.link, paint) } : null;
    const offered = JSON.stringify([Boolean(point), this.paint?.brushes]);
    if (offered !== this.offered) this.buildTools();
    this.offered = offered;
  }

  buildTools() {
    const { point, paint } = this;
    const tools = paint ? toolsFor(paint.brushes, point ? say("Explain") : say("Look")) : [];
    this.buttons = tools.map(([value, label]) => button(label, () => this.choose(value), { value }));
    this.element.replaceChildren(...this.buttons);
    if (paint) this.element.append(button(say("Clear"), () => this.write([], false)));
    if (point || paint) this.element.append(this.hint);
    this.choose(tools[0]?.[0] ?? EXPLAIN);
  }

  /** @param {string} tool */
  choose(tool) {
    this.tool = tool;
    const painting = tool !== EXPLAIN;
    setText(this.hint, this.point && !painting ? say("Click the map for the reason.") : "");
    for (const each of this.buttons) each.ariaPressed = String(each.value === tool);
    this.figure.canvas.style.touchAction = painting && tool !== ADD_OR_MOVE ? "none" : "";
  }

  /** @param {Spot | undefined} spot */
  cursorAt(spot) {
    if (!spot || (this.tool === EXPLAIN && !this.point)) return "";
    return this.tool === MOVE || (this.tool === ADD_OR_MOVE && nearestDot(spot)) ? "grab" : "crosshair";
  }

  // Where the event is, if that is on a panel that takes the pointer.
  /** @param {MouseEvent} event */
  spot(event) {
    const place = this.figure.places.find(
      ({ panel, window }) => panel.pointer && holds(window, event.offsetX, event.offsetY),
    );
    return place && spotOn(place, event);
  }

  strokes() {
    return this.paint?.setting.value.split("~").filter(Boolean) ?? [];
  }

  /** @param {string[]} strokes */
  write(strokes, moving = true) {
    this.paint?.setting.set(strokes.join("~"), moving);
  }

  /** @param {Spot | undefined} spot */
  press(spot) {
    if (!spot) return;
    if (this.tool === EXPLAIN) {
      this.point?.set(coordinates(spot), false, spot.place.panel.clicked);
    } else {
      const from = nearestDot(spot, this.figure.overlay);
      const tool = this.tool === ADD_OR_MOVE && from ? MOVE : this.tool;
      this.gesture = { tool, place: spot.place, pressed: spot, from, erased: new Set(), before: this.strokes() };
      this.figure.trail = from && tool === MOVE ? [from] : [];
      const { panel } = spot.place;
      fixAxes(this.figure, panel, { x: panel.x, y: panel.y });
      if (tool !== MOVE) this.drag(spot);
    }
  }

  // A point is picked up from some distance, so a slip during a click would make it jump to the pointer.
  /** @param {Gesture} gesture @param {Spot} spot */
  follow(gesture, spot) {
    if (gesture.pressed && pixelsApart(gesture.pressed, spot) <= CLICK_SLIP) return;
    gesture.pressed = null;
    this.drag(clamped(spot));
  }

  /** @param {Spot} spot */
  drag(spot) {
    const { gesture, paint, figure } = this;
    if (!gesture || !paint) return;
    const { tool, from } = gesture;
    const carrying = tool === MOVE || tool === ADD_OR_MOVE;
    const strokes = carrying ? gesture.before : this.strokes();
    const refusal = refusalOf(tool, strokes, paint);
    setText(this.hint, refusal);
    if (refusal || (tool === MOVE && !from)) return;
    if (carrying) {
      figure.trail.push(spot);
      this.overlay([dotAt(spot, { tone: "muted", shape: "circle", size: 0.8, hollow: false })]);
      this.write([...strokes, `${from ? `${MOVE}_${coordinates(from)}` : "0"}_${coordinates(spot)}`]);
    } else if (tool === ERASE) {
      const dot = nearestDot(spot);
      if (!dot || gesture.erased.has(coordinates(dot))) return;
      gesture.erased.add(coordinates(dot));
      this.write([...strokes, `${ERASE}_${coordinates(dot)}`]);
    } else if (!gesture.last || pixelsApart(gesture.last, spot) > SPRAY) {
      gesture.last = spot;
      const shape = figure.setup.shapes[Number(tool)];
      this.overlay([...figure.overlay, dotAt(spot, { tone: `class${tool}`, shape, size: 0.62, hollow: false })]);
      this.write([...strokes, `${tool}_${coordinates(spot)}`]);
    }
  }

  isMoving() {
    return this.gesture?.tool === MOVE;
  }

  release() {
    if (!this.gesture) return;
    this.gesture = null;
    this.paint?.setting.release();
    releaseAxes(this.figure, this.link);
  }

  // Arrow keys move a ring and Enter acts there. To move a point, Enter picks it up and puts it down.
  /** @param {KeyboardEvent} event */
  key(event) {
    const place = this.figure.places.find(({ panel }) => panel.pointer);
    const step = KEYS[event.key];
    if (!place || !step || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { times, left, top } = this.figure.zoom.view;
    const x = clamp(this.ring.x + step[0] / 50 / times, left, left + 1 / times);
    const y = clamp(this.ring.y + step[1] / 50 / times, 1 - top - 1 / times, 1 - top);
    const spot = { place, x, y };
    this.readout.showAt(place.area.left + x * place.area.width, place.area.top + (1 - y) * place.area.height);
    this.ring = spot;
    this.overlay([dotAt(spot, { tone: "ink", shape: "circle", size: 1.6, hollow: true })]);
    if (event.key !== "Enter") {
      this.drag(spot);
    } else if (this.gesture) {
      this.release();
    } else {
      this.press(spot);
      if (!this.isMoving()) this.release();
    }
  }

  /** @param {Marks.Dots[]} marks */
  overlay(marks) {
    if (!marks.length && !this.figure.overlay.length) return;
    this.figure.overlay = marks;
    this.figure.repaint();
  }

  // Python's picture now holds the painted points, so their stand-ins can go.
  settle() {
    this.figure.overlay = this.figure.overlay.filter((mark) => mark.hollow);
    this.figure.trail = this.gesture ? this.figure.trail.slice(-1) : [];
  }
}

// Each with its label. The first is in hand to begin with.
/** @param {string[]} brushes @param {string} looking */
function toolsFor(brushes, looking) {
  const [look, erase] = [
    [EXPLAIN, looking],
    [ERASE, say("Erase")],
  ];
  if (!brushes.length) return [[ADD_OR_MOVE, say("Add or drag points")], erase, look];
  return [look, ...brushes.map((name, i) => [String(i), say("+ {name}", { name })]), [MOVE, say("Move")], erase];
}

/** @param {string} stroke or a tool */
const addsPoint = (stroke) => /^\d/.test(stroke) || stroke === ADD_OR_MOVE;

// Why the painting cannot take one more stroke of this tool, if it cannot.
/** @param {string} tool @param {string[]} strokes @param {Protocol.PaintWidget} paint */
function refusalOf(tool, strokes, { most, full, crowded }) {
  if (strokes.length >= most) return full;
  return addsPoint(tool) && strokes.filter(addsPoint).length >= most / 2 ? crowded : "";
}
