// Shows a tooltip with the figure's values for a mouse position, a tap, or a point chosen with the arrow keys.

import { hoverInfoAt, hoverInfoOf, marksWithValues } from "./hover.js";
import { clamp } from "./numbers.js";

/** @import { Figure } from "./figure.js" */
/** @import { HoverInfo } from "./hover.js" */
/** @import { Tooltip } from "./tooltip.js" */

/** @type {Record<string, number[]>} Left and right move along a mark, and up and down move to another mark. */
const STEPS_BY_KEY = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Readout {
  markIndex = 0;
  pointIndex = -1;

  /** @param {Figure} figure @param {Tooltip} tooltip */
  constructor(figure, tooltip) {
    this.figure = figure;
    this.tooltip = tooltip;
    const { element, canvas } = figure;
    element.onpointermove = (event) => event.buttons || this.pointAt(event);
    element.onpointerdown = (event) => (event.pointerType === "mouse" ? tooltip.hide() : this.pointAt(event));
    element.onpointerleave = (event) => event.pointerType === "mouse" && tooltip.hide();
    element.onpointercancel = () => tooltip.hide();
    canvas.tabIndex = 0;
    canvas.addEventListener("keydown", (event) => this.onKeyDown(event));
    canvas.addEventListener("blur", () => tooltip.hide());
  }

  /** @param {PointerEvent} event */
  pointAt({ target, clientX, clientY }) {
    if (target instanceof Element && target.matches(".zoom *, .handle:not(.picker)")) return;
    const { left, top } = this.figure.canvas.getBoundingClientRect();
    this.showAt(clientX - left, clientY - top);
  }

  /** @param {number} x @param {number} y */
  showAt(x, y) {
    this.show(hoverInfoAt(this.figure.layouts, x, y));
  }

  /** @param {HoverInfo | null} info */
  show(info) {
    const { left, top } = this.figure.canvas.getBoundingClientRect();
    if (info) this.tooltip.show(info.text, left + info.x, top + info.y);
    else this.tooltip.hide();
  }

  // On a map, the arrow keys move the selected point instead, and that handler has already prevented the default.
  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    const marks = this.figure.layouts.flatMap((layout) => marksWithValues(layout).map((mark) => ({ layout, mark })));
    if (!STEPS_BY_KEY[event.key] || event.defaultPrevented || !marks.length) return;
    event.preventDefault();
    const [pointStep, markStep] = STEPS_BY_KEY[event.key];
    this.markIndex = (this.markIndex + markStep + marks.length) % marks.length;
    const { layout, mark } = marks[this.markIndex];
    this.pointIndex = clamp(this.pointIndex + pointStep, 0, mark.x.length - 1);
    this.show(
      Number.isNaN(mark.x[this.pointIndex] + mark.y[this.pointIndex])
        ? null
        : hoverInfoOf(layout, mark, this.pointIndex),
    );
  }
}
