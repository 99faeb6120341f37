// Notes were plain text in version 1 of a lecture. `engine/notes.py` has the same rule for files.

// Where a backslash turns markup into plain text.
const MARKUP = /(?=[\\*_$])|(?<![^\n])[ \t]*(?:(?=[-+](?![^ \t\n]))|[0-9]+(?=[.)](?![^ \t\n])))/g;

// A note that reads exactly as this plain text does.
/** @param {string} text */
export const escaped = (text) => text.replace(/\r\n?/g, "\n").replace(MARKUP, "$&\\");
