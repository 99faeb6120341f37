// Caches marks (dots and lines) that are slow to draw and likely to stay. Each is drawn once on a canvas of its own,
// called a layer, which is then copied into every frame. The layer is used even the first time, because copying rounds
// colours slightly, and a frame must look the same however the visitor reached it.
import { assign, h } from "../dom.js";
import { sameItems } from "../utils.js";
import { contextOf } from "./renderers.js";
import { snapToPixels } from "./repaint.js";

/** @import { CanvasRenderer } from "./renderers.js" */
/** @typedef {{ canvas: HTMLCanvasElement, inputs: unknown[] }} Layer */

const MIN_POINTS = 50; // Drawing fewer points is as quick as copying a layer.
const MAX_LAYERS_PER_PANEL = 8; // Each layer takes as much memory as the panel itself.

// A slider usually leaves the data points (the `movable` dots) and the dashed reference curves alone. Other marks tend
// to change with every frame, and a layer would only add to their cost.
/** @param {Marks.Mark} mark */
const isWorthALayer = (mark) =>
  ((mark.kind === "Dots" && mark.movable) || (mark.kind === "Line" && mark.dashed)) && mark.x.length >= MIN_POINTS;

export class Layers {
  /** @type {Map<Marks.Mark, Layer>} */
  byMark = new Map();
  /** @type {HTMLCanvasElement[]} */
  spare = [];

  // Gives a layer to each of a panel's marks that is worth one, reusing the canvases of marks that have gone.
  /** @param {Marks.Mark[]} marks */
  assignTo(marks) {
    const chosen = new Set(marks.filter(isWorthALayer).slice(0, MAX_LAYERS_PER_PANEL));
    for (const [mark, { canvas }] of this.byMark) {
      if (chosen.has(mark)) continue;
      this.byMark.delete(mark);
      this.spare.push(canvas);
    }
    for (const mark of chosen) {
      if (!this.byMark.has(mark)) this.byMark.set(mark, { canvas: this.spare.pop() ?? h("canvas"), inputs: [] });
    }
  }

  /**
   * @param {Marks.Mark} mark @param {CanvasRenderer} renderer @param {Area} area the panel's visible area
   * @param {unknown[]} inputs everything besides the mark that affects its appearance @param {() => void} draw
   */
  paint(mark, renderer, area, inputs, draw) {
    const layer = this.byMark.get(mark);
    if (!layer) return draw();
    const { pixelRatio } = renderer; // The number of device pixels in a CSS pixel.
    const pixels = snapToPixels(area, pixelRatio);
    if (!sameItems(inputs, layer.inputs)) {
      const [width, height] = [Math.round(pixels.width * pixelRatio), Math.round(pixels.height * pixelRatio)];
      const context = contextOf(assign(layer.canvas, { width, height }));
      context.resetTransform();
      context.clearRect(0, 0, width, height);
      const [left, top] = [Math.round(pixels.left * pixelRatio), Math.round(pixels.top * pixelRatio)];
      context.setTransform(pixelRatio, 0, 0, pixelRatio, -left, -top);
      renderer.drawOn(context, draw);
      layer.inputs = inputs;
    }
    renderer.image(layer.canvas, pixels, /* smooth */ false);
  }
}
