// Shows a tooltip with the figure's values for a mouse position, a tap, or a point chosen with the arrow keys.
import { ARROW_KEYS } from "../keyboard.js";
import { clamp } from "../utils.js";
import { hoverInfoAt, hoverInfoOf, marksWithValues } from "./hover.js";

/** @import { HoverInfo } from "./hover.js" */
/** @import { Tooltip } from "./tooltip.js" */

export class ValueTooltip {
  markIndex = 0;
  pointIndex = -1;

  /** @param {Figure} figure @param {Tooltip} tooltip */
  constructor(figure, tooltip) {
    this.figure = figure;
    this.tooltip = tooltip;
    const { element, canvas } = figure;
    element.onpointermove = (event) => event.buttons || this.showAtPointer(event);
    element.onpointerdown = (event) => (event.pointerType === "mouse" ? tooltip.hide() : this.showAtPointer(event));
    element.onpointerleave = (event) => event.pointerType === "mouse" && tooltip.hide();
    element.onpointercancel = () => tooltip.hide();
    canvas.tabIndex = 0;
    canvas.addEventListener("keydown", (event) => this.onKeyDown(event));
    canvas.addEventListener("blur", () => tooltip.hide());
  }

  /** @param {PointerEvent} event */
  showAtPointer({ target, clientX, clientY }) {
    // No values are shown under the zoom buttons or under a handle, which is a control on top of the figure. The
    // exception is a pick area, a clickable region that spans a part of a chart.
    if (target instanceof Element && target.matches(".zoom *, .handle:not(.pick-area)")) return;
    const { left, top } = this.figure.canvas.getBoundingClientRect();
    this.showAt({ x: clientX - left, y: clientY - top });
  }

  /** @param {Point} pixel on the canvas */
  showAt({ x, y }) {
    this.show(hoverInfoAt(this.figure.layouts, x, y));
  }

  /** @param {HoverInfo | null} info */
  show(info) {
    const { left, top } = this.figure.canvas.getBoundingClientRect();
    if (info) this.tooltip.show(info.text, left + info.x, top + info.y);
    else this.tooltip.hide();
  }

  // Left and right move along a mark (a curve or a set of dots), and up and down move to another mark. On a panel that
  // can be clicked, controls/pointer-tools.js takes the keys first, and prevents the default.
  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    const marks = this.figure.layouts.flatMap((layout) => marksWithValues(layout).map((mark) => ({ layout, mark })));
    const arrow = ARROW_KEYS[event.key];
    if (!arrow || event.defaultPrevented || !marks.length) return;
    event.preventDefault();
    const [right, up] = arrow;
    this.markIndex = (this.markIndex - up + marks.length) % marks.length;
    const { layout, mark } = marks[this.markIndex];
    this.pointIndex = clamp(this.pointIndex + right, 0, mark.x.length - 1);
    const isGap = Number.isNaN(mark.x[this.pointIndex] + mark.y[this.pointIndex]);
    this.show(isGap ? null : hoverInfoOf(layout, mark, this.pointIndex));
  }
}
