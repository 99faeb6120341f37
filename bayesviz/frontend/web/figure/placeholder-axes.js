// Draws plain axes as SVG until Plotly has loaded, which takes seconds on a slow connection. A figure cannot be read
// without its tick labels.
import { localizeNumeral } from "../i18n.js";
import { clamp } from "../utils.js";
import { fitAxisTitle, visibleAxes } from "./axes.js";
import { hasTicks } from "./layout.js";
import { SvgRenderer } from "./renderers.js";

/** @import { CanvasRenderer } from "./renderers.js" */
/** @typedef {Surface & { renderer: SvgRenderer }} SvgSurface */

// Plotly allows this much space for each tick. Choosing the same ticks as Plotly makes its arrival hard to notice.
const TICK_SPACING_PX = { x: 80, y: 40 };
const LINE_HEIGHT_EM = 1.3;

/**
 * Returns the axis's own ticks, or else round numbers. Each tick is a fraction of the axis and a label.
 * @param {Pick<Marks.Axis, "low" | "high" | "ticks">} axis @param {number} maxTicks
 * @returns {[number, string][]}
 */
function chooseTicks({ low, high, ticks }, maxTicks) {
  if (ticks) return ticks.filter(([at]) => at >= 0 && at <= 1);
  // As in Plotly, the step is rounded up to 2, 5 or 10 times a power of ten.
  const roughStep = Math.abs(high - low) / (clamp(maxTicks, 4, 9) + 1);
  const power = 10 ** Math.floor(Math.log10(roughStep));
  const step = power * ([2, 5].find((factor) => factor * power > roughStep) ?? 10);
  const [first, last] = [Math.ceil(Math.min(low, high) / step), Math.floor(Math.max(low, high) / step)];
  return Array.from({ length: last - first + 1 }, (_, i) => {
    const value = Number(((first + i) * step).toPrecision(15));
    return [(value - low) / (high - low), localizeNumeral(String(value)).replace("-", "−")];
  });
}

/** @param {Marks.Axis} axis @param {PanelLayout} layout @param {number} fontSize @param {SvgSurface} surface */
function drawXAxis(axis, { viewport: { left, top, width, height } }, fontSize, surface) {
  const { renderer, em, colour } = surface;
  const [bottom, line, style] = [top + height, { stroke: colour("faint") }, { fill: colour("ink"), align: "center" }];
  const ticks = chooseTicks(axis, width / TICK_SPACING_PX.x);
  renderer.path(`M${left} ${bottom}h${width}`, line);
  for (const [at, label] of ticks) {
    const x = left + at * width;
    if (axis.grid) renderer.path(`M${x} ${top}v${height}`, line);
    for (const [row, text] of label.split("\n").entries()) {
      renderer.text(text, x, bottom + (0.9 + row * LINE_HEIGHT_EM) * fontSize, { ...style, size: fontSize });
    }
  }
  const rows = Math.max(0, ...ticks.map(([, label]) => label.split("\n").length));
  const [title, titleStyle] = fitAxisTitle(axis, width, surface);
  renderer.text(title, left + width / 2, bottom + rows * LINE_HEIGHT_EM * fontSize + em, { ...titleStyle, ...style });
}

/** @param {Marks.Axis} axis @param {PanelLayout} layout @param {SvgSurface} surface */
function drawYAxis(axis, { viewport: { left, top, width, height }, yTickSize: size }, surface) {
  const { renderer, em, colour } = surface;
  const [line, fill] = [{ stroke: colour("faint") }, colour("ink")];
  const ticks = chooseTicks(axis, height / TICK_SPACING_PX.y);
  const labelsRight = left - 4;
  renderer.path(`M${left} ${top}v${height}`, line);
  for (const [at, text] of ticks) {
    const y = top + (1 - at) * height;
    if (axis.grid) renderer.path(`M${left} ${y}h${width}`, line);
    renderer.text(text, labelsRight, y, { size, fill, align: "right" });
  }
  const widest = Math.max(0, ...ticks.map(([, text]) => renderer.measure(text, { size })));
  const [title, titleStyle] = fitAxisTitle(axis, height, surface);
  renderer.open("g", { transform: `translate(${labelsRight - widest - em} ${top + height / 2}) rotate(-90)` }, ">");
  renderer.text(title, 0, 0, { ...titleStyle, fill, align: "center" });
  renderer.parts.push("</g>");
}

/** @param {PanelLayout[]} layouts @param {Surface & { renderer: CanvasRenderer }} onScreen */
export function placeholderAxes(layouts, onScreen) {
  const surface = { ...onScreen, renderer: new SvgRenderer(onScreen.renderer) };
  for (const layout of layouts) {
    const { x, y, xTickSize } = visibleAxes(layout, surface);
    if (hasTicks(x)) drawXAxis(x, layout, xTickSize, surface);
    if (hasTicks(y)) drawYAxis(y, layout, surface);
  }
  return `<svg width="${surface.width}" height="${surface.height}">${surface.renderer.parts.join("")}</svg>`;
}
