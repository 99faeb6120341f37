// Converts between the text in a lesson's URL and the text in an input box, which is in the page's language.
//
// The URL holds decimal points, and the English words of a built-in example. A box shows the language's decimal
// separator, and translates the example's words. Words that the visitor types go into the URL unchanged.
import { separators } from "../i18n.js";
import { parseDecimal } from "../read-number.js";

/** @typedef {Record<string, string>} Words The translation of each English word of the built-in examples. */

// In the URL, this prefix marks the visitor's own text where it could be mistaken for an example's words.
const TYPED_PREFIX = "{typed}";
// Finds each point or comma that is the only one in a run of digits, and so can be a decimal separator.
const DECIMAL = /(?<![\d.,])(\d+)([.,])(\d+)(?![.,]?\d)/g;

/** @param {string} text @param {boolean} isList @param {string} from @param {string} to */
function replaceSeparator(text, isList, from, to) {
  if (from === to || !(isList || parseDecimal(text.replace(/%\s*$/, "")))) return text;
  return text.replace(DECIMAL, (match, whole, found, decimals) => (found === from ? whole + to + decimals : match));
}

// Gives a number, or a list of numbers, the page's decimal separator. Other text stays as it is.
/** @param {string} text */
export const localizeNumber = (text, isList = false) => replaceSeparator(text, isList, ".", separators[0]);

// Gives a typed number a decimal point, so that 1,250 typed in Russian means 1.25 in every language.
/** @param {string} text */
export const delocalizeNumber = (text, isList = false) => replaceSeparator(text, isList, separators[0], ".");

// Whether a cell of an editable table is stored and shown exactly as typed, as the header, names and counts are.
/** @param {Protocol.GridWidget} grid @param {number} row @param {number} column */
export const isVerbatim = (grid, row, column) => row === 0 || grid.as_typed.includes(column);

/** @param {Protocol.GridWidget} grid @param {string} cell @param {number} row @param {number} column */
export const localizeCell = (grid, cell, row, column) => (isVerbatim(grid, row, column) ? cell : localizeNumber(cell));

// Returns the URL's value without the prefix, and a function that translates its words unless the visitor typed them.
/** @param {string} value @param {Words} words @returns {[string, (word: string) => string]} */
export function decodeText(value, words) {
  if (value.startsWith(TYPED_PREFIX)) return [value.slice(TYPED_PREFIX.length), (word) => word];
  return [value, (word) => (Object.hasOwn(words, word) ? words[word] : word)];
}

// Returns the URL's value for typed text. It gets the prefix if it would otherwise be translated.
// The parts are the pieces that are translated separately: a table's cells, or a box's whole text.
/** @param {string} text @param {string[]} parts @param {Words} words */
export const encodeText = (text, parts, words) =>
  parts.some((part) => Object.hasOwn(words, part.trim())) ? TYPED_PREFIX + text : text;
