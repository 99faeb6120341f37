// Looks up the colour of a tone (a name in the palette, such as "prior") for the light or the dark theme.

/** @typedef {(tone: string) => string} Colours */

// The theme counts as dark if the text is light, which is judged by its green component.
/** @param {Element} element */
export const isDark = (element) => Number(getComputedStyle(element).color.match(/\d+/g)?.[1]) > 128;

/** @param {Element} element @param {Protocol.Setup} setup @returns {Colours} */
export function themeColours(element, { tones }) {
  const theme = isDark(element) ? 1 : 0;
  return (tone) => tones[tone][theme];
}
