// Small functions for the values of a link, which are the names and strings in the query of a lesson's URL.

// The values as a string that does not depend on their order, for comparing them and for use as a key.
/** @param {Protocol.Query} values @param {string} [except] */
export function keyOfValues(values, except) {
  const entries = Object.entries(values).filter(([name]) => name !== except);
  return JSON.stringify(entries.sort());
}

/** @param {Protocol.Query} a @param {Protocol.Query} b */
export const sameValues = (a, b) => a === b || keyOfValues(a) === keyOfValues(b);

/** @param {Protocol.Query} values @param {Protocol.Changes} changes */
export function withChanges(values, changes) {
  const result = { ...values };
  for (const [name, text] of Object.entries(changes)) {
    if (text === null) delete result[name];
    else result[name] = text;
  }
  return result;
}

// The number of the lecture's slide or the guided tour's step that the values name, if any.
/** @param {Protocol.Query | undefined} values */
export const slideNumberOf = (values) => values?.slide ?? values?.step;

// Adds the `lang` of the current URL, if it has one, to another URL of the app.
/** @param {string} href */
export function withLanguage(href) {
  const [url, lang] = [new URL(href), new URLSearchParams(location.search).get("lang")];
  if (lang) url.searchParams.set("lang", lang);
  return url.href;
}
