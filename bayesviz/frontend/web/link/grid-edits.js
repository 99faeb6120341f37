// Where a grid's rows and columns came from. Python cannot tell that from the cells, since two rows may be equal.

/** @typedef {Record<string, Protocol.GridEdit>} GridEdits By the name of the grid. */

// The edit that leaves every row and column of these cells in its place.
/** @param {string[][]} cells the header first @returns {Protocol.GridEdit} */
export function inPlace([header, ...rows]) {
  return { rows: [...rows.keys()], columns: [...header.keys()] };
}

// Two edits in a row, as one.
/** @param {Protocol.GridEdit | undefined} first @param {Protocol.GridEdit} second @returns {Protocol.GridEdit} */
export function combined(first, second) {
  if (!first) return second;
  return {
    rows: second.rows.map((row) => (row === null ? null : first.rows[row])),
    columns: second.columns.map((column) => (column === null ? null : first.columns[column])),
    ...(first.words && { words: first.words }),
  };
}

// Notes that these settings were changed after the edit, as one request may carry both.
/** @param {Protocol.GridEdit} edit @param {string[]} names @returns {Protocol.GridEdit} */
export function followedBy(edit, names) {
  return { ...edit, changed_after: [...new Set([...(edit.changed_after ?? []), ...names])] };
}
