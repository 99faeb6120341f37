// The keys that turn the pages of a lecture.

// The way that a clicker's key leads, if it is one.
/** @param {string} key @returns {keyof Protocol.AdjacentSlides | null} */
export function directionOf(key) {
  if (key === "PageDown") return "next";
  return key === "PageUp" ? "previous" : null;
}
