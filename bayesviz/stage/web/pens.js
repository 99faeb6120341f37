// Two pens with the same strokes: one for the screen, and one for an SVG file.
import { escapeMarkup, h } from "./dom.js";

const tenths = (value) => Math.round(value * 10) / 10;
const fontOf = (family, { size, bold }) => `${bold ? 600 : 400} ${tenths(size)}px ${family}`;

class CanvasPen {
  sprites = new Map();

  constructor(context, family, density) {
    Object.assign(this, { context, family, density });
  }

  clipped({ left, top, width, height }, draw) {
    this.context.save();
    this.context.clip(new Path2D(`M${left} ${top}h${width}v${height}h${-width}z`));
    draw();
    this.context.restore();
    this.font = null;
  }

  path(d, { fill, stroke, width = 1, dash = [], opacity = 1 }, context = this.context) {
    const path = new Path2D(d);
    Object.assign(context, {
      globalAlpha: opacity,
      fillStyle: fill,
      strokeStyle: stroke,
      lineWidth: width,
      lineJoin: "bevel",
    });
    context.setLineDash(dash);
    if (fill) context.fill(path);
    if (stroke) context.stroke(path);
  }

  // Copies of one small shape. Copying a sprite is far quicker than filling each.
  stamp(d, radius, style, xs, ys) {
    const { context, density } = this;
    const reach = Math.ceil((1.4 * radius + 2) * density);
    const key = d + JSON.stringify(style);
    if (!this.sprites.has(key)) {
      const sprite = h("canvas", { width: 2 * reach, height: 2 * reach }).getContext("2d");
      sprite.setTransform(density, 0, 0, density, reach, reach);
      this.path(d, style, sprite);
      this.sprites.set(key, sprite.canvas);
    }
    const sprite = this.sprites.get(key);
    context.globalAlpha = 1;
    context.resetTransform();
    xs.forEach((x, i) =>
      context.drawImage(sprite, Math.round(x * density) - reach, Math.round(ys[i] * density) - reach),
    );
    context.scale(density, density);
  }

  measure(text, style) {
    this.setFont(style);
    return this.context.measureText(text).width;
  }

  setFont(style) {
    const font = fontOf(this.family, style);
    if (this.font !== font) this.context.font = this.font = font;
  }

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
      Object.assign(context, { strokeStyle: style.halo, lineWidth: style.size / 4, lineJoin: "round" }).setLineDash([]);
      context.strokeText(text, x, y);
    }
    context.fillText(text, x, y);
  }

  image(canvas, { left, top, width, height }, smooth) {
    Object.assign(this.context, { globalAlpha: 1, imageSmoothingEnabled: smooth });
    this.context.drawImage(canvas, left, top, width, height);
  }
}

class SvgPen {
  parts = [];

  constructor(ruler) {
    this.family = ruler.family;
    this.measure = (text, style) => ruler.measure(text, style);
  }

  open(tag, attributes, end = "/>") {
    const set = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== "");
    this.parts.push(
      `<${tag} ${set.map(([name, value]) => `${name}="${String(value).replaceAll('"', "'")}"`).join(" ")}${end}`,
    );
  }

  clipped({ left, top, width, height }, draw) {
    this.open("svg", { x: left, y: top, width, height, viewBox: `${left} ${top} ${width} ${height}` }, ">");
    draw();
    this.parts.push("</svg>");
  }

  path(d, { fill, stroke, width = 1, dash = [], opacity = 1 }, transform) {
    const line = stroke && {
      stroke,
      "stroke-width": width,
      "stroke-dasharray": dash.join(" "),
      "stroke-linejoin": "bevel",
    };
    this.open("path", { d, fill: fill || "none", opacity, transform, ...line });
  }

  stamp(d, radius, style, xs, ys) {
    xs.forEach((x, i) => this.path(d, style, `translate(${tenths(x)} ${tenths(ys[i])})`));
  }

  text(text, x, y, style) {
    const halo = style.halo && { stroke: style.halo, "stroke-width": style.size / 4, "paint-order": "stroke" };
    const anchor = { center: "middle", right: "end" }[style.align];
    const font = { "font-family": this.family, "font-size": tenths(style.size), "font-weight": style.bold ? 600 : 400 };
    const content = escapeMarkup(text).replace(/[\x00-\x1f]/g, " ");
    this.open(
      "text",
      { x, y: y + 0.33 * style.size, fill: style.fill, "text-anchor": anchor, ...font, ...halo },
      `>${content}</text>`,
    );
  }

  image(canvas, { left, top, width, height }, smooth) {
    const style = smooth ? undefined : "image-rendering:pixelated";
    this.open("image", {
      x: left,
      y: top,
      width,
      height,
      preserveAspectRatio: "none",
      href: canvas.toDataURL(),
      style,
    });
  }
}

export { CanvasPen, SvgPen, tenths };
