// Bends the fitted curves while the visitor drags a data point, without waiting for Python's next picture.
// An invisible Influence mark says how far the curves rise at each x when its data point rises by 1.
// All coordinates are fractions of the panel.
import { clamp } from "../utils.js";

const TOLERANCE = 0.002; // The URL records a position to about a thousandth of the panel.

/** @param {Point} position @param {number} x @param {number} y */
const isAt = (position, x, y) => Math.abs(position.x - x) < TOLERANCE && Math.abs(position.y - y) < TOLERANCE;

// Interpolates linearly between the two nearest entries of the Influence mark.
/** @param {Marks.Influence} influence @param {number} x */
function riseAt({ x: xs, rises }, x) {
  let [low, high] = [0, xs.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    [low, high] = xs[middle] <= x ? [middle, high] : [low, middle];
  }
  const weight = clamp((x - xs[low]) / (xs[high] - xs[low] || 1), 0, 1);
  return rises[low] + weight * (rises[high] - rises[low]);
}

// Python's `marks` lag behind the pointer, so they show the point at an earlier position on the `path` of the drag.
/** @param {Marks.Mark[]} marks @param {Point[]} path @returns {Marks.Mark[]} */
export function previewDrag(marks, path) {
  const influences = marks.filter((mark) => mark.kind === "Influence");
  const influence = path.map((position) => influences.find(({ point }) => isAt(position, ...point))).findLast(Boolean);
  const current = path.at(-1);
  if (!influence || !current) return marks;
  const [x, y] = influence.point;
  return marks.map((mark) => {
    if (mark.kind === "Line" && mark.follows_drag) {
      return { ...mark, y: mark.y.map((height, i) => height + (current.y - y) * riseAt(influence, mark.x[i])) };
    }
    if (mark.kind !== "Dots" || !mark.movable) return mark;
    const dragged = mark.x.findIndex((dotX, i) => isAt({ x, y }, dotX, mark.y[i]));
    return dragged < 0 ? mark : { ...mark, x: mark.x.with(dragged, current.x), y: mark.y.with(dragged, current.y) };
  });
}
