// Every word that the frontend shows by itself. A message is its English text, as a plain literal that Babel can find.

/** @type {Record<string, string>} */
let catalogue = {};
export let language = "en";
export let marks = ".,";

/** @param {Protocol.Setup} setup */
export function useWords(setup) {
  ({ words: catalogue, language, marks } = setup);
}

// 1,250.5 with this language's marks.
/** @param {string} text */
export const numeral = (text) => text.replace(/[.,]/g, (mark) => marks[mark === "." ? 0 : 1]);

// In a single pass, so that braces in a user's text stay as they are.
/** @param {string} message @param {Record<string, string | number>} fields */
export function fill(message, fields) {
  return message.replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(fields, name) ? String(fields[name]) : whole));
}

/** @param {string} message @param {Record<string, string | number>} fields */
export function say(message, fields = {}) {
  return fill(catalogue[message] || message, fields);
}
