// Encodes calls to the server or a notebook's kernel in the form that hosts/calls.py reads, and decodes their answers.
// A call's `kind` names what is asked for, such as "page", and its `details` are the arguments.
import { unpack, unpackPage } from "../figure/unpack.js";

/** @import { Transport } from "./streamlit-loader.js" */
/** @import { Call } from "../network/channel.js" */
/**
 * @typedef {object} Server
 * @property {Transport} transport
 * @property {string} build the build id, which changes whenever the app's code does
 * @property {Record<string, string>} query the language, and the build id of a lecturer's own course
 * @property {(kind: string, details: object) => object | null} publicDetailsOf returns the details to send by GET
 *   if anyone may have the call's answer, and null if the call is private
 * @property {() => void} [onNewBuild]
 */

const MAX_URL_LENGTH = 7900; // nginx refuses a request line of more than 8,192 bytes.

// This token gives access to the visitor's files. So it is never put into a URL, which servers log.
const tokenBytes = crypto.getRandomValues(new Uint8Array(16));
const visitorToken = Array.from(tokenBytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

// This replacer for JSON.stringify sorts keys, so that equal details give equal URLs for a cache. It also replaces any
// lone surrogate in a string, which cannot be encoded as UTF-8.
/** @param {string} _ @param {unknown} value */
function canonical(_, value) {
  if (typeof value === "string")
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(new TextEncoder().encode(value));
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** @param {Server} server @param {string} kind @param {object} details */
export function encodeCall({ build, query, publicDetailsOf }, kind, details) {
  const url = `./_bayesviz/${build}/${kind}?${new URLSearchParams(query)}`;
  const publicDetails = publicDetailsOf(kind, details);
  if (publicDetails) {
    const publicUrl = `${url}&details=${encodeURIComponent(JSON.stringify(publicDetails, canonical))}`;
    if (publicUrl.length <= MAX_URL_LENGTH) return { url: publicUrl, body: null };
  }
  return { url, body: JSON.stringify({ visitor: visitorToken, details }, canonical) };
}

/** @param {Server} server @returns {Call} */
export function createCaller(server) {
  return async (kind, details, signal, prefetch = false) => {
    const answer = new Uint8Array(await server.transport({ ...encodeCall(server, kind, details), prefetch }, signal));
    // An answer is one line of JSON, which may be followed by the compressed pictures for a slider's positions.
    const headerEnd = answer.indexOf("\n".charCodeAt(0)) + 1;
    const { build, ...result } = JSON.parse(new TextDecoder().decode(answer.subarray(0, headerEnd)));
    // `problem` is an error message. A newer server may refuse any kind of call, if a field has been renamed.
    if (build !== server.build && (kind === "page" || "problem" in result) && !prefetch) server.onNewBuild?.();
    if (result.page) result.page = await unpackPage(result.page);
    if (headerEnd < answer.length) result.frameAt = await unpack(answer.subarray(headerEnd));
    return result;
  };
}
