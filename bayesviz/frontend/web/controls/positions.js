// Pointer positions within a panel of the picture, and the data points near them.
import { toFractions } from "../figure/layout.js";
import { clamp } from "../utils.js";

/**
 * @typedef {object} Position
 * @property {PanelLayout} layout the panel, with its area on the canvas
 * @property {number} x from 0 at the panel's left edge to 1 at its right edge
 * @property {number} y from 0 at the bottom to 1 at the top
 */

const GRAB_RADIUS_PX = 18;
export const DRAG_THRESHOLD_PX = 3; // A press that moves no further than this is still a click.

/** @param {PanelLayout} layout @param {{ offsetX: number, offsetY: number }} pixel on the canvas @returns {Position} */
export const positionIn = (layout, { offsetX, offsetY }) => ({ layout, ...toFractions(layout.area, offsetX, offsetY) });

/** @param {Position} position */
export const clampToPanel = ({ layout, x, y }) => ({ layout, x: clamp(x, 0, 1), y: clamp(y, 0, 1) });

/** @param {Position} a @param {Position} b */
export const pixelsApart = (a, b) => Math.hypot((a.x - b.x) * a.layout.area.width, (a.y - b.y) * a.layout.area.height);

/**
 * @param {Position} position @param {Pick<Marks.Dots, "tone" | "shape" | "size" | "hollow">} style
 * @returns {Marks.Dots}
 */
export function dotAt({ x, y }, style) {
  const defaults = { name: "", part: "", opacity: 1, edge: "", fit_within: null, movable: !style.hollow, letter: "" };
  return { kind: "Dots", x: [x], y: [y], ...defaults, ...style };
}

// Returns the nearest movable point that is close enough to be grabbed, or null.
/** @param {Position} position @param {Marks.Dots[]} pendingDots added points that Python's picture lacks so far */
export function nearestDot(position, pendingDots = []) {
  let nearest = null;
  let leastDistance = GRAB_RADIUS_PX;
  for (const mark of [...position.layout.panel.marks, ...pendingDots]) {
    if (mark.kind !== "Dots" || !mark.movable) continue;
    for (let i = 0; i < mark.x.length; i++) {
      const dot = { layout: position.layout, x: mark.x[i], y: mark.y[i] };
      const distance = pixelsApart(position, dot);
      if (distance < leastDistance) [nearest, leastDistance] = [dot, distance];
    }
  }
  return nearest;
}

// Returns the value at this fraction of the axis, rounded to a thousandth of the axis or finer.
/** @param {Marks.Axis} axis @param {number} fraction */
function valueAt({ low, high }, fraction) {
  const decimals = clamp(Math.ceil(3 - Math.log10(high - low)), 0, 50);
  return Number((low + fraction * (high - low)).toFixed(decimals));
}

// Writes a position as the URL holds it: x_y, in the data's own units.
/** @param {Position} position */
export const formatPosition = ({ layout, x, y }) => `${valueAt(layout.panel.x, x)}_${valueAt(layout.panel.y, y)}`;
