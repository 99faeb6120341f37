// The other half of packing.py. Positions come out as shares of their panel.
import { fromBase64, inflated } from "../bytes.js";

/** @typedef {{ headline: string, note: string, reason: string, fault: boolean, panels: Marks.Panel[] }} Frame */
/** @typedef {(stop: string) => Frame | null} Frames */
/** @typedef {Omit<Protocol.Page, "frame" | "pinned_frame"> & { frame: Frame, pinned_frame: Frame | null }} Page */

const UNIT = 8192;
const GAP = -4 * UNIT;
const SHARES = 16; // the scale of a pull's shares

/** @param {number} place */
const share = (place) => (place === GAP ? NaN : place / UNIT);

// Resolves to a function from a slider's stop to its frame, if there is one.
/** @param {BlobPart} bytes @returns {Promise<Frames>} */
export async function unpack(bytes) {
  const buffer = await inflated(bytes).arrayBuffer();
  const content = new DataView(buffer);
  const start = 4 + content.getUint32(0, true);
  const { frames, parts } = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, start - 4)));
  /** @type {Marks.Mark[]} */
  const marks = [];

  /** @param {number[] | { at: number, length: number, exact?: boolean }} packed */
  function positions(packed) {
    if (Array.isArray(packed)) return packed.map(share);
    if (packed.exact)
      return Array.from({ length: packed.length }, (_, i) => content.getFloat64(start + packed.at + 8 * i, true));
    const shares = new Float32Array(packed.length);
    for (let i = 0, place = 0; i < shares.length; i++) {
      place = ((place + content.getInt16(start + packed.at + 2 * i, true)) << 16) >> 16;
      shares[i] = share(place);
    }
    return shares;
  }

  // A raster is sent as runs of equal cells: first all their lengths, then all their values.
  /** @param {{ at: number, runs: number }} packed @param {number} size */
  function cells({ at, runs }, size) {
    const lengths = new Uint8Array(buffer, start + at, runs);
    const values = new Uint8Array(buffer, start + at + runs, runs);
    const all = new Uint8Array(size);
    for (let run = 0, filled = 0; run < runs; run++) {
      for (let i = 0; i < lengths[run]; i++) all[filled++] = values[run];
    }
    return all;
  }

  /** @param {number} index */
  function markAt(index) {
    if (marks[index]) return marks[index];
    const part = { ...parts[index] };
    for (const name of ["x", "x2", "y", "y2"]) if (part[name]) part[name] = positions(part[name]);
    if (part.shares) part.shares = positions(part.shares).map((each) => SHARES * each);
    if (part.cells) {
      [part.rows, part.columns] = part.cells.shape;
      part.cells = cells(part.cells, part.rows * part.columns);
    }
    marks[index] = part;
    return part;
  }

  /** @param {{ title: string, style: number, x: number, y: number, marks: number[] }} packed */
  function panel({ title, style, x, y, marks }) {
    return { ...parts[style], title, x: parts[x], y: parts[y], marks: marks.map(markAt) };
  }

  return (stop) => (Object.hasOwn(frames, stop) ? { ...frames[stop], panels: frames[stop].panels.map(panel) } : null);
}

// A single frame is packed at the stop "".
/** @param {string} text */
export async function unpackFrame(text) {
  const at = await unpack(fromBase64(text));
  return /** @type {Frame} */ (at(""));
}

/** @param {Protocol.Page} page @returns {Promise<Page>} */
export async function unpackPage(page) {
  return {
    ...page,
    frame: await unpackFrame(page.frame),
    pinned_frame: page.pinned_frame ? await unpackFrame(page.pinned_frame) : null,
  };
}
