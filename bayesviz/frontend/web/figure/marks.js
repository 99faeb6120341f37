// Draws each kind of mark (a line, dots, boxes, text and so on) that kit/marks.py defines.
// A mark's `tone` names its colour, such as "paper" (the background) or "ink" (text). Positions are fractions of the
// axes, and sizes are multiples of `em`, the base font size in pixels.
import { assign, h } from "../dom.js";
import { clamp, roundToTenth } from "../utils.js";
import * as SIZES from "./dimensions.js";
import { toPixels } from "./layout.js";
import { contextOf } from "./renderers.js";
import { fitCells, fitText, flowWords, placeCounts } from "./text-layout.js";

/** @import { Numbers, Renderer, TextStyle } from "./renderers.js" */
/**
 * Marks are scaled to `area` and clipped to `viewport`, which differ only after a zoom. `scale` enlarges the dots.
 * @typedef {Omit<Surface, "width" | "height"> &
 *   { area: Area, viewport?: Area, marks?: Marks.Mark[], scale: number }} DrawContext
 */

/** @type {HTMLCanvasElement | undefined} All rasters reuse this canvas. */
let rasterCanvas;

// Returns an SVG path. A `rotation` of 1 turns it by one corner, and an `inner` radius factor below 1 makes a star.
/** @param {number} radius @param {number} corners */
function polygon(radius, corners, rotation = 0, inner = 1) {
  const points = Array.from({ length: corners }, (_, i) => {
    const [distance, angle] = [radius * (i % 2 ? inner : 1), (2 * Math.PI * (i + rotation)) / corners];
    return `${roundToTenth(distance * Math.sin(angle))} ${roundToTenth(-distance * Math.cos(angle))}`;
  });
  return `M${points.join("L")}z`;
}

// A polygon's corners reach beyond the radius, so that all shapes look about equally large.
/** @type {Record<string, (radius: number) => string>} */
const SHAPE_PATHS = {
  circle: (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`,
  triangle: (r) => polygon(1.4 * r, 3),
  wedge: (r) => polygon(1.4 * r, 3, 0.5),
  square: (r) => polygon(1.25 * r, 4, 0.5),
  diamond: (r) => polygon(1.3 * r, 4),
  cross: (r) => polygon(1.4 * r, 8, 1, 0.4),
  star: (r) => polygon(1.4 * r, 10, 0, 0.45),
  hexagon: (r) => polygon(1.1 * r, 6),
};

/** @param {Numbers} fractions @param {Area} area */
const xToPixels = (fractions, { left, width }) => fractions.map((fraction) => left + fraction * width);

/** @param {Numbers} fractions @param {Area} area */
const yToPixels = (fractions, { top, height }) => fractions.map((fraction) => top + (1 - fraction) * height);

/** @param {number} x @param {number} y @param {number} width @param {number} height */
const rectangle = (x, y, width, height) =>
  `M${roundToTenth(x)} ${roundToTenth(y)}h${roundToTenth(width)}v${roundToTenth(height)}h${roundToTenth(-width)}z`;

// A contour line steps from one grid cell to the next. Averaging each point with its neighbours rounds the corners.
// The points next to an end or a gap (NaN) stay where they are.
/** @param {Numbers} values @param {Numbers} others the other coordinate of the points, which may hold the gaps */
function smoothCorners(values, others) {
  return Array.from(values, (value, i) => {
    const isEnd = Number.isNaN(values[i - 1] + others[i - 1] + values[i + 1] + others[i + 1]);
    return isEnd ? value : (values[i - 1] + 2 * value + values[i + 1]) / 4;
  });
}

/** @param {Marks.Line} mark @param {DrawContext} context */
function drawLine(mark, { renderer, area, em, colour }) {
  let [xs, ys] = [xToPixels(mark.x, area), yToPixels(mark.y, area)];
  if (mark.smooth) [xs, ys] = [smoothCorners(xs, ys), smoothCorners(ys, xs)];
  if (mark.fill) renderer.polyline(xs, ys, { fill: colour(mark.tone), opacity: mark.fill });
  const dash = mark.dashed ? [SIZES.DASH_EM * em, SIZES.DASH_GAP_EM * em] : [];
  const stroke = { stroke: colour(mark.tone), width: mark.width * em, dash, opacity: mark.opacity };
  if (mark.width) renderer.polyline(xs, ys, stroke);
}

/** @param {Marks.Dots} mark @param {DrawContext} context */
function drawDots(mark, { renderer, area, em, colour, scale }) {
  const maxSize = mark.fit_within
    ? Math.min(mark.fit_within[0] * area.width, mark.fit_within[1] * area.height)
    : Infinity;
  const radius = roundToTenth(Math.min(mark.size * em * scale, maxSize) / 2);
  const style = mark.hollow
    ? { stroke: colour(mark.tone), width: Math.min(radius / 6, 1.5) }
    : { fill: colour(mark.tone), stroke: mark.edge && colour(mark.edge), width: Math.min(radius / 5, 1.2) };
  const [xs, ys] = [xToPixels(mark.x, area), yToPixels(mark.y, area)];
  renderer.drawMarkers(SHAPE_PATHS[mark.shape](radius), radius, { ...style, opacity: mark.opacity }, xs, ys);
  if (!mark.letter) return;
  const halo = mark.tone === "neutral" ? "" : colour("paper");
  const letterStyle = { size: 1.25 * radius, bold: true, align: "center", fill: colour("ink"), halo };
  for (let i = 0; i < xs.length; i++) renderer.text(mark.letter, xs[i], ys[i], letterStyle);
}

/** @param {Marks.Boxes} mark @param {DrawContext} context */
function drawBoxes(mark, { renderer, area, em, colour }) {
  const [x, x2] = [xToPixels(mark.x, area), xToPixels(mark.x2, area)];
  const [y, y2] = [yToPixels(mark.y, area), yToPixels(mark.y2, area)];
  const path = Array.from(x, (_, i) => rectangle(x[i], y[i], x2[i] - x[i], y2[i] - y[i])).join("");
  const dash = mark.dashed ? [0.3 * em, 0.2 * em] : [];
  const outline = { stroke: colour(mark.tone), width: SIZES.BOX_OUTLINE_EM * em, dash };
  renderer.path(path, { ...(mark.hollow ? outline : { fill: colour(mark.tone) }), opacity: mark.opacity });
}

/** @param {Marks.Labels} mark @param {DrawContext} context */
function drawLabels(mark, { renderer, area, em, colour }) {
  const [xs, ys] = [xToPixels(mark.x, area), yToPixels(mark.y, area)];
  const width = mark.fit_within ? mark.fit_within[0] * area.width - 2 * Math.abs(mark.offset[0]) * em : 0;
  const height = mark.fit_within ? mark.fit_within[1] * area.height : Infinity;
  const style = {
    size: Math.min(mark.size * em, height),
    bold: mark.bold,
    align: mark.align,
    fill: colour(mark.tone),
    halo: mark.halo ? colour("paper") : "",
  };
  if (mark.cell) return drawCells(renderer, mark.texts, xs, ys, style, { width, height });
  // All texts are measured before any is drawn, because each change of font is slow.
  const labels = width ? mark.texts.map((text) => fitText(renderer, text, style, width)) : [];
  for (const [i, fullText] of mark.texts.entries()) {
    const [text, fittedStyle] = labels[i] ?? [fullText, style];
    renderer.text(text, xs[i] + mark.offset[0] * em, ys[i] - mark.offset[1] * em, fittedStyle);
  }
}

/**
 * Writes the numbers in a heatmap's cells. A fraction on two lines gets a bar.
 * @param {Renderer} renderer @param {string[]} texts @param {Numbers} xs @param {Numbers} ys @param {TextStyle} style
 * @param {{ width: number, height: number }} cellSize
 */
function drawCells(renderer, texts, xs, ys, style, { width, height }) {
  const { cells, size } = fitCells(texts, style.size, width, height, (text) => renderer.measure(text, style));
  if (size < SIZES.MIN_CELL_FONT_PX) return;
  const [cellStyle, barWidth] = [{ ...style, size }, SIZES.FRACTION_BAR_EM * size];
  let bars = "";
  for (const [i, lines] of cells.entries()) {
    for (const [row, line] of lines.entries()) {
      const offset = SIZES.FRACTION_LINE_HEIGHT_EM * size * (row - (lines.length - 1) / 2);
      renderer.text(line, xs[i], ys[i] + offset + 1, cellStyle);
    }
    const [x, y] = [roundToTenth(xs[i] - barWidth / 2), Math.round(ys[i]) + 0.5];
    if (lines.length > 1) bars += `M${x} ${y}h${roundToTenth(barWidth)}`;
  }
  renderer.path(bars, { stroke: style.fill });
}

// Writes how many data points coincide, beside each place where some do.
/** @param {Marks.Counts} mark @param {DrawContext} context */
function drawCounts(mark, { renderer, area, viewport = area, marks = [], em, colour, scale }) {
  const size = Math.max(SIZES.COUNT_FONT_EM * em * scale, SIZES.MIN_FONT_PX);
  const style = { size, bold: true, fill: colour(mark.tone), halo: colour("paper") };
  /** @param {Marks.Counts | Marks.Dots} mark */
  const pointsOf = ({ x, y }) => Array.from(x, (_, i) => toPixels(area, x[i], y[i]));
  const points = pointsOf(mark).map((point, i) => ({ ...point, total: mark.texts[i], byClass: mark.by_class[i] }));
  const dots = marks.flatMap((other) => (other.kind === "Dots" && other.movable ? pointsOf(other) : []));
  const labels = placeCounts(points, dots, viewport, size, (text) => renderer.measure(text, style));
  for (const { text, x, y } of labels) renderer.text(text, x, y, style);
}

// Draws a grid of coloured cells, bottom row first. Each cell is a byte: (index in `tones`) × levels + level.
// The levels run evenly from `min_opacity` to `opacity`.
/** @param {Marks.Raster} mark @param {DrawContext} context */
function drawRaster({ cells, rows, columns, tones, levels, min_opacity, opacity, smooth }, { renderer, area, colour }) {
  rasterCanvas ??= h("canvas");
  const shades = new Uint8ClampedArray(4 * 256); // The RGBA colour for each value of a cell.
  for (const [index, tone] of tones.entries()) {
    const rgb = [1, 3, 5].map((at) => parseInt(colour(tone).slice(at, at + 2), 16)); // The colour is #rrggbb.
    for (let level = 0; level < levels; level++) {
      shades.set(
        [...rgb, 255 * (min_opacity + ((opacity - min_opacity) * level) / (levels - 1))],
        4 * (index * levels + level),
      );
    }
  }
  const image = new ImageData(columns, rows);
  const [pixels, lookup] = [new Uint32Array(image.data.buffer), new Uint32Array(shades.buffer)];
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) pixels[(rows - 1 - row) * columns + column] = lookup[cells[i++]];
  }
  contextOf(assign(rasterCanvas, { width: columns, height: rows })).putImageData(image, 0, 0);
  renderer.image(rasterCanvas, area, smooth);
}

// Draws running text, with each word on a tinted box and its caption below it.
/** @param {Marks.Words} mark @param {DrawContext} context */
function drawWords(mark, { renderer, area, em, colour }) {
  const { boxes, size } = flowWords(mark, SIZES.MAX_WORD_FONT_EM * em, area, (text, size) =>
    renderer.measure(text, { size }),
  );
  const captionStyle = { size: SIZES.WORD_CAPTION_FONT_EM * size, align: "center", fill: colour("muted") };
  for (const [i, { x, y, width }] of boxes.entries()) {
    const [left, top, height] = [area.left + x, area.top + y, SIZES.WORD_BOX_HEIGHT_EM * size];
    renderer.path(rectangle(left, top, width, height), { fill: colour(mark.tones[i]), opacity: mark.opacities[i] });
    const [text, style] = fitText(renderer, mark.texts[i], { size, align: "center", fill: colour("ink") }, width);
    renderer.text(text, left + width / 2, top + 0.78 * size, style);
    renderer.text(mark.captions[i], left + width / 2, top + SIZES.WORD_CAPTION_OFFSET_EM * size, captionStyle);
  }
}

/** @typedef {{ [Mark in Marks.Mark as Mark["kind"]]: Mark }} Kinds */
/** @type {{ [Kind in keyof Kinds]: (mark: Kinds[Kind], context: DrawContext) => void }} */
const DRAW_FUNCTIONS = {
  Line: drawLine,
  Dots: drawDots,
  Boxes: drawBoxes,
  Labels: drawLabels,
  Counts: drawCounts,
  Raster: drawRaster,
  Words: drawWords,
  Influence: () => {}, // This mark is invisible. It tells drag-preview.js how to bend the lines.
  Handle: () => {}, // controls/handles.js shows this mark as a button.
};

/** @template {keyof Kinds} Kind @param {Kinds[Kind] & { kind: Kind }} mark @param {DrawContext} context */
export const drawMark = (mark, context) => DRAW_FUNCTIONS[mark.kind](mark, context);

// Returns the small mark that represents a mark in the legend.
/** @param {Marks.Mark} mark @returns {Marks.Mark} */
export function legendSymbol(mark) {
  if (mark.kind === "Dots") {
    return { ...mark, x: [0.5], y: [0.5], size: clamp(mark.size, 0.3, mark.letter ? 1.1 : 0.85), fit_within: null };
  }
  if (mark.kind === "Line" && mark.width) return { ...mark, x: [0, 1], y: [0.5, 0.5], fill: 0, opacity: 1 };
  const opacity = (mark.kind === "Line" && mark.fill) || mark.opacity;
  const { hollow, dashed } = mark.kind === "Boxes" ? mark : { hollow: false, dashed: false };
  return { ...mark, kind: "Boxes", x: [0.15], x2: [0.85], y: [0.1], y2: [0.9], opacity, hollow, dashed };
}
