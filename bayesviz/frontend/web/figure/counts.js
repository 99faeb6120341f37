// Where the counts of coinciding points are written. exports/figure/lettering.py does the same for Plotly figures.

/** @import { Area } from "./pens.js" */
/** @typedef {{ x: number, y: number }} Point In pixels. */
/** @typedef {Point & { text: string, width: number }} Label Its place is the middle of its left edge. */

const ROOM = 14; // With less than this many square lines of text for each label, the labels would bury the points.

/**
 * The labels that can be read, each at the upper right of its point and inside the window. Earlier ones have priority.
 * A place's classes are told apart where that covers no other dot.
 * @param {(Point & { total: string, byClass: string })[]} places @param {Point[]} dots @param {Area} window
 * @param {number} size of the type @param {(text: string) => number} measure
 */
export function legible(places, dots, { left, top, width, height }, size, measure) {
  const inView = places.filter(({ x, y }) => x >= left && x <= left + width && y >= top && y <= top + height);
  if (inView.length * ROOM * size ** 2 > width * height) return [];

  /** @param {Point} point @param {string} text @returns {Label} */
  function beside({ x, y }, text) {
    const length = measure(text);
    const [start, middle] = [x + 0.2 * size, y - 0.8 * size];
    return { text, width: length, x: Math.min(start, left + width - length), y: Math.max(middle, top + size / 2) };
  }

  /** @param {Label} label @param {Point} dot */
  const covers = (label, { x, y }) => x > label.x - 3 && x < label.x + label.width + 3 && Math.abs(y - label.y) < size;
  /** @param {Label} a @param {Label} b */
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < 0.8 * size;

  /** @type {Label[]} */
  const labels = [];
  for (const place of inView) {
    const full = beside(place, place.byClass || place.total);
    const isBlocked =
      place.byClass && dots.some((dot) => (dot.x !== place.x || dot.y !== place.y) && covers(full, dot));
    const choices = [...(isBlocked ? [] : [full]), beside(place, place.total)];
    const label = choices.find((choice) => !labels.some((other) => overlap(choice, other)));
    if (label) labels.push(label);
  }
  return labels;
}
