// Sends calls to Python, and notices when the server stops answering. A call holds all the state that it needs, so it
// can be sent again after an outage, and a restarted server can answer it.
import { say } from "../i18n.js";
import { createQueue } from "../utils.js";
import { sendAndPoll } from "./pending-call.js";

/** @import { FrameLookup } from "../figure/unpack.js" */
/** @import { PendingCall } from "./pending-call.js" */
/** @typedef {Protocol.Failure & { stopped?: boolean }} Failure */
/** @typedef {keyof Protocol.Calls} Kind */
/** @typedef {{ controller?: AbortController, prefetch?: boolean }} CallOptions */
/** @template {Kind} K @typedef {Protocol.Calls[K]["details"]} Details */
/**
 * The results whose pictures are unpacked on arrival. A sweep has one picture for each position of a slider.
 * @typedef {{ page: { page: Page }, sweep: Protocol.Sweep & { frameAt?: FrameLookup } }} Unpacked
 */
/**
 * @template {Kind} K
 * @typedef {(K extends keyof Unpacked ? Unpacked[K] : Protocol.Calls[K]["result"]) | Failure} Result
 */
/**
 * Sends a call. Nobody is waiting for a `prefetch` yet, so a busy server may skip it. The promise stays pending for as
 * long as the server cannot be reached.
 * @typedef {<K extends Kind>(kind: K, details: Details<K>, signal?: AbortSignal, prefetch?: boolean) =>
 *   Promise<Result<K> | Protocol.InProgress>} Call
 */

const PING_AFTER_MS = 800; // The server is pinged once a call has had no answer for this long.
const PING_AFTER_UPLOAD_MS = 15_000; // An upload can saturate a slow connection, which would delay the ping too.
const OUTAGE_AFTER_PING_MS = 1400; // The visitor is told of an outage once the ping has had no answer for this long.
const PING_RETRY_MS = 4000;

export class Channel {
  /** @type {Set<PendingCall>} */
  pendingCalls = new Set();
  /** @type {Set<AbortController>} A task is a call for something other than a picture. Tasks run one at a time. */
  tasks = new Set();
  enqueueTask = createQueue();
  /** @type {number | undefined} Runs while an answer is due, and starts the pinging if none comes. */
  silenceTimer = undefined;
  /** @type {number | undefined} Runs from the first ping until an outage is declared. */
  outageTimer = undefined;
  /** @type {{ controller: AbortController, retry: number } | null} */
  currentPing = null;
  /** @type {AbortController | null} Cancels the latest call of `serverAnswers`. */
  serverCheck = null;
  isServerDown = false;
  isClosed = false;
  onChange = () => {};
  onOutage = () => {};
  afterTask = () => {};

  /** @param {Call} transport */
  constructor(transport) {
    this.transport = transport;
  }

  // The server's progress message about slow work, or "" if there is none.
  get progress() {
    return [...this.pendingCalls].find(({ progress }) => progress)?.progress ?? "";
  }

  /**
   * Sends a call. The promise resolves to null if the call is aborted.
   * @template {Kind} K @param {K} kind @param {Details<K>} details @param {CallOptions} options
   * @returns {Promise<Result<K> | null>}
   */
  call(kind, details, { controller = new AbortController(), prefetch = false } = {}) {
    if (this.isClosed || controller.signal.aborted) return Promise.resolve(null);
    return sendAndPoll(this, kind, details, controller, prefetch);
  }

  // Sends a call as a task, after all earlier tasks have finished.
  /** @template {Kind} K @param {K} kind @param {Details<K>} details @returns {Promise<Result<K>>} */
  async runTask(kind, details) {
    const controller = new AbortController();
    const finished = this.enqueueTask(() => this.call(kind, details, { controller }));
    this.tasks.add(controller);
    this.onChange();
    const result = await finished;
    this.tasks.delete(controller);
    if (this.isClosed) return new Promise(() => {}); // The caller has gone, so it must never continue.
    // The timeout lets the caller use the result, or start its next task, first.
    setTimeout(() => {
      this.onChange();
      this.afterTask();
    });
    return result ?? { problem: say("Stopped."), stopped: true };
  }

  // Resolves to whether the server answers a ping. A check that is overtaken by a newer one resolves to false.
  async serverAnswers() {
    this.serverCheck?.abort();
    this.serverCheck = new AbortController();
    return !this.isServerDown && Boolean(await this.call("ping", {}, { controller: this.serverCheck }));
  }

  // The server need not be told, because it cancels any work that is no longer polled.
  stopTasks() {
    for (const controller of this.tasks) controller.abort();
  }

  startSilenceTimer() {
    if (!this.pendingCalls.size) return;
    const isUploading = [...this.pendingCalls].some(({ kind }) => kind === "chunk");
    this.silenceTimer ??= setTimeout(() => this.checkConnection(), isUploading ? PING_AFTER_UPLOAD_MS : PING_AFTER_MS);
  }

  restartSilenceTimer() {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = undefined;
    this.startSilenceTimer();
  }

  // Pings the server until it answers. A server that is merely slow answers a ping at once.
  checkConnection() {
    if (this.currentPing || this.isClosed) return;
    this.outageTimer = setTimeout(() => this.declareOutage(), OUTAGE_AFTER_PING_MS);
    this.ping();
  }

  async ping() {
    this.stopPinging();
    const ping = { controller: new AbortController(), retry: setTimeout(() => this.ping(), PING_RETRY_MS) };
    this.currentPing = ping;
    const answer = await this.transport("ping", {}, ping.controller.signal).catch(() => null);
    if (answer && this.currentPing === ping) this.onPingAnswered();
  }

  stopPinging() {
    clearTimeout(this.currentPing?.retry);
    this.currentPing?.controller.abort();
    this.currentPing = null;
  }

  onPingAnswered() {
    clearTimeout(this.outageTimer);
    this.stopPinging();
    this.restartSilenceTimer();
    if (!this.isServerDown) return;
    this.isServerDown = false;
    for (const call of this.pendingCalls) call.send(); // Calls that were sent during the outage may never arrive.
    this.onChange();
  }

  declareOutage() {
    this.isServerDown = true;
    this.onOutage();
    this.serverCheck?.abort();
    this.onChange();
  }

  close() {
    this.isClosed = true;
    this.onChange = () => {};
    for (const { controller } of this.pendingCalls) controller.abort();
    clearTimeout(this.silenceTimer);
    clearTimeout(this.outageTimer);
    this.stopPinging();
  }
}
