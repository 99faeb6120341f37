// Axes that stand in until Plotly has arrived, which takes seconds on a slow line. Without their labels, a picture
// cannot be read.
import { numeral } from "../words.js";
import { axesOf, titleOf } from "./axes.js";
import { hasTicks } from "./layout.js";
import { clamp } from "./numbers.js";
import { SvgPen } from "./pens.js";

/** @import { Place, Surface } from "./layout.js" */
/** @import { CanvasPen } from "./pens.js" */
/** @typedef {Surface & { pen: SvgPen }} SvgSurface */

// The pixels that Plotly wants for each tick. By picking the same ticks as it does, we keep the change from showing.
const SPACING = { x: 80, y: 40 };
const LINE_HEIGHT = 1.3;

/**
 * The axis's own ticks, or else round numbers. Each has its place as a share of the axis.
 * @param {Pick<Marks.Axis, "low" | "high" | "ticks">} axis @param {number} room for so many ticks
 * @returns {[number, string][]}
 */
export function ticksOf({ low, high, ticks }, room) {
  if (ticks) return ticks.filter(([at]) => at >= 0 && at <= 1);
  const rough = Math.abs(high - low) / (clamp(room, 4, 9) + 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([2, 5].find((factor) => factor * power > rough) ?? 10);
  const [first, last] = [Math.ceil(Math.min(low, high) / step), Math.floor(Math.max(low, high) / step)];
  return Array.from({ length: last - first + 1 }, (_, i) => {
    const value = Number(((first + i) * step).toPrecision(15));
    return [(value - low) / (high - low), numeral(String(value)).replace("-", "−")];
  });
}

/** @param {Marks.Axis} axis @param {Place} place @param {number} size @param {SvgSurface} surface */
function drawX(axis, { window: { left, top, width, height } }, size, surface) {
  const { pen, em, colour } = surface;
  const [bottom, line, style] = [top + height, { stroke: colour("faint") }, { fill: colour("ink"), align: "center" }];
  const ticks = ticksOf(axis, width / SPACING.x);
  pen.path(`M${left} ${bottom}h${width}`, line);
  for (const [at, label] of ticks) {
    const x = left + at * width;
    if (axis.grid) pen.path(`M${x} ${top}v${height}`, line);
    for (const [row, text] of label.split("\n").entries()) {
      pen.text(text, x, bottom + (0.9 + row * LINE_HEIGHT) * size, { ...style, size });
    }
  }
  const rows = Math.max(0, ...ticks.map(([, label]) => label.split("\n").length));
  const [title, titleStyle] = titleOf(axis, width, surface);
  pen.text(title, left + width / 2, bottom + rows * LINE_HEIGHT * size + em, { ...titleStyle, ...style });
}

/** @param {Marks.Axis} axis @param {Place} place @param {SvgSurface} surface */
function drawY(axis, { window: { left, top, width, height }, tickSize: size }, surface) {
  const { pen, em, colour } = surface;
  const [line, fill] = [{ stroke: colour("faint") }, colour("ink")];
  const ticks = ticksOf(axis, height / SPACING.y);
  const right = left - 4;
  pen.path(`M${left} ${top}v${height}`, line);
  for (const [at, text] of ticks) {
    const y = top + (1 - at) * height;
    if (axis.grid) pen.path(`M${left} ${y}h${width}`, line);
    pen.text(text, right, y, { size, fill, align: "right" });
  }
  const widest = Math.max(0, ...ticks.map(([, text]) => pen.measure(text, { size })));
  const [title, titleStyle] = titleOf(axis, height, surface);
  pen.open("g", { transform: `translate(${right - widest - em} ${top + height / 2}) rotate(-90)` }, ">");
  pen.text(title, 0, 0, { ...titleStyle, fill, align: "center" });
  pen.parts.push("</g>");
}

/** The markup of an SVG element. @param {Place[]} places @param {Surface & { pen: CanvasPen }} onScreen */
export function interimAxes(places, onScreen) {
  const surface = { ...onScreen, pen: new SvgPen(onScreen.pen) };
  for (const place of places) {
    const { x, y, xTickSize } = axesOf(place, surface);
    if (hasTicks(x)) drawX(x, place, xTickSize, surface);
    if (hasTicks(y)) drawY(y, place, surface);
  }
  return `<svg width="${surface.width}" height="${surface.height}">${surface.pen.parts.join("")}</svg>`;
}
