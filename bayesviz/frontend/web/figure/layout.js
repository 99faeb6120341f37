// Where panels stand, with their titles and legends.
import { clamp, tenths } from "./numbers.js";

/** @import { Colours } from "./colours.js" */
/** @import { Area, Pen } from "./pens.js" */
/** @typedef {{ width: number, height: number, em: number, pen: Pen, colour: Colours }} Surface */
/** @typedef {ReturnType<typeof place>} Place */

export const NARROW = 600;
export const LONGEST_NAME = 14; // in a legend, in ems

/** @param {Marks.Axis} axis */
export const hasTicks = (axis) => axis.ticks?.length !== 0;

// About as long as the outermost ticks that Plotly will pick.
/** @param {Marks.Axis} axis */
function endsOf({ low, high }) {
  const decimals = clamp(Math.ceil(Math.log10(4 / Math.abs(high - low))), 0, 12);
  return [low, high].map((end) => end.toFixed(decimals));
}

/** @param {number} width @param {number} height */
export function emFor(width, height, presenting = false) {
  if (width < NARROW) return 13;
  const em = presenting
    ? Math.min(Math.max(width / 56, height / 32), height / 24)
    : Math.min(Math.max(width / 64, height / 40), height / 28);
  return Math.round(clamp(em, 12, 40));
}

/** @param {Area} area @param {number} x @param {number} y */
export const holds = ({ left, top, width, height }, x, y) =>
  x >= left && x <= left + width && y >= top && y <= top + height;

/** @param {Marks.Panel} panel @param {number} width @param {Surface} surface */
function legendFor(panel, width, { em, pen }) {
  let [x, row] = [0, 0];
  return panel.marks
    .filter((mark) => panel.legend && mark.name)
    .map((mark) => {
      const length = Math.min(pen.measure(mark.name, { size: 0.9 * em }), LONGEST_NAME * em) + 2.2 * em;
      if (x && x + length > width + 0.7 * em) [x, row] = [0, row + 1];
      const entry = { mark, x, row, end: x + length };
      x += length;
      return entry;
    });
}

// A panel's plotting area within its box, leaving room for title, legend and ticks.
/** @param {Marks.Panel} panel @param {Area} box @param {Surface} surface */
function place(panel, box, surface) {
  const { em, pen } = surface;
  const { x, y } = panel;
  const ticks = y.ticks?.map(([, text]) => text) ?? endsOf(y);
  // Long names get smaller type, so as to leave the marks half of the box.
  const widest = Math.max(0, ...ticks.map((text) => pen.measure(text, { size: 0.9 * em })));
  const shrunk = clamp(box.width / 2 / widest, 0.75, 1);
  const tickWidth = shrunk * widest;
  const left = (hasTicks(y) ? tickWidth + 0.7 * em : 2) + (y.title ? 1.5 * em : 0);
  const overhang = x.ticks ? 0 : pen.measure(endsOf(x)[1], { size: 0.9 * em }) / 2 + 0.3 * em;
  const right = hasTicks(x) ? clamp(overhang, 1.1 * em, 3 * em) : 2;
  const indent = Math.min(left, 3 * em);
  const legend = legendFor(panel, box.width - indent, surface);
  const lastEntry = legend.at(-1);
  const top = em * ((panel.title ? 1.7 : 0) + (lastEntry ? 1.25 * (lastEntry.row + 1.2) : 0));
  const twoLines = x.ticks?.[0]?.[1].includes("\n");
  const bottom = em * (0.3 + (hasTicks(x) ? 1.4 : 0) + (twoLines ? 1.1 : 0) + (x.title ? 1.3 : 0));
  let [width, height] = [Math.max(box.width - left - right, 10), Math.max(box.height - top - bottom, 10)];
  if (panel.square) {
    const shape = Math.abs((x.high - x.low) / (y.high - y.low));
    [width, height] = [Math.min(width, height * shape), Math.min(height, width / shape)];
  }
  const spare = Math.max(box.width - left - right - width, 0) / 2;
  const area = {
    left: Math.round(box.left + left + spare),
    top: Math.round(box.top + top),
    width: Math.round(width),
    height: Math.round(height),
  };
  const shift = clamp(box.width - indent - Math.max(0, ...legend.map(({ end }) => end)), 0, spare);
  const heading = { left: box.left + indent + shift, top: box.top, width: box.width - indent - shift };
  const end = Math.ceil(area.top + area.height + bottom);
  return { panel, box, area, window: area, legend, heading, end, tickSize: tenths(shrunk * 0.9 * em) };
}

// Side by side on a wide screen, and one below the other on a phone, where the panel that makes the point is first.
// There they are squeezed into the `room`, as far as they can bear.
/** @param {Marks.Panel[]} panels @param {Surface} surface */
export function placeAll(panels, surface, room = Infinity) {
  const { width, height } = surface;
  const stacked = panels.reduce((sum, { aspect }) => sum + aspect * width, 0);
  const squeeze = clamp(room / stacked, 0.62, 1);
  let end = 0;
  const ordered = width < NARROW ? [...panels].sort((a, b) => Number(b.first) - Number(a.first)) : panels;
  return ordered.map((panel) => {
    const [left, top, right, low] = panel.box;
    const box =
      width < NARROW
        ? { left: 0, top: end + 8, width, height: squeeze * panel.aspect * width }
        : { left: left * width, top: top * height, width: (right - left) * width, height: (low - top) * height };
    const placed = place(panel, box, surface);
    end = placed.end;
    return placed;
  });
}
