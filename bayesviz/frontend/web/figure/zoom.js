// Zooming and panning the maps. They share one view, which stays for as long as their axes do.
import { assign, button, h } from "../dom.js";
import { say } from "../words.js";
import { holds } from "./layout.js";
import { clamp } from "./numbers.js";

/** @import { Place } from "./layout.js" */

const CLOSEST = 16;
const SLACK = 5; // px that a click may slip before it is a drag

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Zoom {
  view = { times: 1, left: 0, top: 0 }; // the corner in view, as shares of the whole map
  range = "";
  /** @type {Place[]} */
  maps = [];
  /** @type {Map<number, { x: number, y: number }>} The pointers that are down on a map. */
  down = new Map();
  travelled = 0;
  mayPan = () => true;
  closer = button("+", () => this.zoom(2), { ariaLabel: say("Zoom in") });
  further = button("−", () => this.zoom(1 / 2), { ariaLabel: say("Zoom out") });
  element = h(".zoom", { role: "group", "aria-label": say("Zoom. The arrow keys pan.") }, this.closer, this.further);

  /** @param {HTMLCanvasElement} canvas @param {() => void} redraw */
  constructor(canvas, redraw) {
    this.redraw = redraw;
    canvas.addEventListener("pointerdown", (event) => this.press(event, canvas));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
      canvas.addEventListener(name, (event) => this.down.delete(event.pointerId));
    }
    // A plain wheel scrolls the page. A pinch on a touchpad comes as a wheel with Ctrl.
    canvas.addEventListener("wheel", (event) => {
      const map = this.mapAt(event);
      if (!map || !event.ctrlKey) return;
      event.preventDefault();
      const { left, top, width, height } = map.window;
      const factor = 2 ** clamp(-event.deltaY / 100, -1, 1);
      this.zoom(factor, (event.offsetX - left) / width, (event.offsetY - top) / height);
    });
    this.element.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      this.pan(ARROWS[event.key][0] / 8, ARROWS[event.key][1] / 8);
    };
  }

  // Whether the latest press was a pan, and so is no click.
  get panned() {
    return this.travelled > SLACK;
  }

  // A map's marks are drawn over an area larger than its window.
  /** @param {Place[]} places */
  applied(places) {
    const first = places.find(({ panel }) => panel.zoom);
    const range = first ? String([first.panel.x.low, first.panel.x.high, first.panel.y.low, first.panel.y.high]) : "";
    if (first && range !== this.range) [this.range, this.view] = [range, { times: 1, left: 0, top: 0 }];
    const { times, left, top } = this.view;
    const zoomed = places.map((place) => {
      const [width, height] = [times * place.window.width, times * place.window.height];
      const area = { left: place.window.left - left * width, top: place.window.top - top * height, width, height };
      return place.panel.zoom ? { ...place, area } : place;
    });
    this.maps = zoomed.filter(({ panel }) => panel.zoom);
    return zoomed;
  }

  showButtons() {
    const window = this.maps[0]?.window;
    assign(this.element, { hidden: !window });
    this.element.classList.toggle("zoomed", this.view.times > 1);
    if (window) assign(this.element.style, { left: `${window.left + window.width}px`, top: `${window.top}px` });
  }

  /** @param {number} factor */
  zoom(factor, x = 0.5, y = 0.5) {
    const { times, left, top } = this.view;
    const next = clamp(times * factor, 1, CLOSEST);
    const shrink = 1 / times - 1 / next;
    this.view = { times: next, left: left + x * shrink, top: top + y * shrink };
    this.pan(0, 0);
  }

  // By shares of the window.
  /** @param {number} across @param {number} down */
  pan(across, down) {
    const { times, left, top } = this.view;
    const most = 1 - 1 / times;
    this.view = { times, left: clamp(left - across / times, 0, most), top: clamp(top - down / times, 0, most) };
    this.redraw();
  }

  /** @param {MouseEvent} event */
  mapAt({ offsetX, offsetY }) {
    return this.maps.find((map) => holds(map.window, offsetX, offsetY));
  }

  /** @param {PointerEvent} event @param {HTMLCanvasElement} canvas */
  press(event, canvas) {
    if (!this.down.size) this.travelled = 0;
    if (!this.mapAt(event) || !this.mayPan() || event.button) return;
    canvas.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
  }

  /** @param {PointerEvent} event */
  move({ pointerId, offsetX: x, offsetY: y }) {
    const from = this.down.get(pointerId);
    const [map] = this.maps;
    if (!from || !map) return;
    const other = [...this.down].find(([id]) => id !== pointerId)?.[1];
    if (!other && this.view.times === 1) return;
    this.down.set(pointerId, { x, y });
    this.travelled += Math.hypot(x - from.x, y - from.y);
    if (other) this.zoom(Math.hypot(x - other.x, y - other.y) / (Math.hypot(from.x - other.x, from.y - other.y) || 1));
    else this.pan((x - from.x) / map.window.width, (y - from.y) / map.window.height);
  }
}
