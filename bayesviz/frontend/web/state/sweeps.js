// Fetches and caches sweeps, so that dragging a slider needs no server. A sweep has a frame (the picture and its
// headline) for every stop (position) of one slider.
import { keyOfValues, withChanges } from "./values.js";

/** @import { FrameLookup } from "../figure/unpack.js" */
/** @import { CallOptions } from "../network/channel.js" */
/** @typedef {Protocol.Sweep & { name: string, otherValuesKey: string, frameAt: FrameLookup }} CachedSweep */

const MAX_CACHED_SWEEPS = 12;
const RETRY_DELAY_MS = 10_000; // The server measures its load over this long (RECENT_SECONDS in hosts/sweep_queue.py).

export class Sweeps {
  /** @type {CachedSweep[]} The newest sweep is first. */
  cached = [];
  /** @type {{ name: string, prefetch: boolean } | null} The slider whose sweep should be fetched. */
  requested = null;
  /** @type {{ key: string, controller: AbortController } | null} */
  fetching = null;
  /** @type {number | undefined} The timer for asking again after a busy server has skipped a sweep. */
  retryTimer = undefined;

  /** @param {PageState} state */
  constructor(state) {
    this.state = state;
  }

  // The sweeps that can be used at these values. A sweep is valid only while all the other settings stay the same.
  // The scope identifies the course, lesson and file that a page is about.
  /** @param {Protocol.Query} values @param {string} [scope] */
  validAt(values, scope) {
    return this.cached.filter(
      (sweep) => sweep.scope === scope && sweep.otherValuesKey === keyOfValues(values, sweep.name),
    );
  }

  /** @param {Protocol.Query} values @param {string} [scope] */
  frameAt(values, scope) {
    for (const sweep of this.validAt(values, scope)) {
      const frame = sweep.frameAt(values[sweep.name] ?? sweep.default_stop);
      if (frame) return frame;
    }
  }

  /** @param {Page} page @param {string} name */
  has({ values, scope }, name) {
    return this.validAt(values, scope).some((sweep) => sweep.name === name);
  }

  // Asks for a slider's sweep. It is a `prefetch` if the visitor has not gone near the slider, and may then be skipped.
  /** @param {string} name */
  request(name, { prefetch = false } = {}) {
    this.requested = { name, prefetch };
    this.fetchRequested();
  }

  // A visitor who changes other settings has left the slider, so its sweep is no longer needed.
  /** @param {string[]} names the settings that are being changed */
  noteChange(names) {
    if (this.requested && !names.includes(this.requested.name)) this.requested = null;
  }

  async fetchRequested() {
    const { page } = this.state;
    if (!page || !this.requested) return;
    const { name, prefetch } = this.requested;
    const key = name + keyOfValues(page.values, name);
    if (this.fetching?.key === key || !this.isWorthFetching(page, name)) return;
    this.fetching?.controller.abort();
    const fetching = { key, controller: new AbortController() };
    this.fetching = fetching;
    await this.fetch(page, name, { prefetch, controller: fetching.controller });
    if (this.fetching !== fetching) return;
    this.fetching = null;
    // The visitor may have gone to the slider during a prefetch that the server skipped.
    if (prefetch && !this.requested?.prefetch) this.fetchRequested();
  }

  // While a task (such as an upload) runs or another control is changing, a sweep could be out of date on arrival.
  /** @param {Page} page @param {string} name */
  isWorthFetching(page, name) {
    const { channel, values, movingTimer, movingControls } = this.state;
    const isOtherControlMoving = movingTimer && !movingControls.includes(name);
    if (channel.tasks.size || isOtherControlMoving) return false;
    if (keyOfValues(page.values, name) !== keyOfValues(values, name)) return false;
    return page.controls.some((control) => control.name === name) && !this.has(page, name);
  }

  // A busy server may send no frames. It is asked again later, so that the slider will still work if the connection
  // is lost.
  /** @param {Page} page @param {string} name @param {CallOptions} options */
  async fetch({ lesson, values }, name, options) {
    const otherValues = withChanges(values, { [name]: null });
    const sweep = await this.state.channel.call("sweep", { lesson, name, other_values: otherValues }, options);
    if (!sweep || "problem" in sweep) return;
    if (sweep.frameAt) {
      const newest = { ...sweep, frameAt: sweep.frameAt, name, otherValuesKey: keyOfValues(otherValues) };
      this.cached = [newest, ...this.cached].slice(0, MAX_CACHED_SWEEPS);
    } else {
      clearTimeout(this.retryTimer);
      this.retryTimer = setTimeout(() => this.state.loader.prefetch(), RETRY_DELAY_MS);
    }
    this.state.onChange();
  }
}
