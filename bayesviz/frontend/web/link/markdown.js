// Converts plain text to a Markdown note. Notes were plain text in version 1 of the lecture format.

// This matches each position where a backslash must go to turn markup into plain text. `engine/notes.py` has the same
// pattern for saved files.
const MARKUP = /(?=[\\*_$])|(?<![^\n])[ \t]*(?:(?=[-+](?![^ \t\n]))|[0-9]+(?=[.)](?![^ \t\n])))/g;

// Escapes plain text, so that it looks exactly the same when it is rendered as a note.
/** @param {string} text */
export const escapeMarkdown = (text) => text.replace(/\r\n?/g, "\n").replace(MARKUP, "$&\\");
