// Encodes a table of text as one value in a URL's query, and decodes it.
//
// Rows are joined by ~ and cells by _. Within a cell, the characters ~ _ % { are percent-encoded.
// The cell {3} stands for the cell that row 3, counting from 0, has in the same column.

// A Russian or Chinese letter takes 6 to 9 bytes in a URL. So a table with more rows than this writes each non-ASCII
// cell only once per column, and refers back to it.
const MAX_ROWS_IN_FULL = 30;

/** @param {string} text */
export function readCells(text) {
  /** @type {string[][]} */
  const rows = [];
  /** @param {string} cell @param {number} column */
  function decode(cell, column) {
    const repeated = /^\{\d{1,3}\}$/.test(cell) ? rows[Number(cell.slice(1, -1))]?.[column] : null;
    return repeated ?? cell.replace(/%7E|%5F|%25|%7B/g, decodeURIComponent);
  }
  for (const row of text.split("~")) rows.push(row.split("_").map(decode));
  return rows;
}

// A single row has two forms. It lists either all its cells, as in a_b_c, or only some of them by their position from
// 1, as in ~2_b~3_c. This reads either form into a map from each position to its cell.
export function readCellsByPosition(text = "") {
  const [row, ...pairs] = readCells(text);
  const cells = new Map(text.startsWith("~") ? [] : row.map((cell, i) => [i + 1, cell]));
  for (const [position, cell] of pairs) if (position) cells.set(Number(position), cell);
  return cells;
}

/** @param {[number, string][]} cells */
export const writeCellsByPosition = (cells) => writeCells([[], ...cells.map(([i, cell]) => [String(i), cell])]);

/** @param {string} cell */
const escapeCell = (cell) => cell.replace(/[%~_{]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);

/** @param {string[][]} rows */
export function writeCells(rows) {
  /** @param {string} cell @param {number} row @param {number} column */
  function encode(cell, row, column) {
    const mayShorten = rows.length > MAX_ROWS_IN_FULL && /\P{ASCII}/u.test(cell);
    const firstRow = mayShorten ? rows.findIndex((other) => other[column] === cell) : row;
    return firstRow < row ? `{${firstRow}}` : escapeCell(cell);
  }
  return rows.map((row, r) => row.map((cell, c) => encode(cell, r, c)).join("_")).join("~");
}
