// One call to Python, from when it is first sent until its result arrives. While the server is still working on it, the
// call is repeated to poll for the result.

/** @import { Channel, Details, Kind, Result } from "./channel.js" */

const POLL_INTERVAL_MS = 400;

/** @template {Kind} K */
export class PendingCall {
  progress = ""; // This is the server's latest progress message.
  /** @type {number | undefined} */
  pollTimer = undefined;
  /** @type {(result: Result<K> | null) => void} */
  resolve = () => {};
  /** @type {Promise<Result<K> | null>} This resolves to null if the call is aborted. */
  result = new Promise((resolve) => {
    this.resolve = resolve;
  });

  /**
   * @param {Channel} channel @param {K} kind @param {Details<K>} details
   * @param {AbortController} controller @param {boolean} prefetch
   */
  constructor(channel, kind, details, controller, prefetch) {
    this.channel = channel;
    this.kind = kind;
    this.details = details;
    this.controller = controller;
    this.prefetch = prefetch;
    controller.signal.addEventListener("abort", () => this.finish(null));
  }

  // After an outage, a call is sent again although the earlier one may still be answered. The first result counts.
  async send() {
    const { channel, controller } = this;
    const sentAt = Date.now();
    clearTimeout(this.pollTimer);
    channel.startSilenceTimer();
    const answer = await channel.transport(this.kind, this.details, controller.signal, this.prefetch).catch((error) => {
      if (!controller.signal.aborted) throw error;
    });
    if (!answer || controller.signal.aborted) return;
    if ("working" in answer) this.schedulePoll(answer.working, sentAt + POLL_INTERVAL_MS - Date.now());
    else this.finish(answer);
    channel.restartSilenceTimer();
  }

  /** @param {string} progress @param {number} delay */
  schedulePoll(progress, delay) {
    this.progress = progress;
    clearTimeout(this.pollTimer);
    this.pollTimer = setTimeout(() => this.send(), delay);
    this.channel.onChange();
  }

  /** @param {Result<K> | null} result */
  finish(result) {
    clearTimeout(this.pollTimer);
    this.channel.pendingCalls.delete(this);
    this.resolve(result);
    this.controller.abort();
  }
}
