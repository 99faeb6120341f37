// One call to Python, from its first sending to its result.

/** @import { Channel, Details, Kind, Result } from "./channel.js" */

const POLL = 400; // ms at least between two sendings that ask after long work

/** @template {Kind} K */
export class OpenCall {
  working = ""; // how far the server says it is
  /** @type {number | undefined} The timer that runs until long work is asked after again. */
  poll = undefined;
  /** @type {(result: Result<K> | null) => void} */
  resolve = () => {};
  /** @type {Promise<Result<K> | null>} Null once `stop` is aborted. */
  result = new Promise((resolve) => {
    this.resolve = resolve;
  });

  /**
   * @param {Channel} channel @param {K} kind @param {Details<K>} details
   * @param {AbortController} stop @param {boolean} prefetch
   */
  constructor(channel, kind, details, stop, prefetch) {
    this.channel = channel;
    this.kind = kind;
    this.details = details;
    this.stop = stop;
    this.prefetch = prefetch;
    stop.signal.addEventListener("abort", () => this.finish(null));
  }

  // After an outage a call is sent again while the earlier sending may still arrive. The first result counts.
  async send() {
    const { channel, stop } = this;
    const sentAt = Date.now();
    clearTimeout(this.poll);
    channel.listen();
    const answer = await channel.host(this.kind, this.details, stop.signal, this.prefetch).catch((error) => {
      if (!stop.signal.aborted) throw error;
    });
    if (!answer || stop.signal.aborted) return;
    if ("working" in answer) this.askAfter(answer.working, sentAt + POLL - Date.now());
    else this.finish(answer);
    channel.hear();
  }

  /** @param {string} working @param {number} delay */
  askAfter(working, delay) {
    this.working = working;
    clearTimeout(this.poll);
    this.poll = setTimeout(() => this.send(), delay);
    this.channel.onChange();
  }

  /** @param {Result<K> | null} result */
  finish(result) {
    clearTimeout(this.poll);
    this.channel.calls.delete(this);
    this.resolve(result);
    this.stop.abort();
  }
}
