// The Plotly figure that draws the panels' axes in their places.
import { escapeMarkup } from "../dom.js";
import { marks } from "../words.js";
import { hasTicks } from "./layout.js";
import { fitted } from "./marks.js";
import { clamp, tenths } from "./numbers.js";

/** @import { Place, Surface } from "./layout.js" */
/**
 * @typedef {object} Plotly
 * @property {(element: Element, figure: object) => Promise<unknown>} react
 * @property {(element: Element, changes: object) => Promise<unknown>} relayout
 * @property {(figure: object, options: object) => Promise<string>} toImage
 * @property {(element: Element) => void} purge
 */

const TICKS = ["range", "tickvals", "ticktext"];

/** @param {Marks.Axis} axis @param {number} length in pixels @param {Surface} surface */
export const titleOf = (axis, length, { em, pen }) => fitted(pen, axis.title, { size: 0.95 * em }, length + 2 * em);

/**
 * @param {Marks.Axis} axis @param {number[]} domain @param {string} anchor @param {Surface} surface
 * @param {number} length in pixels @param {number} tickSize
 */
function plotlyAxis(axis, domain, anchor, surface, length, tickSize) {
  const { em, colour } = surface;
  const [title, { size }] = titleOf(axis, length, surface);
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
    title: { text: escapeMarkup(title), standoff: 0.4 * em, font: { size } },
  };
}

// The type in which no two neighbours among the ticks of an x axis touch.
/** @param {Marks.Axis} axis @param {number} length @param {Surface} surface */
function sizeAcross({ ticks }, length, { em, pen }) {
  const size = 0.9 * em;
  const widths = (ticks ?? []).map(([at, text]) => {
    return [at * length, Math.max(...text.split("\n").map((line) => pen.measure(line, { size })))];
  });
  const rooms = widths.slice(1).map(([at, width], i) => {
    return (2 * Math.abs(at - widths[i][0]) - 0.4 * em) / (width + widths[i][1]);
  });
  return tenths(size * clamp(Math.min(...rooms), 0.7, 1));
}

// Dates are long, so a narrow panel keeps only every second or third tick.
/** @param {Marks.Axis} axis @param {number} length @param {Surface} surface @returns {Marks.Axis} */
function thinned(axis, length, { em, pen }) {
  const { ticks, dates } = axis;
  if (!dates || !ticks || ticks.length < 2) return axis;
  const widest = Math.max(...ticks[0][1].split("\n").map((line) => pen.measure(line, { size: 0.9 * em })));
  const every = Math.ceil((widest + 0.6 * em) / ((ticks[1][0] - ticks[0][0]) * length));
  return { ...axis, ticks: ticks.filter((_, i) => i % every === 0) };
}

// The part of an axis that a zoomed map shows.
/** @param {Marks.Axis} axis @param {number} start @param {number} share */
function inView(axis, start, share) {
  const length = axis.high - axis.low;
  return share === 1 ? axis : { ...axis, low: axis.low + start * length, high: axis.low + (start + share) * length };
}

// A panel's axes as they are shown, with the size of the ticks along x.
/** @param {Place} place @param {Surface} surface */
export function axesOf({ panel, area: whole, window: area }, surface) {
  const across = inView(panel.x, (area.left - whole.left) / whole.width, area.width / whole.width);
  const x = thinned(across, area.width, surface);
  const y = inView(panel.y, 1 - (area.top + area.height - whole.top) / whole.height, area.height / whole.height);
  return { x, y, xTickSize: sizeAcross(x, area.width, surface) };
}

/** @param {Place[]} places @param {Surface} surface */
export function plotlyFigure(places, surface) {
  const { width, height, colour, pen } = surface;
  /** @type {Record<string, unknown>} */
  const layout = {
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0, autoexpand: false },
    showlegend: false,
    separators: marks,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: pen.family, color: colour("ink") },
    xaxis: { visible: false },
    yaxis: { visible: false },
  };
  const data = places.map((place, i) => {
    const { window: area, tickSize } = place;
    const { x, y, xTickSize } = axesOf(place, surface);
    const n = i ? i + 1 : "";
    const across = [area.left / width, (area.left + area.width) / width];
    const up = [1 - (area.top + area.height) / height, 1 - area.top / height];
    layout[`xaxis${n}`] = plotlyAxis(x, across, `y${n}`, surface, area.width, xTickSize);
    layout[`yaxis${n}`] = plotlyAxis(y, up, `x${n}`, surface, area.height, tickSize);
    return { type: "scatter", x: [], y: [], xaxis: `x${n}`, yaxis: `y${n}` };
  });
  return { data, layout, config: { staticPlot: true, typesetMath: false } };
}

// The changes of ticks that turn one layout into another, or null if more than that differs.
/** @param {Record<string, unknown>} before @param {Record<string, unknown>} after */
export function tickChanges(before, after) {
  const [was, is] = [before, after].map((layout) =>
    JSON.stringify(layout, (name, value) => (TICKS.includes(name) ? true : value)),
  );
  if (was !== is) return null;
  return Object.keys(after).flatMap((axis) => {
    const [old, now] = [Object(before[axis]), Object(after[axis])];
    const differing = TICKS.filter((name) => String(old[name]) !== String(now[name]));
    return differing.map((name) => [`${axis}.${name}`, now[name]]);
  });
}
