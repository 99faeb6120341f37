// The scenes around the one on screen, fetched ahead so that turning a page works through a short outage.
import { namesMyFile } from "./files.js";
import { requestFor, stepFrom } from "./requests.js";
import { spelled } from "./values.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link, Step } from "./link.js" */

const KEPT = 12;

/** @param {Step} step */
function keyOf(step) {
  const { values, base, ...rest } = requestFor(step);
  return JSON.stringify([spelled(values), base && spelled(base), rest]);
}

export class Neighbours {
  /** @type {Map<string, { page: Page }>} The latest last. */
  replies = new Map();
  /** @type {Page | null} The page whose neighbours are being fetched. */
  around = null;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  /** @param {Step} step */
  get(step) {
    return this.replies.size ? this.replies.get(keyOf(step)) : undefined;
  }

  // The server works on one picture of a visitor's file at a time, so such a scene waits until it is shown.
  /** @param {Page | null} from @param {keyof Protocol.AdjacentSlides} direction */
  async fetch(from, direction) {
    const step = from && stepFrom(from, direction);
    if (!step || namesMyFile(requestFor(step))) return null;
    const key = keyOf(step);
    const reply = this.get(step) ?? (await this.link.call("page", this.link.request(step), undefined, true));
    if (!reply || "problem" in reply || reply.page.missing.length) return null;
    this.replies.delete(key);
    this.replies = new Map([...this.replies, /** @type {const} */ ([key, reply])].slice(-KEPT));
    return reply.page;
  }

  // Two presses forward and one back, and the way back from those ahead: first their pages, and then the frames of
  // their lead sliders.
  /** @param {Page} page */
  async fetchAround(page) {
    const isFetching = Boolean(this.around);
    this.around = page;
    if (isFetching) return;
    const next = await this.fetch(page, "next");
    const afterNext = await this.fetch(next, "next");
    const previous = await this.fetch(page, "previous");
    for (const ahead of [next, afterNext]) await this.fetch(ahead, "previous");
    for (const each of [next, afterNext, previous]) {
      const lead = each?.controls.find((control) => control.lead);
      if (!each || !lead || this.around !== page || this.link.sweeps.has(each, lead.name)) continue;
      await this.link.sweeps.fetch(each, lead.name, true);
    }
    const latest = this.around;
    this.around = null;
    if (latest !== page) this.fetchAround(latest);
  }
}
