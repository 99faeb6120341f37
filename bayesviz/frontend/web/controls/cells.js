// Cells in a link. Rows are joined by ~ and cells by _, which %7E and %5F escape, as %25 and %7B do % and {.
// The cell {3} repeats the one that row 3 has in the same column.

// An address takes 6 to 9 bytes for a Russian or Chinese letter, so a longer table spells such a word only once.
const LONG_TABLE = 30; // rows

/** @param {string} text */
export function readCells(text) {
  /** @type {string[][]} */
  const rows = [];
  /** @param {string} cell @param {number} column */
  function read(cell, column) {
    const repeated = /^\{\d{1,3}\}$/.test(cell) ? rows[Number(cell.slice(1, -1))]?.[column] : null;
    return repeated ?? cell.replace(/%7E|%5F|%25|%7B/g, decodeURIComponent);
  }
  for (const row of text.split("~")) rows.push(row.split("_").map(read));
  return rows;
}

/** @param {string} cell */
const escaped = (cell) =>
  cell.replaceAll("%", "%25").replaceAll("~", "%7E").replaceAll("_", "%5F").replaceAll("{", "%7B");

/** @param {string[][]} rows */
export function writeCells(rows) {
  /** @param {string} cell @param {number} row @param {number} column */
  function written(cell, row, column) {
    const shortens = rows.length > LONG_TABLE && /\P{ASCII}/u.test(cell);
    const first = shortens ? rows.findIndex((other) => other[column] === cell) : row;
    return first < row ? `{${first}}` : escaped(cell);
  }
  return rows.map((row, r) => row.map((cell, c) => written(cell, r, c)).join("_")).join("~");
}
