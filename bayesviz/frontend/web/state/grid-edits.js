// Tracks where the rows and columns of a grid (an editable table) were before an edit. Python cannot work that out from
// the cells alone, since two rows may be equal. An edit lists the earlier index of each row and column, or null for a
// new one.

/** @typedef {Record<string, Protocol.GridEdit>} GridEdits The key is the name of a grid. */

// The edit that moves no row and no column.
/** @param {string[][]} cells The first row is the header. @returns {Protocol.GridEdit} */
export function identityEdit([header, ...rows]) {
  return { rows: [...rows.keys()], columns: [...header.keys()] };
}

// The single edit that has the same effect as one edit followed by another. If the table was a translated example,
// `words` has each of its words as it was shown before the first edit.
/** @param {Protocol.GridEdit | undefined} first @param {Protocol.GridEdit} second @returns {Protocol.GridEdit} */
function combine(first, second) {
  if (!first) return second;
  return {
    rows: second.rows.map((row) => (row === null ? null : first.rows[row])),
    columns: second.columns.map((column) => (column === null ? null : first.columns[column])),
    ...(first.words && { words: first.words }),
  };
}

// Adds `edits` to `earlier` when the settings `names` change. A grid in `names` with no edit has been replaced, so its
// earlier edits are dropped. Each earlier edit that is kept records `names` in `changed_after`, because one request may
// carry several changes, and Python needs to know their order.
/** @param {GridEdits} earlier @param {string[]} names @param {GridEdits} edits */
export function editsAfterChange(earlier, names, edits) {
  /** @type {GridEdits} */
  const result = {};
  for (const [grid, edit] of Object.entries(earlier)) {
    result[grid] = { ...edit, changed_after: [...new Set([...(edit.changed_after ?? []), ...names])] };
  }
  for (const name of names) {
    if (edits[name]) result[name] = combine(result[name], edits[name]);
    else delete result[name];
  }
  return result;
}

/** @param {GridEdits} edits @param {(grid: string) => boolean} isKept */
export const filterEdits = (edits, isKept) =>
  Object.fromEntries(Object.entries(edits).filter(([grid]) => isKept(grid)));
