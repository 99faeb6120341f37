// Colours follow the page: light text means a dark theme.

/** @typedef {(tone: string) => string} Colours */

/** @param {Element} element */
export const isDark = (element) => Number(getComputedStyle(element).color.match(/\d+/g)?.[1]) > 128;

/** @param {Element} element @param {Protocol.Setup} setup @returns {Colours} */
export function coloursAt(element, { tones }) {
  const theme = isDark(element) ? 1 : 0;
  return (tone) => tones[tone][theme];
}
