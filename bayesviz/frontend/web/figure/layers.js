// A mark that is likely to stay is painted once on a canvas of its own, which is then copied into each picture.
// It is copied even the first time, because copying rounds colours slightly, and a picture must not depend on history.
import { assign, h } from "../dom.js";
import { alike, snapped } from "./patches.js";
import { contextOf } from "./pens.js";

/** @import { Area, CanvasPen } from "./pens.js" */
/** @typedef {{ canvas: HTMLCanvasElement, basis: unknown[] }} Layer */

const MANY_POINTS = 50; // Fewer are painted as quickly as a layer is copied.
const MOST_LAYERS = 8; // in a panel, since each takes as much memory as the panel

// A slider usually leaves the data points and the dashed curves of reference alone. Other marks tend to change with
// every frame, and a layer would only add to their cost.
/** @param {Marks.Mark} mark */
const isWorthALayer = (mark) =>
  ((mark.kind === "Dots" && mark.movable) || (mark.kind === "Line" && mark.dashed)) && mark.x.length >= MANY_POINTS;

// The layers of one panel.
export class Layers {
  /** @type {Map<Marks.Mark, Layer>} */
  byMark = new Map();
  /** @type {HTMLCanvasElement[]} */
  spare = [];

  // Gives a layer to each of the marks that is worth one, and takes back the layers of earlier marks.
  /** @param {Marks.Mark[]} marks */
  allot(marks) {
    const chosen = new Set(marks.filter(isWorthALayer).slice(0, MOST_LAYERS));
    for (const [mark, { canvas }] of this.byMark) {
      if (chosen.has(mark)) continue;
      this.byMark.delete(mark);
      this.spare.push(canvas);
    }
    for (const mark of chosen) {
      if (!this.byMark.has(mark)) this.byMark.set(mark, { canvas: this.spare.pop() ?? h("canvas"), basis: [] });
    }
  }

  /**
   * @param {Marks.Mark} mark @param {CanvasPen} pen @param {Area} area the part of the picture that the panel shows
   * @param {unknown[]} basis all else that the mark's look depends on @param {() => void} draw paints it with the pen
   */
  paint(mark, pen, area, basis, draw) {
    const layer = this.byMark.get(mark);
    if (!layer) return draw();
    const { density } = pen;
    const pixels = snapped(area, density);
    if (!alike(basis, layer.basis)) {
      const [width, height] = [Math.round(pixels.width * density), Math.round(pixels.height * density)];
      const context = contextOf(assign(layer.canvas, { width, height }));
      context.resetTransform();
      context.clearRect(0, 0, width, height);
      context.setTransform(
        density,
        0,
        0,
        density,
        -Math.round(pixels.left * density),
        -Math.round(pixels.top * density),
      );
      pen.drawingOn(context, draw);
      layer.basis = basis;
    }
    pen.image(layer.canvas, pixels, false);
  }
}
