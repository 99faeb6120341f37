// Converts a chart to other axes. That keeps the axes still during a drag, and lets a result that was pinned for
// comparison share the axes of the current one. Marks (lines, dots and so on) are placed by fractions of the axes.
import { MAX_AXIS_EXTENSION } from "./dimensions.js";

/** @typedef {{ x?: Marks.Axis, y?: Marks.Axis }} Axes */

const MAX_FRACTION = 3.999; // engine/packing.py clips positions just beyond this, so those cannot be converted.

/** @param {Marks.Axis} a @param {Marks.Axis} b */
const sameRange = (a, b) => a.low === b.low && a.high === b.high;

/** @param {Marks.Axis} axis */
const length = ({ low, high }) => high - low;

// Returns a function from a fraction of one axis to the fraction of another axis at which the same value lies.
/** @param {Marks.Axis} from @param {Marks.Axis} to @returns {(fraction: number) => number} */
function conversion(from, to) {
  const ratio = length(from) / length(to);
  const offset = (from.low - to.low) / length(to);
  return (fraction) => (Math.abs(fraction) > MAX_FRACTION ? fraction : offset + ratio * fraction);
}

/** @param {Marks.Panel} panel @param {Axes} axes @returns {Marks.Panel} */
export function rescaled(panel, { x = panel.x, y = panel.y }) {
  const unchanged = sameRange(x, panel.x) && sameRange(y, panel.y);
  // A raster has no positions to convert: it always fills its panel.
  if (unchanged || panel.marks.some(({ kind }) => kind === "Raster")) return panel;
  const [convertX, convertY] = [conversion(panel.x, x), conversion(panel.y, y)];
  const marks = panel.marks.map((mark) => {
    const moved = { ...mark };
    if ("x" in moved) moved.x = Array.from(moved.x, convertX);
    if ("y" in moved) moved.y = Array.from(moved.y, convertY);
    if (moved.kind === "Boxes") {
      moved.x2 = Array.from(moved.x2, convertX);
      moved.y2 = Array.from(moved.y2, convertY);
    }
    // An Influence says how a fitted curve follows the dot at `point` when that dot is dragged.
    if (moved.kind === "Influence") moved.point = [convertX(moved.point[0]), convertY(moved.point[1])];
    if (moved.kind === "Handle") {
      // A Handle is dragged to set a number. `scale` is how far it moves across or up when that number changes by 1.
      moved.across &&= { ...moved.across, scale: (moved.across.scale * length(panel.x)) / length(x) };
      moved.up &&= { ...moved.up, scale: (moved.up.scale * length(panel.y)) / length(y) };
    }
    return moved;
  });
  return { ...panel, x, y, marks };
}

// Extends an axis that was fitted to its marks, so that it also spans another. It stays as it is if the lesson chose
// its ticks, which would not extend with it, or if its own marks would be squeezed out of sight.
/** @param {Marks.Axis} axis @param {Marks.Axis} other @returns {Marks.Axis} */
export function extendedAxis(axis, other) {
  if (!axis.automatic || axis.ticks || other.ticks) return axis;
  const lower = other.low < axis.low ? other : axis;
  const higher = other.high > axis.high ? other : axis;
  if (higher.high - lower.low > MAX_AXIS_EXTENSION * length(axis)) return axis;
  return { ...axis, low: lower.low, high: higher.high, end_labels: [lower.end_labels[0], higher.end_labels[1]] };
}
