// Zooms and pans the maps. A map is a panel that allows zooming, such as the plane with a classifier's regions.
// All maps share one zoom and position, the `view`, which is reset when their axes change.
import { assign, button, h } from "../dom.js";
import { say } from "../i18n.js";
import { ARROW_KEYS } from "../keyboard.js";
import { clamp } from "../utils.js";
import { contains } from "./layout.js";

const FULL_VIEW = { magnification: 1, left: 0, top: 0 }; // `left` and `top` are fractions of the whole map.
const MAX_MAGNIFICATION = 16;
const CLICK_TOLERANCE_PX = 5; // A pointer that moves further than this is panning, not clicking.
const KEY_STEPS_PER_VIEW = 8;

export class Zoom {
  view = FULL_VIEW;
  axisRanges = "";
  /** @type {PanelLayout[]} */
  maps = [];
  /** @type {Map<number, Point>} The position of each pointer that is pressed on a map, by its id. */
  pointers = new Map();
  distanceDragged = 0;
  mayPan = () => true; // pointer-tools.js replaces this, as some of its tools use a drag for themselves.
  element = h(
    ".zoom",
    { role: "group", ariaLabel: say("Zoom. The arrow keys pan.") },
    button("+", () => this.zoom(2), { ariaLabel: say("Zoom in") }),
    button("−", () => this.zoom(1 / 2), { ariaLabel: say("Zoom out") }),
  );

  /** @param {HTMLCanvasElement} canvas @param {() => void} redraw */
  constructor(canvas, redraw) {
    this.redraw = redraw;
    canvas.addEventListener("pointerdown", (event) => this.press(event, canvas));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
      canvas.addEventListener(name, (event) => this.pointers.delete(event.pointerId));
    }
    // A plain wheel scrolls the page. A pinch on a touchpad arrives as a wheel event with Ctrl.
    canvas.addEventListener("wheel", (event) => {
      const map = this.mapAt(event);
      if (!map || !event.ctrlKey) return;
      event.preventDefault();
      const { left, top, width, height } = map.viewport;
      const factor = 2 ** clamp(-event.deltaY / 100, -1, 1);
      this.zoom(factor, (event.offsetX - left) / width, (event.offsetY - top) / height);
    });
    this.element.onkeydown = (event) => {
      const arrow = ARROW_KEYS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const [right, up] = arrow;
      this.pan(-right / KEY_STEPS_PER_VIEW, up / KEY_STEPS_PER_VIEW);
    };
  }

  // If the latest press panned the map, it must not also count as a click.
  get panned() {
    return this.distanceDragged > CLICK_TOLERANCE_PX;
  }

  // Enlarges the `area` that each map is drawn in, so that only a part of it shows through the fixed `viewport`.
  /** @param {PanelLayout[]} layouts */
  applyTo(layouts) {
    const first = layouts.find(({ panel }) => panel.zoom);
    const range = first ? String([first.panel.x.low, first.panel.x.high, first.panel.y.low, first.panel.y.high]) : "";
    if (first && range !== this.axisRanges) [this.axisRanges, this.view] = [range, FULL_VIEW];
    const { magnification, left, top } = this.view;
    const zoomed = layouts.map((layout) => {
      const { panel, viewport } = layout;
      const [width, height] = [magnification * viewport.width, magnification * viewport.height];
      const area = { left: viewport.left - left * width, top: viewport.top - top * height, width, height };
      return panel.zoom ? { ...layout, area } : layout;
    });
    this.maps = zoomed.filter(({ panel }) => panel.zoom);
    return zoomed;
  }

  showButtons() {
    const viewport = this.maps[0]?.viewport;
    assign(this.element, { hidden: !viewport });
    this.element.classList.toggle("zoomed", this.view.magnification > 1);
    if (viewport) assign(this.element.style, { left: `${viewport.left + viewport.width}px`, top: `${viewport.top}px` });
  }

  // The point (x, y), in fractions of the visible area, stays where it is.
  /** @param {number} factor */
  zoom(factor, x = 0.5, y = 0.5) {
    const { magnification, left, top } = this.view;
    const next = clamp(magnification * factor, 1, MAX_MAGNIFICATION);
    const shrink = 1 / magnification - 1 / next;
    this.view = { magnification: next, left: left + x * shrink, top: top + y * shrink };
    this.pan(0, 0); // This keeps the view within the map, and redraws it.
  }

  // The distances are fractions of the visible area.
  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const { magnification, left, top } = this.view;
    const limit = 1 - 1 / magnification;
    const [x, y] = [left - dx / magnification, top - dy / magnification];
    this.view = { magnification, left: clamp(x, 0, limit), top: clamp(y, 0, limit) };
    this.redraw();
  }

  /** @param {MouseEvent} event */
  mapAt({ offsetX, offsetY }) {
    return this.maps.find((map) => contains(map.viewport, offsetX, offsetY));
  }

  /** @param {PointerEvent} event @param {HTMLCanvasElement} canvas */
  press(event, canvas) {
    if (!this.pointers.size) this.distanceDragged = 0;
    if (!this.mapAt(event) || !this.mayPan() || event.button) return;
    canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
  }

  // One pointer pans, and two pinch to zoom.
  /** @param {PointerEvent} event */
  move({ pointerId, offsetX: x, offsetY: y }) {
    const from = this.pointers.get(pointerId);
    const [map] = this.maps;
    if (!from || !map) return;
    const other = [...this.pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other && this.view.magnification === 1) return;
    this.pointers.set(pointerId, { x, y });
    this.distanceDragged += Math.hypot(x - from.x, y - from.y);
    if (other) this.zoom(Math.hypot(x - other.x, y - other.y) / (Math.hypot(from.x - other.x, from.y - other.y) || 1));
    else this.pan((x - from.x) / map.viewport.width, (y - from.y) / map.viewport.height);
  }
}
