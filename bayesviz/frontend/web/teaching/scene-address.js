// The addresses of a scene of one's own lecture.

/** @param {string} link */
export const queryOf = (link) => new URLSearchParams(link.replace(/^[^?]*/, ""));

// URLSearchParams spells each ~ of a table or a painting as %7E, which would take a long link past its limit.
/** @param {URLSearchParams} query */
export const textOf = (query) => query.toString().replaceAll("%7E", "~");

/** @param {number} number */
export const ownScene = (number) => `lecture?lecture=own&slide=${number}`;

// With all its controls and its answer. `present=0` tells it from the scene as it is given.
/** @param {number} number @param {string} link */
export function sceneToChange(number, link) {
  const query = queryOf(link);
  for (const name of ["lecture", "slide", "step", "title", "note", "predict"]) query.delete(name);
  query.set("present", "0");
  return `${ownScene(number)}&${textOf(query)}`;
}
