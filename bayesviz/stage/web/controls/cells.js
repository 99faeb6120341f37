// Cells in a link. Rows are joined by ~ and cells by _, which %7E and %5F escape, as %25 and %7B do % and {.

/** @param {string} text */
export function readCells(text) {
  return text
    .split("~")
    .map((row) => row.split("_").map((cell) => cell.replace(/%7E|%5F|%25|%7B/g, decodeURIComponent)));
}

/** @param {string} cell */
const escaped = (cell) =>
  cell.replaceAll("%", "%25").replaceAll("~", "%7E").replaceAll("_", "%5F").replaceAll("{", "%7B");

/** @param {string[][]} rows */
export const writeCells = (rows) => rows.map((row) => row.map(escaped).join("_")).join("~");
