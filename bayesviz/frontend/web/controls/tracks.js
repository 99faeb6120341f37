// Works out the values of a handle, a point that can be dragged in a chart. Its track is the range and step of the
// values along one axis. A track may instead list its values as `stops`, each paired with its text in the URL.
import { clamp } from "../utils.js";

// This fraction of a step allows for rounding errors, so that an end that lies on a step can be reached.
const TOLERANCE = 1e-9;

// Returns the nearest multiple of the step within the track's ends, or the nearest stop if the track has stops.
// Rounding to fifteen digits turns 3 × 0.1 back into 0.3.
/** @param {Marks.Track} track @param {number} value */
export function snapToTrack({ low, high, step, stops }, value) {
  if (stops?.length) return stops.map(([stop]) => stop).sort((a, b) => Math.abs(a - value) - Math.abs(b - value))[0];
  const steps = clamp(Math.round(value / step), Math.ceil(low / step - TOLERANCE), Math.floor(high / step + TOLERANCE));
  return Number((steps * step).toPrecision(15));
}

// Returns a value of the track as the URL holds it.
/** @param {Marks.Track | null} track @param {number} value */
export const formatTrackValue = (track, value) => track?.stops?.find(([stop]) => stop === value)?.[1] ?? value;

// Returns the value after a key press. It never moves against the key, even if it starts beyond an end of the track.
/** @param {Marks.Track} track @param {number} value @param {number} steps negative to lower the value */
export function valueAfterSteps(track, value, steps) {
  const next = snapToTrack(track, value + steps * track.step);
  return (next - value) * steps > 0 ? next : value;
}

/**
 * Returns the value of a handle that is dragged by `shift`, which is a fraction of an axis that is `pixels` long.
 * A shift of `track.scale` changes the value by 1. The value has no more digits than a pixel can tell apart.
 * @param {Marks.Track} track @param {number} shift @param {number} pixels
 */
export function valueAfterDrag(track, shift, pixels) {
  const pixelStep = 10 ** Math.floor(-Math.log10(Math.abs(track.scale) * pixels));
  return snapToTrack({ ...track, step: Math.max(track.step, pixelStep) }, track.value + shift / track.scale);
}
