// What a curve, a point or a cell says when it is pointed at.
import { numeral, say } from "../words.js";
import { dateOn } from "./dates.js";
import { hasTicks, holds } from "./layout.js";
import { clamp } from "./numbers.js";

/** @import { Place } from "./layout.js" */
/** @typedef {{ text: string, x: number, y: number }} Reading With the place that it is about, in pixels. */

const NEAR = 14; // px

// To the digits that a packed position has.
/** @param {Marks.Axis} axis @param {number} share */
function valueOn({ low, high, log, reading, ticks }, share) {
  if (reading === "name") {
    const nearest = [...(ticks ?? [])].sort((a, b) => Math.abs(a[0] - share) - Math.abs(b[0] - share))[0];
    return nearest?.[1] ?? "";
  }
  if (log) return written(Number((low * (high / low) ** share).toPrecision(3)), 12);
  const times = reading === "percent" ? 100 : 1;
  const decimals = Math.floor(3.3 - Math.log10(times * Math.abs(high - low)));
  const value = Math.round(times * (low + share * (high - low)) * 10 ** decimals) / 10 ** decimals;
  return written(value || 0, decimals) + (times > 1 ? "%" : "");
}

/** @param {number} value @param {number} decimals */
const written = (value, decimals) =>
  numeral(value.toLocaleString("en", { maximumFractionDigits: clamp(decimals, 0, 20) })).replace("-", "−");

/** @param {Marks.Axis} axis */
const isNumeric = (axis) => hasTicks(axis) && axis.reading !== "name";

/** @param {Marks.Axis} axis @param {string} value */
const titled = ({ title }, value) => (title ? say("{axis}: {value}", { axis: title, value }) : value);

/** @param {string[]} lines */
const stacked = (lines) => lines.filter(Boolean).join("\n");

// The curves and points that have values to tell. A boundary has none, nor has a bare guide.
/** @param {Place} place @returns {(Marks.Line | Marks.Dots)[]} */
export function readable({ panel }) {
  if (!isNumeric(panel.x) && !panel.zoom) return [];
  const shapes = panel.marks.filter((mark) => mark.kind === "Dots" || mark.kind === "Line");
  return shapes.filter((mark) => {
    if (mark.kind === "Dots") return mark.x.length && !mark.hollow && mark.size > 0.2;
    return mark.width && !mark.smooth && !panel.zoom && (mark.name || mark.x.length > 2);
  });
}

// What lies at a dot's place: the dot's own name, and a count if it is not alone there.
/** @param {Marks.Panel} panel @param {string} name @param {number} x @param {number} y */
function pointsAt(panel, name, x, y) {
  const counts = panel.marks.find((mark) => mark.kind === "Counts");
  const i = counts?.texts.findIndex((_, j) => counts.x[j] === x && counts.y[j] === y) ?? -1;
  if (!counts || i < 0) return name;
  return counts.by_class[i] || `${name} ${counts.texts[i]}`.trim();
}

/** @param {Place} place @param {Marks.Line | Marks.Dots} mark @param {number} i @returns {Reading} */
export function readingOf({ panel, area }, mark, i) {
  const [x, y] = [mark.x[i], mark.y[i]];
  const name = mark.name || panel.marks.find((each) => each.tone === mark.tone && each.name)?.name || "";
  const level = mark.kind === "Line" && mark.x.length === 2 && mark.y[0] === mark.y[1];
  const place = panel.x.dates ? dateOn(panel.x, x, mark.kind === "Dots") : valueOn(panel.x, x);
  const across = level ? "" : titled(panel.x, place);
  const up = isNumeric(panel.y) || panel.zoom ? titled(panel.y, valueOn(panel.y, y)) : "";
  const text = stacked([mark.kind === "Dots" ? pointsAt(panel, name, x, y) : name, across, up]);
  return { text, x: area.left + x * area.width, y: area.top + (1 - y) * area.height };
}

// How far a place is from the point `i`, or from the stretch of curve that leads from it towards the next.
/** @param {Place} place @param {Marks.Line | Marks.Dots} mark @param {number} i @param {number} x @param {number} y */
function gapTo({ area }, mark, i, x, y) {
  const next = mark.kind === "Line" && i + 1 < mark.x.length ? i + 1 : i;
  const [toX, toY] = [x - area.left - mark.x[i] * area.width, y - area.top - (1 - mark.y[i]) * area.height];
  const [wayX, wayY] = [(mark.x[next] - mark.x[i]) * area.width, (mark.y[i] - mark.y[next]) * area.height];
  const along = Math.min(Math.max((toX * wayX + toY * wayY) / (wayX ** 2 + wayY ** 2 || 1), 0), 1);
  return { gap: Math.hypot(toX - along * wayX, toY - along * wayY), i: along > 0.5 ? next : i };
}

/** @param {Place} place @param {number} x @param {number} y @returns {Reading | null} */
function cellAt({ panel, area }, x, y) {
  const raster = panel.marks.find((mark) => mark.kind === "Raster");
  const [across, up] = [(x - area.left) / area.width, 1 - (y - area.top) / area.height];
  if (panel.zoom) {
    const where = [titled(panel.x, valueOn(panel.x, across)), titled(panel.y, valueOn(panel.y, up))];
    if (!raster) return { text: stacked(where), x, y };
    const tone = raster.tones[Math.floor(raster.cells[cellOf(raster, across, up).index] / raster.levels)];
    const label = panel.marks.find((mark) => mark.tone === tone && mark.name)?.name;
    return { text: stacked([label ? say("The model says {label}", { label }) : "", ...where]), x, y };
  }
  if (!raster) return null;
  const cell = cellOf(raster, across, up);
  const where = [titled(panel.x, valueOn(panel.x, cell.x)), titled(panel.y, valueOn(panel.y, cell.y))];
  return { text: stacked([raster.values[cell.index], ...where]), x, y };
}

/** @param {Marks.Raster} raster @param {number} across @param {number} up */
function cellOf({ rows, columns }, across, up) {
  const [column, row] = [
    Math.min(Math.floor(across * columns), columns - 1),
    Math.min(Math.floor(up * rows), rows - 1),
  ];
  return { index: row * columns + column, x: (column + 0.5) / columns, y: (row + 0.5) / rows };
}

/** @param {Place[]} places @param {number} x @param {number} y @returns {Reading | null} */
export function readingAt(places, x, y) {
  const place = places.find(({ window }) => holds(window, x, y));
  if (!place) return null;
  const isGrid = !place.panel.zoom && place.panel.marks.some((mark) => mark.kind === "Raster");
  let best = null;
  for (const mark of isGrid ? [] : readable(place)) {
    for (let i = 0; i < mark.x.length; i++) {
      const near = gapTo(place, mark, i, x, y);
      if (near.gap < (best?.gap ?? (place.panel.zoom ? NEAR / 2 : NEAR))) best = { ...near, mark };
    }
  }
  if (!best) return cellAt(place, x, y);
  const reading = readingOf(place, best.mark, best.i);
  return best.mark.x.length === 2 ? { ...reading, x, y } : reading;
}
