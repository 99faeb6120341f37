// How each mark of marks.py is drawn.
import { assign, h } from "../dom.js";
import { legible } from "./counts.js";
import { clamp, tenths } from "./numbers.js";
import { contextOf } from "./pens.js";

/** @import { Colours } from "./colours.js" */
/** @import { Area, Numbers, Pen, TextStyle } from "./pens.js" */
/** @typedef {{ pen: Pen, area: Area, window?: Area, marks?: Marks.Mark[], em: number, colour: Colours, scale: number }} On */
/** @typedef {Marks.Boxes & { dashed?: boolean }} Boxes A pinned result's are dashed. */

const SMALLEST_TEXT = 9;

/** @type {HTMLCanvasElement | undefined} For the cells of one raster after another. */
let scratch;

/** @param {number} radius @param {number} corners */
function polygon(radius, corners, turn = 0, inner = 1) {
  const points = Array.from({ length: corners }, (_, i) => {
    const [reach, angle] = [radius * (i % 2 ? inner : 1), (2 * Math.PI * (i + turn)) / corners];
    return `${tenths(reach * Math.sin(angle))} ${tenths(-reach * Math.cos(angle))}`;
  });
  return `M${points.join("L")}z`;
}

/** @type {Record<string, (radius: number) => string>} */
const OUTLINES = {
  circle: (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`,
  triangle: (r) => polygon(1.4 * r, 3),
  wedge: (r) => polygon(1.4 * r, 3, 0.5),
  square: (r) => polygon(1.25 * r, 4, 0.5),
  diamond: (r) => polygon(1.3 * r, 4),
  cross: (r) => polygon(1.4 * r, 8, 1, 0.4),
  star: (r) => polygon(1.4 * r, 10, 0, 0.45),
  hexagon: (r) => polygon(1.1 * r, 6),
};

/** @param {Numbers} shares @param {Area} area */
const across = (shares, { left, width }) => shares.map((share) => left + share * width);

/** @param {Numbers} shares @param {Area} area */
const down = (shares, { top, height }) => shares.map((share) => top + (1 - share) * height);

/** @param {number} x @param {number} y @param {number} width @param {number} height */
const rectangle = (x, y, width, height) =>
  `M${tenths(x)} ${tenths(y)}h${tenths(width)}v${tenths(height)}h${tenths(-width)}z`;

// A contour steps from cell to cell. Averaging neighbours takes off the corners, and the ends of a stretch stay.
/** @param {Numbers} values @param {Numbers} others the points' other coordinate, which may hold the gaps */
function smoothed(values, others) {
  return Array.from(values, (value, i) => {
    const isEnd = Number.isNaN(values[i - 1] + others[i - 1] + values[i + 1] + others[i + 1]);
    return isEnd ? value : (values[i - 1] + 2 * value + values[i + 1]) / 4;
  });
}

// The text and size that fit a width: smaller first, and then cut short.
/** @param {Pen} pen @param {string} text @param {TextStyle} style @param {number} width */
export function fitted(pen, text, style, width) {
  const size = Math.max(Math.min(style.size, (style.size * width) / pen.measure(text, style)), SMALLEST_TEXT);
  const smaller = { ...style, size: Math.floor(size * 2) / 2 };
  const letters = [...text].slice(0, Math.max(width, 2)); // no letter is narrower than a pixel
  let short = text;
  while (size < style.size && letters.length > 1 && pen.measure(short, smaller) > width + 1) {
    if (smaller.size > SMALLEST_TEXT) {
      smaller.size -= 0.5; // small type is wider than its size would say
    } else {
      letters.pop();
      short = `${letters.join("")}…`;
    }
  }
  return /** @type {const} */ ([short, smaller]);
}

/** @param {Marks.Line} mark @param {On} on */
function drawLine(mark, { pen, area, em, colour }) {
  let [xs, ys] = [across(mark.x, area), down(mark.y, area)];
  if (mark.smooth) [xs, ys] = [smoothed(xs, ys), smoothed(ys, xs)];
  if (mark.fill) pen.polyline(xs, ys, { fill: colour(mark.tone), opacity: mark.fill });
  const dash = mark.dashed ? [0.5 * em, 0.3 * em] : [];
  const stroke = { stroke: colour(mark.tone), width: mark.width * em, dash, opacity: mark.opacity };
  if (mark.width) pen.polyline(xs, ys, stroke);
}

/** @param {Marks.Dots} mark @param {On} on */
function drawDots(mark, { pen, area, em, colour, scale }) {
  const room = mark.room ? Math.min(mark.room[0] * area.width, mark.room[1] * area.height) : Infinity;
  const radius = tenths(Math.min(mark.size * em * scale, room) / 2);
  const style = mark.hollow
    ? { stroke: colour(mark.tone), width: Math.min(radius / 6, 1.5) }
    : { fill: colour(mark.tone), stroke: mark.edge && colour(mark.edge), width: Math.min(radius / 5, 1.2) };
  const [xs, ys] = [across(mark.x, area), down(mark.y, area)];
  pen.stamp(OUTLINES[mark.shape](radius), radius, { ...style, opacity: mark.opacity }, xs, ys);
  if (!mark.letter) return;
  const halo = mark.tone === "neutral" ? "" : colour("paper");
  const lettering = { size: 1.25 * radius, bold: true, align: "center", fill: colour("ink"), halo };
  for (let i = 0; i < xs.length; i++) pen.text(mark.letter, xs[i], ys[i], lettering);
}

/** @param {Boxes} mark @param {On} on */
function drawBoxes(mark, { pen, area, em, colour }) {
  const [x, x2, y, y2] = [across(mark.x, area), across(mark.x2, area), down(mark.y, area), down(mark.y2, area)];
  const d = Array.from(x, (_, i) => rectangle(x[i], y[i], x2[i] - x[i], y2[i] - y[i])).join("");
  const outline = { stroke: colour(mark.tone), width: 0.14 * em, dash: mark.dashed ? [0.3 * em, 0.2 * em] : [] };
  pen.path(d, { ...(mark.hollow ? outline : { fill: colour(mark.tone) }), opacity: mark.opacity });
}

/** @param {Marks.Labels} mark @param {On} on */
function drawLabels(mark, { pen, area, em, colour }) {
  const [xs, ys] = [across(mark.x, area), down(mark.y, area)];
  const width = mark.room ? mark.room[0] * area.width - 2 * Math.abs(mark.nudge[0]) * em : 0;
  const height = mark.room ? mark.room[1] * area.height : Infinity;
  const style = {
    size: Math.min(mark.size * em, height),
    bold: mark.bold,
    align: mark.align,
    fill: colour(mark.tone),
    halo: mark.halo ? colour("paper") : "",
  };
  if (mark.cell) return drawCells(pen, mark.texts, xs, ys, style, { width, height });
  // All are measured before any is written, as each change of font is slow.
  const labels = mark.texts.map((text) => (width ? fitted(pen, text, style, width) : null));
  for (const [i, label] of labels.entries()) {
    const [text, own] = label ?? [mark.texts[i], style];
    pen.text(text, xs[i] + mark.nudge[0] * em, ys[i] - mark.nudge[1] * em, own);
  }
}

/**
 * All in one size, which the widest decides.
 * @param {Pen} pen @param {string[]} texts @param {Numbers} xs @param {Numbers} ys @param {TextStyle} style
 * @param {{ width: number, height: number }} room
 */
function drawCells(pen, texts, xs, ys, style, { width, height }) {
  const parts = texts.map((text) => (height > 2.4 * SMALLEST_TEXT ? text.split("/") : [text]));
  const widest = Math.max(...[...new Set(parts.flat())].map((part) => pen.measure(part, style)));
  const size = Math.min(style.size, (style.size * width) / widest, Math.max(height / 2.4, SMALLEST_TEXT));
  if (size < SMALLEST_TEXT - 1) return;
  const sized = { ...style, size };
  let rules = "";
  for (const [i, lines] of parts.entries()) {
    for (const [n, line] of lines.entries()) {
      pen.text(line, xs[i], ys[i] + 1.1 * size * (n - (lines.length - 1) / 2) + 1, sized);
    }
    if (lines.length > 1) rules += `M${tenths(xs[i] - 0.6 * size)} ${Math.round(ys[i]) + 0.5}h${tenths(1.2 * size)}`;
  }
  pen.path(rules, { stroke: style.fill });
}

/** @param {Marks.Counts} mark @param {On} on */
function drawCounts(mark, { pen, area, window = area, marks = [], em, colour, scale }) {
  const size = Math.max(0.7 * em * scale, SMALLEST_TEXT);
  const style = { size, bold: true, fill: colour(mark.tone), halo: colour("paper") };
  /** @param {Marks.Counts | Marks.Dots} each */
  const pixels = ({ x, y }) =>
    Array.from(x, (_, i) => ({ x: area.left + x[i] * area.width, y: area.top + (1 - y[i]) * area.height }));
  const places = pixels(mark).map((place, i) => ({ ...place, total: mark.texts[i], byClass: mark.by_class[i] }));
  const dots = marks.flatMap((each) => (each.kind === "Dots" && each.movable ? pixels(each) : []));
  const labels = legible(places, dots, window, size, (text) => pen.measure(text, style));
  for (const { text, x, y } of labels) pen.text(text, x, y, style);
}

/** @param {Marks.Raster} mark @param {On} on */
function drawRaster({ cells, rows, columns, tones, levels, palest, opacity, smooth }, { pen, area, colour }) {
  scratch ??= h("canvas");
  const shades = new Uint8ClampedArray(1024);
  for (const [t, tone] of tones.entries()) {
    const rgb = [1, 3, 5].map((at) => parseInt(colour(tone).slice(at, at + 2), 16));
    for (let level = 0; level < levels; level++) {
      shades.set([...rgb, 255 * (palest + ((opacity - palest) * level) / (levels - 1))], 4 * (t * levels + level));
    }
  }
  const image = new ImageData(columns, rows);
  const [pixels, lookup] = [new Uint32Array(image.data.buffer), new Uint32Array(shades.buffer)];
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) pixels[(rows - 1 - row) * columns + column] = lookup[cells[i++]];
  }
  contextOf(assign(scratch, { width: columns, height: rows })).putImageData(image, 0, 0);
  pen.image(scratch, area, smooth);
}

/** @param {Marks.Words} mark @param {On} on */
function drawWords(mark, { pen, area, em, colour }) {
  /** @param {number} size */
  function flow(size) {
    let [x, y] = [0, 0];
    return mark.texts.map((text, i) => {
      const wanted = Math.max(pen.measure(text, { size }), pen.measure(mark.figures[i], { size: 0.6 * size }));
      const width = Math.min(wanted + 0.6 * size, area.width);
      if (x + width > area.width) [x, y] = [0, y + 2.5 * size];
      const word = { x, y, width };
      x += width + 0.2 * size;
      return word;
    });
  }

  let size = 1.9 * em;
  while (size > SMALLEST_TEXT && (flow(size).at(-1)?.y ?? 0) + 2.3 * size > area.height) size *= 0.88;
  for (const [i, { x, y, width }] of flow(size).entries()) {
    const [left, top, align] = [area.left + x, area.top + y, "center"];
    pen.path(rectangle(left, top, width, 1.5 * size), { fill: colour(mark.tones[i]), opacity: mark.tints[i] });
    const [text, style] = fitted(pen, mark.texts[i], { size, align, fill: colour("ink") }, width);
    pen.text(text, left + width / 2, top + 0.78 * size, style);
    pen.text(mark.figures[i], left + width / 2, top + 1.95 * size, { size: 0.6 * size, align, fill: colour("muted") });
  }
}

/** @typedef {{ [Mark in Marks.Mark as Mark["kind"]]: Mark }} Kinds */
/** @type {{ [Kind in keyof Kinds]: (mark: Kinds[Kind], on: On) => void }} */
const DRAW = {
  Line: drawLine,
  Dots: drawDots,
  Boxes: drawBoxes,
  Labels: drawLabels,
  Counts: drawCounts,
  Raster: drawRaster,
  Words: drawWords,
  Pull: () => {}, // pulling.js bends other marks by it
  Handle: () => {}, // controls/handles.js lays a button over it
};

/** @template {keyof Kinds} Kind @param {Kinds[Kind] & { kind: Kind }} mark @param {On} on */
export const drawMark = (mark, on) => DRAW[mark.kind](mark, on);

// A mark as it stands in a legend.
/** @param {Marks.Mark} mark @returns {Marks.Mark} */
export function swatch(mark) {
  if (mark.kind === "Dots") {
    return { ...mark, x: [0.5], y: [0.5], size: clamp(mark.size, 0.3, mark.letter ? 1.1 : 0.85), room: null };
  }
  if (mark.kind === "Line" && mark.width) return { ...mark, x: [0, 1], y: [0.5, 0.5], fill: 0, opacity: 1 };
  const opacity = (mark.kind === "Line" && mark.fill) || mark.opacity;
  const hollow = mark.kind === "Boxes" && mark.hollow;
  return { ...mark, kind: "Boxes", x: [0.15], x2: [0.85], y: [0.1], y2: [0.9], opacity, hollow };
}

// What a pinned result leaves behind of a mark: its outline, where it has one.
/** @param {Marks.Mark} mark @returns {Marks.Line | Boxes | Marks.Dots | null} */
export function ghostOf(mark) {
  const faded = { dashed: true, opacity: 0.6 };
  if (mark.kind === "Line" && mark.width) return { ...mark, ...faded, fill: 0, width: Math.min(mark.width, 0.12) };
  if (mark.kind === "Boxes" && mark.tone !== "faint") return { ...mark, ...faded, hollow: true, tone: "muted" };
  if (mark.kind === "Dots" && mark.x.length === 1) return { ...mark, hollow: true, opacity: 1 };
  return null;
}
