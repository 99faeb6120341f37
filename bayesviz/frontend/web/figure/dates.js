// Dates along an axis, written as kit/timeline.py writes them.

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000]; // in ms

/**
 * The date at a share of an axis. A point's date is `exact`, and a place on a curve is rounded to about a pixel.
 * @param {Marks.Axis} axis @param {number} share @param {boolean} exact
 */
export function dateOn({ low, high, dates }, share, exact) {
  const [start, unit] = (dates ?? [0, 0]).map((microseconds) => microseconds / 1000);
  const grain = (!exact && [DAY, HOUR, MINUTE, SECOND].find((each) => (high - low) * unit >= 400 * each)) || 1;
  const moment = Math.round((start + unit * (low + share * (high - low))) / grain) * grain;
  const text = new Date(moment).toISOString().replace("T", " ");
  return text
    .replace(/\.?0*Z$/, "")
    .replace(/:00$/, "")
    .replace(/ 00:00$/, "");
}
