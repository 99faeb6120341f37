// Drawing a panel on the axes of an earlier frame, so that they stay still while a handle is dragged along them.

/** @typedef {{ x?: Marks.Axis, y?: Marks.Axis }} Axes */

const FURTHEST = 3.999; // packing.py cuts positions off at this share, so their true place is unknown

/** @param {Marks.Axis} a @param {Marks.Axis} b */
export const sameRange = (a, b) => a.low === b.low && a.high === b.high;

/** @param {Marks.Axis} axis */
const length = ({ low, high }) => high - low;

// AdjacentSlides a share of one axis into the share of another at which the same value lies.
/** @param {Marks.Axis} from @param {Marks.Axis} to @returns {(share: number) => number} */
function conversion(from, to) {
  const ratio = length(from) / length(to);
  const offset = (from.low - to.low) / length(to);
  return (share) => (Math.abs(share) > FURTHEST ? share : offset + ratio * share);
}

/** @param {Marks.Panel} panel @param {Axes} axes @returns {Marks.Panel} */
export function rescaled(panel, { x = panel.x, y = panel.y }) {
  const unchanged = sameRange(x, panel.x) && sameRange(y, panel.y);
  // A raster has no positions to convert: it always fills its panel.
  if (unchanged || panel.marks.some(({ kind }) => kind === "Raster")) return panel;
  const [across, up] = [conversion(panel.x, x), conversion(panel.y, y)];
  const marks = panel.marks.map((mark) => {
    const moved = { ...mark };
    if ("x" in moved) moved.x = Array.from(moved.x, across);
    if ("y" in moved) moved.y = Array.from(moved.y, up);
    if (moved.kind === "Boxes") {
      moved.x2 = Array.from(moved.x2, across);
      moved.y2 = Array.from(moved.y2, up);
    }
    if (moved.kind === "Pull") moved.point = [across(moved.point[0]), up(moved.point[1])];
    if (moved.kind === "Handle") {
      moved.across &&= { ...moved.across, scale: (moved.across.scale * length(panel.x)) / length(x) };
      moved.up &&= { ...moved.up, scale: (moved.up.scale * length(panel.y)) / length(y) };
    }
    return moved;
  });
  return { ...panel, x, y, marks };
}
