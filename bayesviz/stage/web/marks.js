// How each mark of figures/marks.py is drawn. `on` holds the pen, the panel's area, the em and the colours.
import { h } from "./dom.js";
import { tenths } from "./pens.js";

const SMALLEST_TEXT = 9;

function polygon(radius, corners, turn = 0, inner = 1) {
  const points = Array.from({ length: corners }, (_, i) => {
    const [reach, angle] = [radius * (i % 2 ? inner : 1), (2 * Math.PI * (i + turn)) / corners];
    return `${tenths(reach * Math.sin(angle))} ${tenths(-reach * Math.cos(angle))}`;
  });
  return `M${points.join("L")}z`;
}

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

const across = (shares, { left, width }) => shares.map((share) => left + share * width);
const down = (shares, { top, height }) => shares.map((share) => top + (1 - share) * height);
const rectangle = (x, y, width, height) =>
  `M${tenths(x)} ${tenths(y)}h${tenths(width)}v${tenths(height)}h${tenths(-width)}z`;

function polyline(xs, ys, smooth) {
  let d = "";
  for (let i = 0; i < xs.length; i++) {
    if (Number.isNaN(xs[i] + ys[i])) continue;
    const [starts, ends] = [Number.isNaN(xs[i - 1] + ys[i - 1]), Number.isNaN(xs[i + 1] + ys[i + 1])];
    // A contour steps from cell to cell. Averaging neighbours takes off the corners.
    const at = (v) => tenths(smooth && !starts && !ends ? (v[i - 1] + 2 * v[i] + v[i + 1]) / 4 : v[i]);
    d += `${starts ? "M" : "L"}${at(xs)} ${at(ys)}`;
  }
  return d;
}

// The text and size that fit a width: smaller first, and then cut short.
function fitted(pen, text, style, width) {
  const size = Math.max(Math.min(style.size, (style.size * width) / pen.measure(text, style)), SMALLEST_TEXT);
  const smaller = { ...style, size: Math.floor(size * 2) / 2 };
  const excess = size === style.size ? 0 : pen.measure(text, smaller) / (width + 1);
  return [excess > 1 ? `${text.slice(0, Math.max(text.length / excess - 2, 1))}…` : text, smaller];
}

// All in one size, which the widest decides.
function drawCells(texts, xs, ys, style, width, { pen, height }) {
  const parts = texts.map((text) => (height > 2.4 * SMALLEST_TEXT ? text.split("/") : [text]));
  const widest = Math.max(...[...new Set(parts.flat())].map((part) => pen.measure(part, style)));
  const size = Math.min(style.size, (style.size * width) / widest, Math.max(height / 2.4, SMALLEST_TEXT));
  if (size < SMALLEST_TEXT - 1) return;
  let rules = "";
  parts.forEach((lines, i) => {
    lines.forEach((line, n) =>
      pen.text(line, xs[i], ys[i] + 1.1 * size * (n - (lines.length - 1) / 2) + 1, { ...style, size }),
    );
    if (lines.length > 1) rules += `M${tenths(xs[i] - 0.6 * size)} ${Math.round(ys[i]) + 0.5}h${tenths(1.2 * size)}`;
  });
  pen.path(rules, { stroke: style.fill });
}

const DRAW = {
  Line(mark, { pen, area, em, colour }) {
    const d = polyline(across(mark.x, area), down(mark.y, area), mark.smooth);
    if (mark.fill) pen.path(d, { fill: colour(mark.tone), opacity: mark.fill });
    const dash = mark.dashed ? [0.5 * em, 0.3 * em] : [];
    if (mark.width) pen.path(d, { stroke: colour(mark.tone), width: mark.width * em, dash, opacity: mark.opacity });
  },

  Dots(mark, { pen, area, em, colour, scale = 1 }) {
    const room = mark.room ? Math.min(mark.room[0] * area.width, mark.room[1] * area.height) : Infinity;
    const radius = tenths(Math.min(mark.size * em * scale, room) / 2);
    const style = mark.hollow
      ? { stroke: colour(mark.tone), width: Math.min(radius / 6, 1.5) }
      : { fill: colour(mark.tone), stroke: mark.edge && colour(mark.edge), width: Math.min(radius / 5, 1.2) };
    const [xs, ys] = [across(mark.x, area), down(mark.y, area)];
    pen.stamp(OUTLINES[mark.shape](radius), radius, { ...style, opacity: mark.opacity }, xs, ys);
    if (!mark.letter) return;
    const halo = mark.tone !== "neutral" && colour("paper");
    const lettering = { size: 1.25 * radius, bold: true, align: "center", fill: colour("ink"), halo };
    xs.forEach((x, i) => pen.text(mark.letter, x, ys[i], lettering));
  },

  Boxes(mark, { pen, area, em, colour }) {
    const [x, x2, y, y2] = [across(mark.x, area), across(mark.x2, area), down(mark.y, area), down(mark.y2, area)];
    const d = Array.from(x, (_, i) => rectangle(x[i], y[i], x2[i] - x[i], y2[i] - y[i])).join("");
    const outline = { stroke: colour(mark.tone), width: 0.14 * em, dash: mark.dashed ? [0.3 * em, 0.2 * em] : [] };
    pen.path(d, { ...(mark.hollow ? outline : { fill: colour(mark.tone) }), opacity: mark.opacity });
  },

  Labels(mark, { pen, area, em, colour }) {
    const [xs, ys] = [across(mark.x, area), down(mark.y, area)];
    const size = Math.min(mark.size * em, mark.room ? mark.room[1] * area.height : Infinity);
    const style = {
      size,
      bold: mark.bold,
      align: mark.align,
      fill: colour(mark.tone),
      halo: mark.halo && colour("paper"),
    };
    const room = mark.room && mark.room[0] * area.width - 2 * Math.abs(mark.nudge[0]) * em;
    if (mark.cell) return drawCells(mark.texts, xs, ys, style, room, { pen, height: mark.room[1] * area.height });
    const labels = mark.texts.map((text) => (room ? fitted(pen, text, style, room) : [text, style]));
    labels.forEach(([text, own], i) => pen.text(text, xs[i] + mark.nudge[0] * em, ys[i] - mark.nudge[1] * em, own));
  },

  Raster({ cells, rows, columns, tones, levels, palest, opacity, smooth }, { pen, area, colour }) {
    const shades = new Uint8ClampedArray(1024);
    tones.forEach((tone, t) => {
      const rgb = colour(tone)
        .match(/\w\w/g)
        .map((pair) => parseInt(pair, 16));
      for (let level = 0; level < levels; level++) {
        shades.set([...rgb, 255 * (palest + ((opacity - palest) * level) / (levels - 1))], 4 * (t * levels + level));
      }
    });
    const image = new ImageData(columns, rows);
    const [pixels, lookup] = [new Uint32Array(image.data.buffer), new Uint32Array(shades.buffer)];
    for (let row = 0, i = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) pixels[(rows - 1 - row) * columns + column] = lookup[cells[i++]];
    }
    const canvas = h("canvas", { width: columns, height: rows });
    canvas.getContext("2d").putImageData(image, 0, 0);
    pen.image(canvas, area, smooth);
  },

  Words(mark, { pen, area, em, colour }) {
    const flow = (size) => {
      let [x, y] = [0, 0];
      return mark.texts.map((text, i) => {
        const wanted = Math.max(pen.measure(text, { size }), pen.measure(mark.figures[i], { size: 0.6 * size }));
        const width = Math.min(wanted + 0.6 * size, area.width);
        if (x + width > area.width) [x, y] = [0, y + 2.5 * size];
        return { x: (x += width + 0.2 * size) - width - 0.2 * size, y, width };
      });
    };
    let size = 1.9 * em;
    while (size > SMALLEST_TEXT && flow(size).at(-1)?.y + 2.3 * size > area.height) size *= 0.88;
    flow(size).forEach(({ x, y, width }, i) => {
      const [left, top, align] = [area.left + x, area.top + y, "center"];
      pen.path(rectangle(left, top, width, 1.5 * size), { fill: colour(mark.tones[i]), opacity: mark.tints[i] });
      const [text, style] = fitted(pen, mark.texts[i], { size, align, fill: colour("ink") }, width);
      pen.text(text, left + width / 2, top + 0.78 * size, style);
      pen.text(mark.figures[i], left + width / 2, top + 1.95 * size, {
        size: 0.6 * size,
        align,
        fill: colour("muted"),
      });
    });
  },
};

const drawMark = (mark, on) => DRAW[mark.kind](mark, on);

// A mark as it stands in a legend.
function swatch(mark) {
  if (mark.kind === "Dots")
    return {
      ...mark,
      x: [0.5],
      y: [0.5],
      size: Math.min(Math.max(mark.size, 0.3), mark.letter ? 1.1 : 0.85),
      room: null,
    };
  if (mark.kind === "Line" && mark.width) return { ...mark, x: [0, 1], y: [0.5, 0.5], fill: 0, opacity: 1 };
  return { ...mark, kind: "Boxes", x: [0.15], x2: [0.85], y: [0.1], y2: [0.9], opacity: mark.fill || mark.opacity };
}

// What a pinned result leaves behind of a mark: its outline, where it has one.
function ghostOf(mark) {
  const faded = { ...mark, dashed: true, opacity: 0.6, fill: 0 };
  if (mark.kind === "Line") return mark.width && { ...faded, width: Math.min(mark.width, 0.12) };
  if (mark.kind === "Boxes") return mark.tone !== "faint" && { ...faded, hollow: true, tone: "muted" };
  return mark.kind === "Dots" && mark.x.length === 1 && { ...faded, hollow: true, opacity: 1 };
}

export { drawMark, fitted, ghostOf, swatch };
