// Repaints only those regions of the canvas whose contents have changed. A slider leaves most regions as they were.
import { sameItems } from "../utils.js";

/** @import { CanvasRenderer } from "./renderers.js" */
/** @typedef {{ area: Area, contents: unknown[], draw: () => void }} Region */

/** @param {Area} a @param {Area} b */
const overlap = (a, b) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

// Rounds an area outwards to whole device pixels. Otherwise the edge of a region would be painted twice.
/** @param {Area} area @param {number} pixelRatio */
export function snapToPixels({ left, top, width, height }, pixelRatio) {
  const [x, y] = [left, top].map((edge) => Math.floor(edge * pixelRatio) / pixelRatio);
  const [right, bottom] = [left + width, top + height].map((edge) => Math.ceil(edge * pixelRatio) / pixelRatio);
  return { left: x, top: y, width: right - x, height: bottom - y };
}

// A region's `contents` lists everything that its drawing depends on. `before` is what the canvas shows now.
/** @param {CanvasRenderer} renderer @param {Area} wholeCanvas @param {Region[]} regions @param {Region[]} before */
export function repaintChanged(renderer, wholeCanvas, regions, before) {
  /** @param {Region[]} all */
  const bounds = (all) => all.flatMap(({ area }) => Object.values(area));
  const changed = regions.filter(({ contents }, i) => !sameItems(contents, before[i]?.contents ?? []));
  const isSameLayout = sameItems(bounds(regions), bounds(before));
  const areas = isSameLayout ? changed.map(({ area }) => area) : [wholeCanvas];
  for (const area of areas.map((exact) => snapToPixels(exact, renderer.pixelRatio))) {
    renderer.context.clearRect(area.left, area.top, area.width, area.height);
    renderer.clipped(area, () => {
      for (const region of regions) if (overlap(region.area, area)) region.draw();
    });
  }
}
