// The sweeps that the browser holds: each has the frames at every stop of one slider.
import { changed, spelled } from "./values.js";

/** @import { Frames, Page } from "../figure/unpack.js" */
/** @import { Channel } from "./channel.js" */
/** @typedef {Protocol.Sweep & { name: string, others: string, at: Frames }} Held */

const KEPT = 12;

export class Sweeps {
  /** @type {Held[]} The latest first. */
  held = [];

  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
  }

  // A sweep serves only while all other settings are those that it was made for.
  /** @param {Protocol.Query} values @param {string} [scope] */
  fitting(values, scope) {
    return this.held.filter((sweep) => sweep.scope === scope && sweep.others === spelled(values, sweep.name));
  }

  /** @param {Page} page @param {string} name */
  has({ values, scope }, name) {
    return this.fitting(values, scope).some((sweep) => sweep.name === name);
  }

  // A busy server may send none.
  /** @param {Page} page @param {string} name @param {boolean} prefetch @param {AbortController} [stop] */
  async fetch({ lesson, values }, name, prefetch, stop) {
    const others = changed(values, { [name]: null });
    const sweep = await this.channel.call("sweep", { lesson, name, others }, stop, prefetch);
    if (!sweep || "problem" in sweep || !sweep.at) return;
    this.held = [{ ...sweep, at: sweep.at, name, others: spelled(others) }, ...this.held].slice(0, KEPT);
    this.channel.onChange();
  }
}
