// Places on a panel that the pointer can be at.
import { clamp } from "../figure/numbers.js";

/** @import { Place } from "../figure/layout.js" */
/** @typedef {{ place: Place, x: number, y: number }} Spot On a panel, as shares of it. */

const GRAB = 18; // px within which a point is picked up
export const CLICK_SLIP = 3; // px that the pointer may slip during a click without starting a drag

/** @param {Place} place @param {MouseEvent} event @returns {Spot} */
export function spotOn(place, { offsetX, offsetY }) {
  const { left, top, width, height } = place.area;
  return { place, x: (offsetX - left) / width, y: 1 - (offsetY - top) / height };
}

/** @param {Spot} spot */
export const clamped = ({ place, x, y }) => ({ place, x: clamp(x, 0, 1), y: clamp(y, 0, 1) });

/** @param {Spot} a @param {Spot} b */
export const pixelsApart = (a, b) => Math.hypot((a.x - b.x) * a.place.area.width, (a.y - b.y) * a.place.area.height);

/** @param {Spot} spot @param {Pick<Marks.Dots, "tone" | "shape" | "size" | "hollow">} style @returns {Marks.Dots} */
export function dotAt({ x, y }, style) {
  const plain = { name: "", part: "", opacity: 1, edge: "", room: null, movable: !style.hollow, letter: "" };
  return { kind: "Dots", x: [x], y: [y], ...plain, ...style };
}

/** @param {Spot} spot @param {Marks.Dots[]} standIns for points that no frame has yet */
export function nearestDot(spot, standIns = []) {
  let nearest = null;
  let distance = GRAB;
  for (const mark of [...spot.place.panel.marks, ...standIns]) {
    if (mark.kind !== "Dots" || !mark.movable) continue;
    for (let i = 0; i < mark.x.length; i++) {
      const dot = { place: spot.place, x: mark.x[i], y: mark.y[i] };
      if (pixelsApart(spot, dot) < distance) [nearest, distance] = [dot, pixelsApart(spot, dot)];
    }
  }
  return nearest;
}

// In the data's own units, to about a pixel.
/** @param {Marks.Axis} axis @param {number} share */
function along({ low, high }, share) {
  const decimals = clamp(Math.ceil(3 - Math.log10(high - low)), 0, 50);
  return Number((low + share * (high - low)).toFixed(decimals));
}

/** @param {Spot} spot */
export const coordinates = ({ place, x, y }) => `${along(place.panel.x, x)}_${along(place.panel.y, y)}`;
