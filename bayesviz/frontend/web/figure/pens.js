// Two pens with the same strokes: one for the screen, and one for an SVG file.
import { escapeMarkup } from "../dom.js";
import { tenths } from "./numbers.js";

/** @typedef {CanvasPen | SvgPen} Pen */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */
/** @typedef {{ left: number, top: number, width: number, height: number }} Area */
/** @typedef {number[] | Float32Array} Numbers */
/** @typedef {{ fill?: string, stroke?: string, width?: number, dash?: number[], opacity?: number }} PathStyle */
/** @typedef {{ size: number, bold?: boolean, align?: string, fill?: string, halo?: string }} TextStyle */

const MOST_WIDTHS = 5000;

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Visits the points of a line, and tells which of them start a stretch. A NaN leaves a gap.
 * @param {Numbers} xs @param {Numbers} ys @param {(x: number, y: number, starts: boolean) => void} visit
 */
function trace(xs, ys, visit) {
  let starts = true;
  for (let i = 0; i < xs.length; i++) {
    const isGap = Number.isNaN(xs[i] + ys[i]);
    if (!isGap) visit(tenths(xs[i]), tenths(ys[i]), starts);
    starts = isGap;
  }
}

// Gives the canvas this size, at the screen's density.
/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function penFor(canvas, width, height) {
  Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = contextOf(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  return new CanvasPen(context, getComputedStyle(canvas).fontFamily, devicePixelRatio);
}

export class CanvasPen {
  /** @type {Map<string, ImageBitmap>} */
  sprites = new Map();
  /** @type {Map<string, number>} Each change of font is slow. */
  widths = new Map();
  font = "";

  /** @param {Context} context @param {string} family @param {number} density */
  constructor(context, family, density) {
    this.context = context;
    this.family = family;
    this.density = density;
  }

  /** @param {Area} area @param {() => void} draw */
  clipped({ left, top, width, height }, draw) {
    this.context.save();
    const { font } = this;
    const edge = new Path2D();
    edge.rect(left, top, width, height);
    this.context.clip(edge);
    draw();
    this.context.restore();
    this.font = font;
  }

  // While `draw` runs, the pen paints on another canvas.
  /** @param {Context} other @param {() => void} draw */
  drawingOn(other, draw) {
    const { context, font } = this;
    Object.assign(this, { context: other, font: "" });
    draw();
    Object.assign(this, { context, font });
  }

  /** @param {string | Path2D} d @param {PathStyle} style */
  path(d, { fill, stroke, width = 1, dash = [], opacity = 1 }) {
    const { context } = this;
    const path = typeof d === "string" ? new Path2D(d) : d;
    Object.assign(context, { globalAlpha: opacity }, fill && { fillStyle: fill });
    if (stroke) Object.assign(context, { strokeStyle: stroke, lineWidth: width, lineJoin: "bevel" });
    context.setLineDash(dash);
    if (fill) context.fill(path);
    if (stroke) context.stroke(path);
  }

  /** @param {Numbers} xs @param {Numbers} ys @param {PathStyle} style */
  polyline(xs, ys, style) {
    const path = new Path2D();
    trace(xs, ys, (x, y, starts) => (starts ? path.moveTo(x, y) : path.lineTo(x, y)));
    this.path(path, style);
  }

  // Copies of one small shape. Copying a sprite is far quicker than filling each.
  /** @param {string} d @param {number} radius @param {PathStyle} style @param {Numbers} xs @param {Numbers} ys */
  stamp(d, radius, style, xs, ys) {
    const { context, density } = this;
    const reach = Math.ceil((1.4 * radius + 2) * density);
    const key = d + JSON.stringify(style);
    let sprite = this.sprites.get(key);
    if (!sprite) {
      const canvas = new OffscreenCanvas(2 * reach, 2 * reach);
      const own = /** @type {Context} */ (canvas.getContext("2d"));
      own.setTransform(density, 0, 0, density, reach, reach);
      this.drawingOn(own, () => this.path(d, style));
      sprite = canvas.transferToImageBitmap();
      this.sprites.set(key, sprite);
    }
    context.globalAlpha = 1;
    // Sprites are copied to whole pixels of the screen, so only the canvas's shift is kept.
    const transform = context.getTransform();
    context.setTransform(1, 0, 0, 1, transform.e, transform.f);
    for (let i = 0; i < xs.length; i++) {
      context.drawImage(sprite, Math.round(xs[i] * density) - reach, Math.round(ys[i] * density) - reach);
    }
    context.setTransform(transform);
  }

  /** @param {string} text @param {TextStyle} style */
  measure(text, style) {
    const key = `${style.bold} ${style.size} ${text}`;
    let width = this.widths.get(key);
    if (width === undefined) {
      if (this.widths.size > MOST_WIDTHS) this.widths.clear();
      this.setFont(style);
      width = this.context.measureText(text).width;
      this.widths.set(key, width);
    }
    return width;
  }

  /** @param {TextStyle} style */
  setFont({ size, bold }) {
    const font = `${bold ? 600 : 400} ${tenths(size)}px ${this.family}`;
    if (this.font !== font) this.context.font = font;
    this.font = font;
  }

  /** @param {string} text @param {number} x @param {number} y @param {TextStyle} style */
  text(text, x, y, style) {
    const { context } = this;
    this.setFont(style);
    Object.assign(context, {
      globalAlpha: 1,
      fillStyle: style.fill,
      textAlign: style.align ?? "left",
      textBaseline: "middle",
    });
    if (style.halo) {
      Object.assign(context, { strokeStyle: style.halo, lineWidth: style.size / 4, lineJoin: "round" });
      context.setLineDash([]);
      context.strokeText(text, x, y);
    }
    context.fillText(text, x, y);
  }

  /** @param {HTMLCanvasElement} canvas @param {Area} area @param {boolean} smooth */
  image(canvas, { left, top, width, height }, smooth) {
    Object.assign(this.context, { globalAlpha: 1, imageSmoothingEnabled: smooth });
    this.context.drawImage(canvas, left, top, width, height);
  }
}

/** @type {Record<string, string>} */
const ANCHORS = { center: "middle", right: "end" };

export class SvgPen {
  /** @type {string[]} */
  parts = [];

  /** @param {CanvasPen} ruler */
  constructor(ruler) {
    this.family = ruler.family;
    this.measure = ruler.measure.bind(ruler);
  }

  /** @param {string} tag @param {Record<string, string | number | undefined>} attributes */
  open(tag, attributes, end = "/>") {
    const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== "");
    const written = given.map(([name, value]) => `${name}="${String(value).replaceAll('"', "'")}"`);
    this.parts.push(`<${tag} ${written.join(" ")}${end}`);
  }

  /** @param {Area} area @param {() => void} draw */
  clipped({ left, top, width, height }, draw) {
    this.open("svg", { x: left, y: top, width, height, viewBox: `${left} ${top} ${width} ${height}` }, ">");
    draw();
    this.parts.push("</svg>");
  }

  /** @param {string} d @param {PathStyle} style */
  path(d, { fill, stroke, width = 1, dash = [], opacity = 1 }, transform = "") {
    const line = { stroke, "stroke-width": width, "stroke-dasharray": dash.join(" "), "stroke-linejoin": "bevel" };
    this.open("path", { d, fill: fill || "none", opacity, transform, ...(stroke ? line : {}) });
  }

  /** @param {Numbers} xs @param {Numbers} ys @param {PathStyle} style */
  polyline(xs, ys, style) {
    let d = "";
    trace(xs, ys, (x, y, starts) => {
      d += `${starts ? "M" : "L"}${x} ${y}`;
    });
    this.path(d, style);
  }

  /** @param {string} d @param {number} _radius @param {PathStyle} style @param {Numbers} xs @param {Numbers} ys */
  stamp(d, _radius, style, xs, ys) {
    for (let i = 0; i < xs.length; i++) this.path(d, style, `translate(${tenths(xs[i])} ${tenths(ys[i])})`);
  }

  /** @param {string} text @param {number} x @param {number} y @param {TextStyle} style */
  text(text, x, y, { size, bold, align = "left", fill, halo }) {
    const font = { "font-family": this.family, "font-size": tenths(size), "font-weight": bold ? 600 : 400 };
    const outline = halo ? { stroke: halo, "stroke-width": size / 4, "paint-order": "stroke" } : {};
    const attributes = { x, y: y + 0.33 * size, fill, "text-anchor": ANCHORS[align], ...font, ...outline };
    const content = escapeMarkup(text).replace(/\p{Control}/gu, " "); // which XML does not allow
    this.open("text", attributes, `>${content}</text>`);
  }

  /** @param {HTMLCanvasElement} canvas @param {Area} area @param {boolean} smooth */
  image(canvas, { left, top, width, height }, smooth) {
    const style = smooth ? "" : "image-rendering:pixelated";
    const href = canvas.toDataURL();
    this.open("image", { x: left, y: top, width, height, preserveAspectRatio: "none", href, style });
  }
}
