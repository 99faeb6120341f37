// Formats a position on a date axis in the same way as kit/timeline.py.

const UNITS_MS = [86_400_000, 3_600_000, 60_000, 1000]; // A day, an hour, a minute and a second.
const TYPICAL_AXIS_PX = 400;

/**
 * Returns the date at a fraction of the axis. Unless it must be exact, it is rounded to a unit of about one pixel.
 * @param {Marks.Axis} axis @param {number} fraction @param {boolean} exact
 */
export function formatDate({ low, high, dates }, fraction, exact) {
  // The axis value v stands for the time start + v × unit.
  const [start, unit] = (dates ?? [0, 0]).map((microseconds) => microseconds / 1000);
  const precision = (!exact && UNITS_MS.find((ms) => (high - low) * unit >= TYPICAL_AXIS_PX * ms)) || 1;
  const moment = Math.round((start + unit * (low + fraction * (high - low))) / precision) * precision;
  const text = new Date(moment).toISOString().replace("T", " ");
  // Milliseconds, seconds and the time of day are dropped in turn if they are zero.
  return text
    .replace(/\.?0*Z$/, "")
    .replace(/:00$/, "")
    .replace(/ 00:00$/, "");
}
