// Reads the pictures that engine/packing.py has serialised, and whose format it describes.
// Positions come out as fractions of their panel's axes.
import { decompress, fromBase64 } from "../bytes.js";

/** @typedef {(sliderValue: string) => Frame | null} FrameLookup */

const UNIT = 8192; // A packed position is a whole number, and this many span an axis.
const NAN_POSITION = -4 * UNIT;
// An Influence mark's `rises` say how far a curve follows a dragged point. They are packed divided by this, to fit.
const INFLUENCE_SCALE = 16;

/** @param {number} position */
const toFraction = (position) => (position === NAN_POSITION ? NaN : position / UNIT);

// Resolves to a function that takes a slider's value and returns the frame (the picture) for it, or null.
/** @param {BlobPart} bytes @returns {Promise<FrameLookup>} */
export async function unpack(bytes) {
  const buffer = await decompress(bytes).arrayBuffer();
  const content = new DataView(buffer);
  // The buffer holds the length of a JSON header in 4 bytes, the header, and then the arrays. The header's `parts` are
  // the marks, axes and styles, which the frames refer to by index.
  const start = 4 + content.getUint32(0, true);
  const { frames, parts } = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, start - 4)));
  /** @type {Marks.Mark[]} */
  const marks = [];

  /** @param {number[] | { at: number, length: number, exact?: boolean }} packed */
  function readPositions(packed) {
    if (Array.isArray(packed)) return packed.map(toFraction);
    // Points on an axis of dates are sent as exact floats, because rounding could change the day.
    if (packed.exact)
      return Array.from({ length: packed.length }, (_, i) => content.getFloat64(start + packed.at + 8 * i, true));
    // The array stores differences between positions, which wrap around like 16-bit integers.
    const fractions = new Float32Array(packed.length);
    for (let i = 0, position = 0; i < fractions.length; i++) {
      position = ((position + content.getInt16(start + packed.at + 2 * i, true)) << 16) >> 16;
      fractions[i] = toFraction(position);
    }
    return fractions;
  }

  // A raster is sent as runs of equal cells: first all their lengths, then all their values.
  /** @param {{ at: number, runs: number }} packed @param {number} size */
  function readCells({ at, runs }, size) {
    const lengths = new Uint8Array(buffer, start + at, runs);
    const values = new Uint8Array(buffer, start + at + runs, runs);
    const all = new Uint8Array(size);
    for (let run = 0, filled = 0; run < runs; run++) {
      for (let i = 0; i < lengths[run]; i++) all[filled++] = values[run];
    }
    return all;
  }

  /** @param {number} index */
  function readMark(index) {
    if (marks[index]) return marks[index];
    const part = { ...parts[index] };
    for (const name of ["x", "x2", "y", "y2"]) if (part[name]) part[name] = readPositions(part[name]);
    if (part.rises) part.rises = readPositions(part.rises).map((fraction) => INFLUENCE_SCALE * fraction);
    if (part.cells) {
      [part.rows, part.columns] = part.cells.shape;
      part.cells = readCells(part.cells, part.rows * part.columns);
    }
    marks[index] = part;
    return part;
  }

  /** @param {{ title: string, style: number, x: number, y: number, marks: number[] }} packed */
  function readPanel({ title, style, x, y, marks }) {
    return { ...parts[style], title, x: parts[x], y: parts[y], marks: marks.map(readMark) };
  }

  return (sliderValue) => {
    if (!Object.hasOwn(frames, sliderValue)) return null;
    return { ...frames[sliderValue], panels: frames[sliderValue].panels.map(readPanel) };
  };
}

// A single frame is packed with "" in place of a slider's value.
/** @param {string} text */
export async function unpackFrame(text) {
  const frameAt = await unpack(fromBase64(text));
  return /** @type {Frame} */ (frameAt(""));
}

/** @param {Protocol.Page} page @returns {Promise<Page>} */
export async function unpackPage(page) {
  return {
    ...page,
    frame: await unpackFrame(page.frame),
    pinned_frame: page.pinned_frame ? await unpackFrame(page.pinned_frame) : null,
  };
}
