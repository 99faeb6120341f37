// A box shows numbers with the page's decimal mark, and an untouched example in the page's language.
// The words that a visitor types go into the link as they are.
import { marks } from "../words.js";

/** @typedef {Record<string, string>} Words An example's words: as a link holds each, and as the page shows it. */

// A link has this before text of the visitor's own that could be taken for an example's.
const TYPED = "{typed}";
const DECIMAL = /(?<![\d.,])(\d+)([.,])(\d+)(?![.,]?\d)/g;
const NUMBER = /^\s*[+−-]?[\d.,]+(e-?\d+)?\s*%?\s*$/i;

/** @param {string} text @param {string} from @param {string} to */
const withMark = (text, from, to) =>
  text.replace(DECIMAL, (whole, units, mark, decimals) => (mark === from ? units + to + decimals : whole));

// A number, or a list of numbers, with the page's decimal mark. Other text stays as it is.
/** @param {string} text */
export const shownNumber = (text, isList = false) =>
  isList || NUMBER.test(text) ? withMark(text, ".", marks[0]) : text;

// The same with a decimal point, so that 1,250 typed in Russian means 1.25 in every language.
/** @param {string} text */
export const storedNumber = (text, isList = false) =>
  isList || NUMBER.test(text) ? withMark(text, marks[0], ".") : text;

// Whether a grid's cell holds a name or a count, and so is stored and shown exactly as it was typed.
/** @param {Protocol.GridWidget} grid @param {number} row @param {number} column */
export const staysAsTyped = (grid, row, column) => row === 0 || grid.as_typed.includes(column);

// The text of a link's value without its mark, and a function that gives each of its words as it is shown.
/** @param {string} value @param {Words} words @returns {[string, (word: string) => string]} */
export function unmarked(value, words) {
  if (value.startsWith(TYPED)) return [value.slice(TYPED.length), (word) => word];
  return [value, (word) => (Object.hasOwn(words, word) ? words[word] : word)];
}

// The value for a link of text that was typed, marked if any of its parts would otherwise be translated.
/** @param {string} text @param {string[]} parts @param {Words} words */
export const marked = (text, parts, words) =>
  parts.some((part) => Object.hasOwn(words, part.trim())) ? TYPED + text : text;
