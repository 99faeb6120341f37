// Small functions for a page and its values, which are the names and strings in the query of a lesson's URL.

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

// The changes that reveal the answer, which `predict` hides until there is a `guess`. A practice problem is marked as
// `answered`, and keeps its number in `practice`, from which the number of the next problem follows.
/** @param {Protocol.Query} values @returns {Protocol.Changes} */
export const changesToReveal = (values) => ({ predict: null, guess: null, answered: values.practice ? "1" : null });

// Whether the page is laid out for a projector.
/** @param {Protocol.Query} values */
export const isPresenting = (values) => Boolean(values.present);

// The step of a guided tour counts as a slide too.
/** @param {Page} page */
export const isSlide = (page) => Boolean(page.adjacent_slides);

// The lesson's main slider, which stands above the picture.
/** @param {Page} page */
export const leadSliderOf = (page) => page.controls.find((control) => control.lead);

// A value in the URL separates the items of a list with dots.
/** @param {string | undefined} text */
export const splitList = (text) => text?.split(".") ?? [];
