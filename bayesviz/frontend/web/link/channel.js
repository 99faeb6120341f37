// Calling Python, and noticing when it does not answer. A call says all that is wanted, so it can be sent again, and a
// restarted server can answer it.
import { say } from "../words.js";
import { OpenCall } from "./open-call.js";

/** @import { Frames, Page } from "../figure/unpack.js" */
/** @typedef {Protocol.Failure & { stopped?: boolean }} Failure */
/** @typedef {keyof Protocol.Calls} Kind */
/** @template {Kind} K @typedef {Protocol.Calls[K]["details"]} Details */
/** @typedef {{ page: { page: Page }, sweep: Protocol.Sweep & { at?: Frames } }} Unpacked */
/** @template {Kind} K @typedef {(K extends keyof Unpacked ? Unpacked[K] : Protocol.Calls[K]["result"]) | Failure} Result */
/**
 * What a host does. Nobody is waiting for a `prefetch` yet. The promise stays open while the server is out of reach.
 * @typedef {<K extends Kind>(kind: K, details: Details<K>, signal?: AbortSignal, prefetch?: boolean) =>
 *   Promise<Result<K> | Protocol.Working>} Call
 */

// After SILENCE ms without an answer the server is pinged, and PATIENCE ms later the visitor is told.
const [SILENCE, PATIENCE] = [800, 1400];
const UPLOAD_SILENCE = 15_000; // A chunk of a file can fill a slow line, and hold up the ping too.
const PING = 4000; // ms before a ping is sent anew

export const token = () => Math.random().toString(36).slice(2);

export class Channel {
  /** @type {Set<Pick<OpenCall<Kind>, "kind" | "stop" | "working" | "send">>} The calls that await their results. */
  calls = new Set();
  /** @type {Set<AbortController>} Work besides the picture, which is done in turn. */
  tasks = new Set();
  /** @type {Promise<unknown>} */
  lastTask = Promise.resolve();
  /** @type {number | undefined} The timer that runs while an answer is due. */
  silence = undefined;
  /** @type {number | undefined} The timer that runs from the first ping until the visitor is told. */
  alarm = undefined;
  /** @type {{ stop: AbortController, retry: number } | null} The ping under way. */
  pinging = null;
  /** @type {AbortController | null} For the latest question whether the server answers. */
  probe = null;
  lost = false; // The server is out of reach.
  closed = false;
  /** @type {(rebuild?: boolean) => void} `rebuild` is set where more than the wanted values may have changed. */
  onChange = () => {};

  /** @param {Call} host */
  constructor(host) {
    this.host = host;
  }

  // How far the server is with long work.
  get working() {
    return [...this.calls].find(({ working }) => working)?.working ?? "";
  }

  /**
   * Resolves to null once `stop` is aborted.
   * @template {Kind} K @param {K} kind @param {Details<K>} details @returns {Promise<Result<K> | null>}
   */
  call(kind, details, stop = new AbortController(), prefetch = false) {
    if (this.closed || stop.signal.aborted) return Promise.resolve(null);
    const call = new OpenCall(this, kind, details, stop, prefetch);
    this.calls.add(call);
    call.send();
    return call.result;
  }

  /** @template {Kind} K @param {K} kind @param {Details<K>} details @returns {Promise<Result<K>>} */
  async run(kind, details) {
    const stop = new AbortController();
    const called = Promise.allSettled([this.lastTask]).then(() => this.call(kind, details, stop));
    this.lastTask = called;
    this.tasks.add(stop);
    this.onChange();
    const result = await called;
    this.tasks.delete(stop);
    if (this.closed) return new Promise(() => {}); // Nobody is left to use it.
    setTimeout(() => this.afterTask()); // By then the caller has used the result, or begun its next task.
    return result ?? { problem: say("Stopped."), stopped: true };
  }

  // False once the server counts as lost, or if this is asked again meanwhile.
  async serverAnswers() {
    this.probe?.abort();
    this.probe = new AbortController();
    return !this.lost && Boolean(await this.call("ping", {}, this.probe));
  }

  afterTask() {
    this.onChange();
  }

  // The server abandons work that nobody asks after.
  stopTasks() {
    for (const stop of this.tasks) stop.abort();
  }

  listen() {
    if (!this.calls.size) return;
    const isUploading = [...this.calls].some(({ kind }) => kind === "chunk");
    this.silence ??= setTimeout(() => this.check(), isUploading ? UPLOAD_SILENCE : SILENCE);
  }

  hear() {
    clearTimeout(this.silence);
    this.silence = undefined;
    this.listen();
  }

  // A server that is only slow answers a ping at once. Pinging goes on until it does.
  check() {
    if (this.pinging || this.closed) return;
    this.alarm = setTimeout(() => this.lose(), PATIENCE);
    this.ping();
  }

  async ping() {
    this.stopPinging();
    const pinging = { stop: new AbortController(), retry: setTimeout(() => this.ping(), PING) };
    this.pinging = pinging;
    const answer = await this.host("ping", {}, pinging.stop.signal).catch(() => null);
    if (answer && this.pinging === pinging) this.recover();
  }

  stopPinging() {
    clearTimeout(this.pinging?.retry);
    this.pinging?.stop.abort();
    this.pinging = null;
  }

  recover() {
    clearTimeout(this.alarm);
    this.stopPinging();
    this.hear();
    if (!this.lost) return;
    this.lost = false;
    for (const call of this.calls) call.send(); // What was sent meanwhile may never arrive.
    this.onChange();
  }

  lose() {
    this.lost = true;
    this.probe?.abort();
    this.onChange();
  }

  close() {
    this.closed = true;
    this.onChange = () => {};
    for (const { stop } of this.calls) stop.abort();
    clearTimeout(this.silence);
    clearTimeout(this.alarm);
    this.stopPinging();
  }
}
