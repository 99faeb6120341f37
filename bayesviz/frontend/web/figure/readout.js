// Reading the picture's values, by mouse, by a tap, or with the arrow keys.
import { readable, readingAt, readingOf } from "./readings.js";

/** @import { Figure } from "./figure.js" */
/** @import { Reading } from "./readings.js" */
/** @import { Tip } from "./tip.js" */

/** @type {Record<string, number[]>} Along a curve, and to another. */
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Readout {
  mark = 0;
  point = -1;

  /** @param {Figure} figure @param {Tip} tip */
  constructor(figure, tip) {
    this.figure = figure;
    this.tip = tip;
    const { element, canvas } = figure;
    element.onpointermove = (event) => event.buttons || this.pointAt(event);
    element.onpointerdown = (event) => (event.pointerType === "mouse" ? tip.hide() : this.pointAt(event));
    element.onpointerleave = (event) => event.pointerType === "mouse" && tip.hide();
    element.onpointercancel = () => tip.hide();
    canvas.tabIndex = 0;
    canvas.addEventListener("keydown", (event) => this.key(event));
    canvas.addEventListener("blur", () => tip.hide());
  }

  /** @param {PointerEvent} event */
  pointAt({ target, clientX, clientY }) {
    if (target instanceof Element && target.matches(".zoom *, .handle:not(.picker)")) return;
    const { left, top } = this.figure.canvas.getBoundingClientRect();
    this.showAt(clientX - left, clientY - top);
  }

  /** @param {number} x @param {number} y */
  showAt(x, y) {
    this.show(readingAt(this.figure.places, x, y));
  }

  /** @param {Reading | null} reading */
  show(reading) {
    const { left, top } = this.figure.canvas.getBoundingClientRect();
    if (reading) this.tip.show(reading.text, left + reading.x, top + reading.y);
    else this.tip.hide();
  }

  // On a map the plain arrows move its ring, and have been taken already.
  /** @param {KeyboardEvent} event */
  key(event) {
    const marks = this.figure.places.flatMap((place) => readable(place).map((mark) => ({ place, mark })));
    if (!KEYS[event.key] || event.defaultPrevented || !marks.length) return;
    event.preventDefault();
    const [along, over] = KEYS[event.key];
    this.mark = (this.mark + over + marks.length) % marks.length;
    const { place, mark } = marks[this.mark];
    this.point = Math.min(Math.max(this.point + along, 0), mark.x.length - 1);
    this.show(Number.isNaN(mark.x[this.point] + mark.y[this.point]) ? null : readingOf(place, mark, this.point));
  }
}
