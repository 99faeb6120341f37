// Calls to a live host, written as hosts/calls.py reads them.
import { unpack, unpackPage } from "../figure/unpack.js";

/** @import { Carry } from "./streamlit-loader.js" */
/** @import { Call } from "../link/channel.js" */
/**
 * @typedef {object} Server
 * @property {Carry} carry
 * @property {string} build
 * @property {Record<string, string>} query the language and the course's edition
 * @property {(kind: string, details: object) => object | null} publicForm of a call whose answer anyone may have
 * @property {() => void} [onNewBuild]
 */

const LONGEST_ADDRESS = 7900; // nginx refuses a line of more than 8,192 bytes

// Whoever has this token has the visitor's files, so it is never in an address, which servers log.
const bytes = crypto.getRandomValues(new Uint8Array(16));
const visitor = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

// Equal details get equal text, so that a cache knows them again. Half a surrogate pair has no UTF-8.
/** @param {string} _ @param {unknown} value */
function canonical(_, value) {
  if (typeof value === "string")
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(new TextEncoder().encode(value));
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** @param {Server} server @param {string} kind @param {object} details */
export function written({ build, query, publicForm }, kind, details) {
  const address = `./_bayesviz/${build}/${kind}?${new URLSearchParams(query)}`;
  const open = publicForm(kind, details);
  const whole = open && `${address}&details=${encodeURIComponent(JSON.stringify(open, canonical))}`;
  if (whole && whole.length <= LONGEST_ADDRESS) return { address: whole, body: null };
  return { address, body: JSON.stringify({ visitor, details }, canonical) };
}

/** @param {Server} server @returns {Call} */
export function callsTo(server) {
  return async (kind, details, signal, prefetch = false) => {
    const answer = new Uint8Array(await server.carry({ ...written(server, kind, details), prefetch }, signal));
    const end = answer.indexOf("\n".charCodeAt(0)) + 1;
    const { build, ...result } = JSON.parse(new TextDecoder().decode(answer.subarray(0, end)));
    if (build !== server.build && kind === "page" && !prefetch) server.onNewBuild?.();
    if (result.page) result.page = await unpackPage(result.page);
    if (end < answer.length) result.at = await unpack(answer.subarray(end));
    return result;
  };
}
