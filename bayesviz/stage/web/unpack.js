// The other half of packing.py. Positions come out as shares of their panel.

const UNIT = 8192;
const GAP = -4 * UNIT;

const fromBase64 = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
const toBase64 = (blob) =>
  new Promise((resolve, onerror) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(reader.result.split(",")[1] ?? ""),
      onerror,
    });
    reader.readAsDataURL(blob);
  });
const inflated = (stream, format) => new Response(stream.pipeThrough(new DecompressionStream(format)));

// Resolves to a function from a slider's stop to its frame, if there is one.
async function unpack(bytes) {
  const buffer = await inflated(new Blob([bytes]).stream(), "deflate").arrayBuffer();
  const content = new DataView(buffer);
  const start = 4 + content.getUint32(0, true);
  const { frames, parts } = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, start - 4)));
  const share = (place) => (place === GAP ? NaN : place / UNIT);

  function positions(packed) {
    if (Array.isArray(packed)) return packed.map(share);
    let place = 0;
    return Float32Array.from({ length: packed.length }, (_, i) => {
      place = ((place + content.getInt16(start + packed.at + 2 * i, true)) << 16) >> 16;
      return share(place);
    });
  }

  const marks = [];
  function mark(index) {
    if (marks[index]) return marks[index];
    const part = { ...parts[index] };
    for (const name of ["x", "x2", "y", "y2"]) if (part[name]) part[name] = positions(part[name]);
    if (part.cells) {
      [part.rows, part.columns] = part.cells.shape;
      part.cells = new Uint8Array(buffer, start + part.cells.at, part.rows * part.columns);
    }
    return (marks[index] = part);
  }

  const panel = (p) => ({ ...parts[p.style], title: p.title, x: parts[p.x], y: parts[p.y], marks: p.marks.map(mark) });
  return (stop) => Object.hasOwn(frames, stop) && { ...frames[stop], panels: frames[stop].panels.map(panel) };
}

const unpackOne = async (text) => text && (await unpack(fromBase64(text)))("");

export { fromBase64, inflated, toBase64, unpack, unpackOne };
