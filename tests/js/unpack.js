// Reads packed frames on standard input, and prints those at the stops given as arguments, for Python to check.
import { buffer } from "node:stream/consumers";
import { unpack } from "../../bayesviz/frontend/web/figure/unpack.js";

const frameAt = await unpack(await buffer(process.stdin));
const frames = Object.fromEntries(process.argv.slice(2).map((stop) => [stop, frameAt(stop)]));
console.log(JSON.stringify(frames, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)));
