// Fetches the slides around the one on screen in advance, so that Next and Previous work during a short outage.
import { mentionsOwnFile } from "./files.js";
import { requestFor, stateAfterPress } from "./requests.js";
import { keyOfValues } from "./values.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link, State } from "./link.js" */

const MAX_CACHED_PAGES = 12;
const AS_PREFETCH = true; // Nobody is waiting for the answer yet, so a busy server may skip the call.

/** @param {State} state */
function keyOf(state) {
  const { values, base, ...rest } = requestFor(state);
  return JSON.stringify([keyOfValues(values), base && keyOfValues(base), rest]);
}

export class Neighbours {
  /** @type {Map<string, { page: Page }>} The most recently used reply is last. */
  replies = new Map();
  /** @type {Page | null} The page whose neighbours are being fetched. */
  currentPage = null;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  /** @param {State} state */
  get(state) {
    return this.replies.size ? this.replies.get(keyOf(state)) : undefined;
  }

  // A slide that uses one of the visitor's files is not fetched ahead, as the server computes one such page at a time.
  /** @param {Page | null} from @param {keyof Protocol.AdjacentSlides} direction */
  async fetch(from, direction) {
    const state = from && stateAfterPress(from, direction);
    if (!state || mentionsOwnFile(requestFor(state))) return null;
    const key = keyOf(state);
    const reply = this.get(state) ?? (await this.link.call("page", this.link.request(state), undefined, AS_PREFETCH));
    // A page is not kept if it is `missing` a file that the browser has yet to upload.
    if (!reply || "problem" in reply || reply.page.missing.length) return null;
    this.replies.delete(key);
    this.replies = new Map([...this.replies, /** @type {const} */ ([key, reply])].slice(-MAX_CACHED_PAGES));
    return reply.page;
  }

  // Fetches the pages two presses forward and one press back, and the pages that lead back from those ahead. Then it
  // fetches the sweep (the frames at all positions) of each neighbour's lead (main) slider.
  /** @param {Page} page */
  async fetchAround(page) {
    const isFetching = Boolean(this.currentPage);
    this.currentPage = page;
    if (isFetching) return;
    const next = await this.fetch(page, "next");
    const afterNext = await this.fetch(next, "next");
    const previous = await this.fetch(page, "previous");
    for (const ahead of [next, afterNext]) await this.fetch(ahead, "previous");
    for (const neighbour of [next, afterNext, previous]) {
      const lead = neighbour?.controls.find((control) => control.lead);
      if (!neighbour || !lead || this.currentPage !== page || this.link.sweeps.has(neighbour, lead.name)) continue;
      await this.link.sweeps.fetch(neighbour, lead.name, AS_PREFETCH);
    }
    const latest = this.currentPage;
    this.currentPage = null;
    if (latest !== page) this.fetchAround(latest);
  }
}
