// Fits text into its space in the figure. This depends on the visitor's font and screen, so Python cannot decide it.
// Exported figures follow the same rules in exports/figure/text_marks.py, and a test compares the results.
import * as SIZES from "./dimensions.js";
import { contains } from "./layout.js";

/** @import { Renderer, TextStyle } from "./renderers.js" */
/** @typedef {(text: string, size: number) => number} Measure Returns the width of a text in pixels. */
/** @typedef {Point & { text: string, width: number }} Label The point is the middle of the label's left edge. */

const FONT_STEP_PX = 0.5;

// Returns the text and style that fit the width. The font shrinks first, and then the text is cut short.
/** @param {Renderer} renderer @param {string} text @param {TextStyle} style @param {number} width */
export function fitText(renderer, text, style, width) {
  const size = Math.max(Math.min(style.size, (style.size * width) / renderer.measure(text, style)), SIZES.MIN_FONT_PX);
  const smaller = { ...style, size: Math.floor(size / FONT_STEP_PX) * FONT_STEP_PX };
  const letters = [...text].slice(0, Math.max(width, 2)); // No letter is narrower than a pixel.
  let shortened = text;
  while (size < style.size && letters.length > 1 && renderer.measure(shortened, smaller) > width + 1) {
    if (smaller.size > SIZES.MIN_FONT_PX) {
      smaller.size -= FONT_STEP_PX; // Small fonts are wider than proportional scaling predicts.
    } else {
      letters.pop();
      shortened = `${letters.join("")}…`;
    }
  }
  return /** @type {const} */ ([shortened, smaller]);
}

/**
 * Returns the lines of each heatmap cell, and one font size for all. A fraction takes two lines if the cells are tall.
 * @param {string[]} texts @param {number} maxSize @param {number} width @param {number} height @param {Measure} measure
 */
export function fitCells(texts, maxSize, width, height, measure) {
  const twoLineSize = height / SIZES.FRACTION_HEIGHT_EM;
  const cells = texts.map((text) => (twoLineSize > SIZES.MIN_FONT_PX ? text.split("/") : [text]));
  const widest = Math.max(...[...new Set(cells.flat())].map((line) => measure(line, maxSize)));
  return { cells, size: Math.min(maxSize, (maxSize * width) / widest, Math.max(twoLineSize, SIZES.MIN_FONT_PX)) };
}

/**
 * Labels each place where dots coincide with their count, at its upper right, unless that overlaps an earlier label.
 * The count for each class replaces the total where that longer text covers none of the other `dots`.
 * @param {(Point & { total: string, byClass: string })[]} points @param {Point[]} dots @param {Area} viewport
 * @param {number} size the font size @param {Measure} measure
 */
export function placeCounts(points, dots, viewport, size, measure) {
  const visible = points.filter(({ x, y }) => contains(viewport, x, y));
  if (visible.length * SIZES.MIN_COUNT_AREA_SQUARE_EM * size ** 2 > viewport.width * viewport.height) return [];
  const [height, clearance] = [SIZES.COUNT_HEIGHT_EM * size, SIZES.COUNT_CLEARANCE_PX];

  /** @param {Point} point @param {string} text @returns {Label} */
  function labelAt(point, text) {
    const width = measure(text, size);
    const x = Math.min(point.x + SIZES.COUNT_OFFSET_EM * size, viewport.left + viewport.width - width);
    return { text, width, x, y: Math.max(point.y - height, viewport.top + size / 2) };
  }

  /** @param {Label} label @param {Point} dot */
  const covers = ({ x, y, width }, dot) =>
    dot.x > x - clearance && dot.x < x + width + clearance && Math.abs(dot.y - y) < size;
  /** @param {Label} a @param {Label} b */
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < height;

  /** @type {Label[]} */
  const labels = [];
  for (const point of visible) {
    const choices = [point.byClass, point.total].filter(Boolean).map((text) => labelAt(point, text));
    if (point.byClass && dots.some((dot) => (dot.x !== point.x || dot.y !== point.y) && covers(choices[0], dot))) {
      choices.shift();
    }
    const label = choices.find((choice) => !labels.some((other) => overlap(choice, other)));
    if (label) labels.push(label);
  }
  return labels;
}

/**
 * Returns the box of each word, and the font size, which shrinks until all the words fit the area.
 * `mark.captions` are the numbers that are written under the words.
 * @param {Marks.Words} mark @param {number} size @param {Area} area @param {Measure} measure
 * @returns {{ boxes: (Point & { width: number })[], size: number }}
 */
export function flowWords(mark, size, area, measure) {
  let [x, y] = [0, 0];
  const boxes = mark.texts.map((text, i) => {
    const contentWidth = Math.max(measure(text, size), measure(mark.captions[i], SIZES.WORD_CAPTION_FONT_EM * size));
    const width = Math.min(contentWidth + SIZES.WORD_PADDING_EM * size, area.width);
    if (x + width > area.width) [x, y] = [0, y + (SIZES.WORD_ROW_HEIGHT_EM + SIZES.WORD_GAP_EM) * size];
    const box = { x, y, width };
    x += width + SIZES.WORD_GAP_EM * size;
    return box;
  });
  const mustShrink = size > SIZES.MIN_FONT_PX && y + SIZES.WORD_ROW_HEIGHT_EM * size > area.height;
  return mustShrink ? flowWords(mark, SIZES.WORD_SHRINK_FACTOR * size, area, measure) : { boxes, size };
}
