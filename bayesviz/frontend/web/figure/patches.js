// Repainting only those patches of the canvas whose contents have changed. A slider leaves most of them as they were.

/** @import { Area, CanvasPen } from "./pens.js" */
/** @typedef {{ area: Area, contents: unknown[], draw: () => void }} Patch */

/** @param {Area} a @param {Area} b */
const overlap = (a, b) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

/** @param {unknown[]} a @param {unknown[]} b */
export const alike = (a, b) => a.length === b.length && a.every((each, i) => each === b[i]);

// To the screen's pixels, or the edge of a patch would be painted twice.
/** @param {Area} area @param {number} density */
export function snapped({ left, top, width, height }, density) {
  const [x, y] = [left, top].map((edge) => Math.floor(edge * density) / density);
  const [right, bottom] = [left + width, top + height].map((edge) => Math.ceil(edge * density) / density);
  return { left: x, top: y, width: right - x, height: bottom - y };
}

/** @param {CanvasPen} pen @param {Area} whole @param {Patch[]} patches @param {Patch[]} before what the canvas holds */
export function repaintPatches(pen, whole, patches, before) {
  /** @param {Patch[]} all */
  const layout = (all) => all.flatMap(({ area }) => Object.values(area));
  const changed = patches.filter(({ contents }, i) => !alike(contents, before[i]?.contents ?? []));
  const areas = alike(layout(patches), layout(before)) ? changed.map(({ area }) => area) : [whole];
  for (const area of areas.map((each) => snapped(each, pen.density))) {
    pen.context.clearRect(area.left, area.top, area.width, area.height);
    pen.clipped(area, () => {
      for (const patch of patches) if (overlap(patch.area, area)) patch.draw();
    });
  }
}
