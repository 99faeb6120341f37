// Translates the messages that the browser code shows, and writes numbers in the page's language.
//
// Pass `say` the English text as a string literal, so that Python's Babel can extract it for the translators.

/** @type {Record<string, string>} */
let catalogue = {};
export let language = "en";
export let separators = ".,"; // The first is the decimal separator, and the second separates thousands.

/** @param {Protocol.Setup} setup */
export function useLanguage(setup) {
  ({ translations: catalogue, language, number_separators: separators } = setup);
}

// Rewrites a number such as 1,250.5 with this language's separators.
/** @param {string} text */
export const localizeNumeral = (text) => text.replace(/[.,]/g, (found) => separators[found === "." ? 0 : 1]);

// Replaces each {name} with its field. This is done in one pass, so that braces in a visitor's text stay as they are.
/** @param {string} message @param {Record<string, string | number>} fields */
export function fill(message, fields) {
  return message.replace(/\{(\w+)\}/g, (match, name) => (Object.hasOwn(fields, name) ? String(fields[name]) : match));
}

/** @param {string} message @param {Record<string, string | number>} fields */
export function say(message, fields = {}) {
  return fill(catalogue[message] || message, fields);
}
