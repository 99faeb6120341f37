// The sweeps that the browser holds and fetches. Each has the frames at every stop of one slider.
import { changed, spelled } from "./values.js";

/** @import { Frames, Page } from "../figure/unpack.js" */
/** @import { Link } from "./link.js" */
/** @typedef {Protocol.Sweep & { name: string, others: string, at: Frames }} Held */

const KEPT = 12;
const RETRY_MS = 10_000; // as long as hosts/sweeper.py remembers a crowd

export class Sweeps {
  /** @type {Held[]} The latest first. */
  held = [];
  /** @type {{ name: string, prefetch: boolean } | null} The slider whose sweep is wanted. */
  wanted = null;
  /** @type {{ key: string, stop: AbortController } | null} The call for it that is under way. */
  fetching = null;
  /** @type {number | undefined} The timer that runs after the server has passed over a sweep. */
  retry = undefined;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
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

  // Fetch a slider's sweep. A busy server may pass over a `prefetch`, which the visitor has not reached for.
  /** @param {string} name */
  want(name, prefetch = false) {
    this.wanted = { name, prefetch };
    this.fetchWanted();
  }

  // A visitor who changes something else has left the slider, and may never return to it.
  /** @param {string[]} names of what is being changed */
  noteChange(names) {
    if (this.wanted && !names.includes(this.wanted.name)) this.wanted = null;
  }

  async fetchWanted() {
    const { page } = this.link;
    if (!page || !this.wanted) return;
    const { name, prefetch } = this.wanted;
    const key = name + spelled(page.values, name);
    if (this.fetching?.key === key || !this.isWorthFetching(page, name)) return;
    this.fetching?.stop.abort();
    const fetching = { key, stop: new AbortController() };
    this.fetching = fetching;
    await this.fetch(page, name, prefetch, fetching.stop);
    if (this.fetching !== fetching) return;
    this.fetching = null;
    if (prefetch && !this.wanted?.prefetch) this.fetchWanted(); // The visitor has reached for it meanwhile.
  }

  // While a task runs or another control changes, a sweep could be out of date before it came.
  /** @param {Page} page @param {string} name */
  isWorthFetching(page, name) {
    const { tasks, wanted, motion, movingControls } = this.link;
    if (tasks.size || (motion && !movingControls.includes(name))) return false;
    if (spelled(page.values, name) !== spelled(wanted, name)) return false;
    return page.controls.some((control) => control.name === name) && !this.has(page, name);
  }

  // A busy server may send none. It is asked again later, because in an outage a slider works only with its sweep.
  /** @param {Page} page @param {string} name @param {boolean} prefetch @param {AbortController} [stop] */
  async fetch({ lesson, values }, name, prefetch, stop) {
    const others = changed(values, { [name]: null });
    const sweep = await this.link.call("sweep", { lesson, name, others }, stop, prefetch);
    if (!sweep || "problem" in sweep) return;
    if (sweep.at) {
      this.held = [{ ...sweep, at: sweep.at, name, others: spelled(others) }, ...this.held].slice(0, KEPT);
    } else {
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.link.fetchAhead(), RETRY_MS);
    }
    this.link.onChange();
  }
}
