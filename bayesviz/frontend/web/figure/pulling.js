// A frame's lines as they will be once Python has heard where a dragged point has gone.
import { clamp } from "./numbers.js";

/** @typedef {{ x: number, y: number }} Spot As shares of a panel. */

const SAME = 0.002; // places are written to a thousandth of a panel

/** @param {Spot} spot @param {number} x @param {number} y */
const isAt = (spot, x, y) => Math.abs(spot.x - x) < SAME && Math.abs(spot.y - y) < SAME;

/** @param {Marks.Pull} pull @param {number} x */
function shareAt({ x: places, shares }, x) {
  let [low, high] = [0, places.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    [low, high] = places[middle] <= x ? [middle, high] : [low, middle];
  }
  const along = clamp((x - places[low]) / (places[high] - places[low] || 1), 0, 1);
  return shares[low] + along * (shares[high] - shares[low]);
}

/**
 * The frame lags behind the hand, so it has the point somewhere on its `trail`, which ends where it is now.
 * @param {Marks.Mark[]} marks @param {Spot[]} trail
 */
function pullOn(marks, trail) {
  const pulls = marks.filter((mark) => mark.kind === "Pull");
  return trail.map((spot) => pulls.find(({ point }) => isAt(spot, ...point))).findLast(Boolean);
}

/** @param {Marks.Mark[]} marks @param {Spot[]} trail @returns {Marks.Mark[]} */
export function pulled(marks, trail) {
  const [pull, now] = [pullOn(marks, trail), trail.at(-1)];
  if (!pull || !now) return marks;
  const [x, y] = pull.point;
  return marks.map((mark) => {
    if (mark.kind === "Line" && mark.pulled) {
      return { ...mark, y: mark.y.map((height, i) => height + (now.y - y) * shareAt(pull, mark.x[i])) };
    }
    if (mark.kind !== "Dots" || !mark.movable) return mark;
    const carried = mark.x.findIndex((across, i) => isAt({ x, y }, across, mark.y[i]));
    return carried < 0 ? mark : { ...mark, x: mark.x.with(carried, now.x), y: mark.y.with(carried, now.y) };
  });
}
