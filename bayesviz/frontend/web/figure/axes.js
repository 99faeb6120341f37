// Builds the Plotly figure that draws the axes of all panels. It holds no data, which a canvas draws instead.
import { escapeMarkup } from "../dom.js";
import { separators } from "../i18n.js";
import { clamp, roundToTenth } from "../utils.js";
import * as SIZES from "./dimensions.js";
import { hasTicks, widestLabel } from "./layout.js";
import { fitText } from "./text-layout.js";

/**
 * @typedef {object} Plotly
 * @property {(element: Element, figure: object) => Promise<unknown>} react
 * @property {(element: Element, changes: object) => Promise<unknown>} relayout
 * @property {(figure: object, options: object) => Promise<string>} toImage
 * @property {(element: Element) => void} purge
 */

const TICK_PROPERTIES = ["range", "tickvals", "ticktext"];
const MIN_TICK_FONT_FACTOR = 0.7;
const TICK_GAP_EM = 1.5;
const PLOTLY_TICK_SPACING_PX = 80;

// A title may overhang each end of its axis by 1 em.
/** @param {Marks.Axis} axis @param {number} length in pixels @param {Surface} surface */
export const fitAxisTitle = (axis, length, { em, renderer }) =>
  fitText(renderer, axis.title, { size: SIZES.AXIS_TITLE_FONT_EM * em }, length + 2 * em);

/**
 * @param {Marks.Axis} axis @param {number[]} domain @param {string} anchor @param {Surface} surface
 * @param {number} length in pixels @param {number} tickSize
 */
function plotlyAxis(axis, domain, anchor, surface, length, tickSize) {
  const { em, colour } = surface;
  const [title, { size }] = fitAxisTitle(axis, length, surface);
  const ticks = axis.ticks
    ? {
        range: [0, 1],
        tickvals: axis.ticks.map(([at]) => at),
        ticktext: axis.ticks.map(([, text]) => escapeMarkup(text).replace("\n", "<br>")),
        tickangle: 0,
      }
    : { range: [axis.low, axis.high] };
  return {
    ...ticks,
    domain: domain.map((end) => clamp(end, 0, 1)),
    anchor,
    type: "linear",
    visible: hasTicks(axis),
    zeroline: false,
    showgrid: axis.grid,
    gridcolor: colour("faint"),
    showline: true,
    linecolor: colour("faint"),
    ticklabelstandoff: 3,
    ticklabeloverflow: "allow",
    tickfont: { size: tickSize },
    exponentformat: axis.exponent_format,
    title: { text: escapeMarkup(title), standoff: 0.4 * em, font: { size } },
  };
}

// Returns a font size at which no two neighbouring labels of an x axis touch.
/** @param {Marks.Axis} axis @param {number} length @param {Surface} surface */
function xTickFontSize({ ticks }, length, surface) {
  const labels = (ticks ?? []).map(([at, text]) => ({ x: at * length, width: widestLabel(text.split("\n"), surface) }));
  const gap = 0.2 * surface.em;
  // Labels are centred on their ticks. Each factor scales two neighbours until just that gap is left between them.
  const factors = labels.slice(1).map(({ x, width }, i) => {
    return (Math.abs(x - labels[i].x) - gap) / (width / 2 + labels[i].width / 2);
  });
  return roundToTenth(SIZES.LABEL_FONT_EM * surface.em * clamp(Math.min(...factors), MIN_TICK_FONT_FACTOR, 1));
}

// Plotly chooses the number of ticks by the axis's length alone, and tilts labels that then collide. This returns a
// lower number where the labels are too long for that, and otherwise 0, which leaves the choice to Plotly.
/** @param {Marks.Axis} axis @param {number} length @param {Surface} surface */
function maxXTickCount({ end_labels }, length, surface) {
  const spacing = widestLabel(end_labels, surface) + TICK_GAP_EM * surface.em;
  return spacing > PLOTLY_TICK_SPACING_PX ? Math.max(Math.floor(length / spacing), 2) : 0;
}

// Dates are long, so a narrow panel keeps only every second or third tick.
/** @param {Marks.Axis} axis @param {number} length @param {Surface} surface @returns {Marks.Axis} */
function thinDateTicks(axis, length, surface) {
  const { ticks, dates } = axis;
  if (!dates || !ticks || ticks.length < 2) return axis;
  const needed = widestLabel(ticks[0][1].split("\n"), surface) + SIZES.DATE_TICK_GAP_EM * surface.em;
  const step = Math.ceil(needed / ((ticks[1][0] - ticks[0][0]) * length));
  return { ...axis, ticks: ticks.filter((_, i) => i % step === 0) };
}

// Returns the part of an axis that stays visible after a zoom. Its start and size are fractions of the whole axis.
/** @param {Marks.Axis} axis @param {number} start @param {number} size */
function cropAxis(axis, start, size) {
  const length = axis.high - axis.low;
  return size === 1 ? axis : { ...axis, low: axis.low + start * length, high: axis.low + (start + size) * length };
}

// `area` is where the whole axes would lie, and `viewport` is the part of it that is on screen after a zoom.
/** @param {PanelLayout} layout @param {Surface} surface */
export function visibleAxes({ panel, area, viewport: { left, top, width, height } }, surface) {
  const x = thinDateTicks(cropAxis(panel.x, (left - area.left) / area.width, width / area.width), width, surface);
  const y = cropAxis(panel.y, 1 - (top + height - area.top) / area.height, height / area.height);
  return { x, y, xTickSize: xTickFontSize(x, width, surface) };
}

/** @param {PanelLayout[]} layouts @param {Surface} surface */
export function plotlyFigure(layouts, surface) {
  const { width, height, colour, renderer } = surface;
  /** @type {Record<string, unknown>} */
  const layout = {
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0, autoexpand: false },
    showlegend: false,
    separators,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: renderer.family, color: colour("ink") },
    xaxis: { visible: false },
    yaxis: { visible: false },
  };
  const data = layouts.map((panelLayout, i) => {
    const { viewport, yTickSize } = panelLayout;
    const { x, y, xTickSize } = visibleAxes(panelLayout, surface);
    const n = i ? i + 1 : ""; // Plotly numbers its axes like x, x2, x3.
    const xDomain = [viewport.left / width, (viewport.left + viewport.width) / width];
    const yDomain = [1 - (viewport.top + viewport.height) / height, 1 - viewport.top / height];
    layout[`xaxis${n}`] = {
      ...plotlyAxis(x, xDomain, `y${n}`, surface, viewport.width, xTickSize),
      nticks: maxXTickCount(x, viewport.width, surface),
    };
    layout[`yaxis${n}`] = plotlyAxis(y, yDomain, `x${n}`, surface, viewport.height, yTickSize);
    return { type: "scatter", x: [], y: [], xaxis: `x${n}`, yaxis: `y${n}` };
  });
  return { data, layout, config: { staticPlot: true, typesetMath: false } };
}

// Returns the tick properties that differ between two Plotly layout objects, or null if anything else differs too.
/** @param {Record<string, unknown>} before @param {Record<string, unknown>} after */
export function tickChanges(before, after) {
  /** @param {object} layout */
  const withoutTicks = (layout) => JSON.stringify(layout, (name, value) => TICK_PROPERTIES.includes(name) || value);
  if (withoutTicks(before) !== withoutTicks(after)) return null;
  return Object.keys(after).flatMap((axis) => {
    const [old, current] = [Object(before[axis]), Object(after[axis])];
    const differing = TICK_PROPERTIES.filter((name) => String(old[name]) !== String(current[name]));
    return differing.map((name) => [`${axis}.${name}`, current[name]]);
  });
}
