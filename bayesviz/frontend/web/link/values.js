// The values of a link.

// As text that does not depend on their order.
/** @param {Protocol.Query} values @param {string} [except] */
export function spelled(values, except) {
  const entries = Object.entries(values).filter(([name]) => name !== except);
  return JSON.stringify(entries.sort());
}

/** @param {Protocol.Query} a @param {Protocol.Query} b */
export const same = (a, b) => a === b || spelled(a) === spelled(b);

/** @param {Protocol.Query} values @param {Protocol.Changes} changes */
export function changed(values, changes) {
  const result = { ...values };
  for (const [name, text] of Object.entries(changes)) {
    if (text === null) delete result[name];
    else result[name] = text;
  }
  return result;
}

// The number of a lecture's scene, or of a story's step.
/** @param {Protocol.Query | undefined} values */
export const sceneOf = (values) => values?.slide ?? values?.step;

// Another address of the app, in the language that this page's address names, if it names one.
/** @param {string} address */
export function withLanguage(address) {
  const [url, lang] = [new URL(address), new URLSearchParams(location.search).get("lang")];
  if (lang) url.searchParams.set("lang", lang);
  return url.href;
}
