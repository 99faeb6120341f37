// Builds the app's URLs, such as those of the slides in the visitor's own lecture.

/** @param {string} link */
export const parseQuery = (link) => new URLSearchParams(link.replace(/^[^?]*/, ""));

// Tables and lists of drawn points are joined by ~. URLSearchParams encodes that as %7E, which would take a long URL
// past its length limit.
/** @param {URLSearchParams} query */
export const formatQuery = (query) => query.toString().replaceAll("%7E", "~");

/** @param {number} number */
export const ownSlideUrl = (number) => `lecture?lecture=own&slide=${number}`;

// Returns the URL that opens a slide for editing, with all its controls (`present=0`) and its answer (no `predict`,
// which hides the answer until the visitor has guessed).
/** @param {number} number @param {string} link the URL of the lesson page that the slide shows */
export function editSlideUrl(number, link) {
  const query = parseQuery(link);
  for (const name of ["lecture", "slide", "step", "title", "note", "predict"]) query.delete(name);
  query.set("present", "0");
  return `${ownSlideUrl(number)}&${formatQuery(query)}`;
}

// Adds the `lang` of the current URL, if it has one, to another URL of the app.
/** @param {string} href */
export function withLanguage(href) {
  const [url, lang] = [new URL(href), new URLSearchParams(location.search).get("lang")];
  if (lang) url.searchParams.set("lang", lang);
  return url.href;
}
