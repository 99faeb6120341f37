// Two renderers with the same drawing methods: one paints on a canvas, and the other writes SVG for a saved file.
import { escapeMarkup } from "../dom.js";
import { roundToTenth } from "../utils.js";

/** @typedef {CanvasRenderer | SvgRenderer} Renderer */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */
/** @typedef {number[] | Float32Array} Numbers */
/** @typedef {{ fill?: string, stroke?: string, width?: number, dash?: number[], opacity?: number }} PathStyle */
/** @typedef {{ size: number, bold?: boolean, align?: string, fill?: string, halo?: string }} TextStyle */

const MAX_CACHED_WIDTHS = 5000;

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Calls `visit` for each point of a line. A NaN leaves a gap, and the point after it starts a new segment.
 * @param {Numbers} xs @param {Numbers} ys @param {(x: number, y: number, starts: boolean) => void} visit
 */
function forEachPoint(xs, ys, visit) {
  let starts = true;
  for (let i = 0; i < xs.length; i++) {
    const isGap = Number.isNaN(xs[i] + ys[i]);
    if (!isGap) visit(roundToTenth(xs[i]), roundToTenth(ys[i]), starts);
    starts = isGap;
  }
}

// Resizes the canvas, at the screen's pixel density, and returns a renderer for it.
/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function createRenderer(canvas, width, height) {
  Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = contextOf(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  return new CanvasRenderer(context, getComputedStyle(canvas).fontFamily, devicePixelRatio);
}

export class CanvasRenderer {
  /** @type {Map<string, ImageBitmap>} */
  sprites = new Map();
  /** @type {Map<string, number>} Text widths are cached, because each change of font is slow. */
  widths = new Map();
  font = "";

  /** @param {Context} context @param {string} family @param {number} pixelRatio */
  constructor(context, family, pixelRatio) {
    this.context = context;
    this.family = family;
    this.pixelRatio = pixelRatio;
  }

  /** @param {Area} area @param {() => void} draw */
  clipped({ left, top, width, height }, draw) {
    this.context.save();
    const { font } = this;
    const outline = new Path2D();
    outline.rect(left, top, width, height);
    this.context.clip(outline);
    draw();
    this.context.restore();
    this.font = font; // `restore` has put the context's font back.
  }

  // While `draw` runs, the renderer paints on another canvas.
  /** @param {Context} other @param {() => void} draw */
  drawOn(other, draw) {
    const { context, font } = this;
    Object.assign(this, { context: other, font: "" });
    draw();
    Object.assign(this, { context, font });
  }

  /** @param {string | Path2D} d SVG path data, or a path @param {PathStyle} style */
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
    forEachPoint(xs, ys, (x, y, starts) => (starts ? path.moveTo(x, y) : path.lineTo(x, y)));
    this.path(path, style);
  }

  // Draws one small shape at many points. Copying a sprite is far quicker than filling the path each time.
  /** @param {string} d @param {number} radius @param {PathStyle} style @param {Numbers} xs @param {Numbers} ys */
  drawMarkers(d, radius, style, xs, ys) {
    const { context, pixelRatio } = this;
    const halfSize = Math.ceil((1.4 * radius + 2) * pixelRatio); // A corner reaches 1.4 radii, plus its outline.
    const key = d + JSON.stringify(style);
    let sprite = this.sprites.get(key);
    if (!sprite) {
      const canvas = new OffscreenCanvas(2 * halfSize, 2 * halfSize);
      const spriteContext = /** @type {Context} */ (canvas.getContext("2d"));
      spriteContext.setTransform(pixelRatio, 0, 0, pixelRatio, halfSize, halfSize);
      this.drawOn(spriteContext, () => this.path(d, style));
      sprite = canvas.transferToImageBitmap();
      this.sprites.set(key, sprite);
    }
    context.globalAlpha = 1;
    // Sprites are copied to whole pixels of the screen, so only the translation of the transform is kept.
    const transform = context.getTransform();
    context.setTransform(1, 0, 0, 1, transform.e, transform.f);
    for (let i = 0; i < xs.length; i++) {
      context.drawImage(sprite, Math.round(xs[i] * pixelRatio) - halfSize, Math.round(ys[i] * pixelRatio) - halfSize);
    }
    context.setTransform(transform);
  }

  /** @param {string} text @param {TextStyle} style */
  measure(text, style) {
    const key = `${style.bold} ${style.size} ${text}`;
    let width = this.widths.get(key);
    if (width === undefined) {
      if (this.widths.size > MAX_CACHED_WIDTHS) this.widths.clear();
      this.setFont(style);
      width = this.context.measureText(text).width;
      this.widths.set(key, width);
    }
    return width;
  }

  /** @param {TextStyle} style */
  setFont({ size, bold }) {
    const font = `${bold ? 600 : 400} ${roundToTenth(size)}px ${this.family}`;
    if (this.font !== font) this.context.font = font;
    this.font = font;
  }

  /** @param {string} text @param {number} x @param {number} y @param {TextStyle} style */
  text(text, x, y, style) {
    const { context } = this;
    this.setFont(style);
    const textAlign = style.align ?? "left";
    Object.assign(context, { globalAlpha: 1, fillStyle: style.fill, textAlign, textBaseline: "middle" });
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
const TEXT_ANCHORS = { center: "middle", right: "end" };

export class SvgRenderer {
  /** @type {string[]} The markup written so far. */
  parts = [];

  // SVG cannot measure text that is not on screen, so a canvas does that.
  /** @param {CanvasRenderer} canvasRenderer */
  constructor(canvasRenderer) {
    this.family = canvasRenderer.family;
    this.measure = canvasRenderer.measure.bind(canvasRenderer);
  }

  // Writes an opening tag, which by default closes itself.
  /** @param {string} tag @param {Record<string, string | number | undefined>} attributes */
  open(tag, attributes, end = "/>") {
    const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== "");
    const pairs = given.map(([name, value]) => `${name}="${String(value).replaceAll('"', "'")}"`);
    this.parts.push(`<${tag} ${pairs.join(" ")}${end}`);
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
    forEachPoint(xs, ys, (x, y, starts) => {
      d += `${starts ? "M" : "L"}${x} ${y}`;
    });
    this.path(d, style);
  }

  /** @param {string} d @param {number} _radius @param {PathStyle} style @param {Numbers} xs @param {Numbers} ys */
  drawMarkers(d, _radius, style, xs, ys) {
    for (let i = 0; i < xs.length; i++) this.path(d, style, `translate(${roundToTenth(xs[i])} ${roundToTenth(ys[i])})`);
  }

  /** @param {string} text @param {number} x @param {number} y @param {TextStyle} style */
  text(text, x, y, { size, bold, align = "left", fill, halo }) {
    const font = { "font-family": this.family, "font-size": roundToTenth(size), "font-weight": bold ? 600 : 400 };
    const outline = halo ? { stroke: halo, "stroke-width": size / 4, "paint-order": "stroke" } : {};
    // SVG places text by its baseline, which is about a third of the font size below its middle.
    const attributes = { x, y: y + 0.33 * size, fill, "text-anchor": TEXT_ANCHORS[align], ...font, ...outline };
    const content = escapeMarkup(text).replace(/\p{Control}/gu, " "); // XML does not allow control characters.
    this.open("text", attributes, `>${content}</text>`);
  }

  /** @param {HTMLCanvasElement} canvas @param {Area} area @param {boolean} smooth */
  image(canvas, { left, top, width, height }, smooth) {
    const style = smooth ? "" : "image-rendering:pixelated";
    const href = canvas.toDataURL();
    this.open("image", { x: left, y: top, width, height, preserveAspectRatio: "none", href, style });
  }
}
