// Converts plain text to Markdown for a slide's note. Notes were plain text in version 1 of the lecture format.

// Matches up to each position where a backslash must go: before any of \ * _ $, and before the "-", "+", "." or ")"
// that would make a line an item of a list. `engine/notes.py` has the same pattern for saved files.
const MARKUP = /(?=[\\*_$])|(?<![^\n])[ \t]*(?:(?=[-+](?![^ \t\n]))|[0-9]+(?=[.)](?![^ \t\n])))/g;

// Escapes plain text, so that it looks exactly the same when it is rendered as a note.
/** @param {string} text */
export const escapeMarkdown = (text) => text.replace(/\r\n?/g, "\n").replace(MARKUP, "$&\\");
