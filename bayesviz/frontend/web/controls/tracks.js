// The values that a handle can take along its track.
import { clamp } from "../figure/numbers.js";

const ROUNDING = 1e-9; // of a step, so that an end that lies on a step counts as one

// The nearest multiple of the step within the track's ends, or its nearest stop if it has stops.
// Fifteen digits turn 3 × 0.1 back into 0.3.
/** @param {Marks.Track} track @param {number} value */
export function snapped({ low, high, step, stops }, value) {
  if (stops?.length) return stops.map(([at]) => at).sort((a, b) => Math.abs(a - value) - Math.abs(b - value))[0];
  const steps = clamp(Math.round(value / step), Math.ceil(low / step - ROUNDING), Math.floor(high / step + ROUNDING));
  return Number((steps * step).toPrecision(15));
}

// How a link writes a value of the track.
/** @param {Marks.Track | null} track @param {number} value */
export const written = (track, value) => track?.stops?.find(([at]) => at === value)?.[1] ?? value;

// The value after a key press. It never moves against the key, even if it starts beyond an end of the track.
/** @param {Marks.Track} track @param {number} value @param {number} steps negative to lower the value */
export function stepped(track, value, steps) {
  const next = snapped(track, value + steps * track.step);
  return (next - value) * steps > 0 ? next : value;
}

/**
 * The value of a handle that is dragged by `shift`, which is a share of an axis that is `pixels` long.
 * It has no more digits than a pixel can tell apart.
 * @param {Marks.Track} track @param {number} shift @param {number} pixels
 */
export function dragged(track, shift, pixels) {
  const finest = 10 ** Math.floor(-Math.log10(Math.abs(track.scale) * pixels));
  return snapped({ ...track, step: Math.max(track.step, finest) }, track.value + shift / track.scale);
}
