// Fetches the slides around the one on screen in advance, so that Next and Previous work during a short outage.
import { mentionsOwnFile } from "../network/uploads.js";
import { requestFor, snapshotAfterPress } from "./requests.js";
import { keyOfValues, leadSliderOf } from "./values.js";

const MAX_CACHED_PAGES = 12;

/** @param {Snapshot} snapshot */
function keyOf(snapshot) {
  const { values, base, ...rest } = requestFor("", snapshot);
  return JSON.stringify([keyOfValues(values), base && keyOfValues(base), rest]);
}

export class SlideCache {
  /** @type {Map<string, { page: Page }>} The most recently used reply is last. */
  replies = new Map();
  /** @type {Page | null} The page whose neighbours are being fetched. */
  currentPage = null;

  /** @param {PageState} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {Snapshot} snapshot */
  get(snapshot) {
    return this.replies.size ? this.replies.get(keyOf(snapshot)) : undefined;
  }

  // A slide that uses one of the visitor's files is not fetched ahead, as the server computes one such page at a time.
  /** @param {Page | null} from @param {keyof Protocol.AdjacentSlides} direction */
  async fetch(from, direction) {
    const snapshot = from && snapshotAfterPress(from, direction);
    const request = snapshot && requestFor(this.state.slug, snapshot);
    if (!request || mentionsOwnFile(request)) return null;
    const key = keyOf(snapshot);
    const reply = this.get(snapshot) ?? (await this.state.channel.call("page", request, { prefetch: true }));
    // A page is not kept if it is `missing` a file that the browser has yet to upload.
    if (!reply || "problem" in reply || reply.page.missing.length) return null;
    this.replies.delete(key);
    this.replies = new Map([...this.replies, /** @type {const} */ ([key, reply])].slice(-MAX_CACHED_PAGES));
    return reply.page;
  }

  // Fetches the pages two presses forward and one press back, and the pages that lead back from those ahead. Then it
  // fetches each neighbour's pictures for all positions of its main slider.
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
      const slider = neighbour && leadSliderOf(neighbour);
      if (!neighbour || !slider || this.currentPage !== page || this.state.sweeps.has(neighbour, slider.name)) continue;
      await this.state.sweeps.fetch(neighbour, slider.name, { prefetch: true });
    }
    const latest = this.currentPage;
    this.currentPage = null;
    if (latest !== page) this.fetchAround(latest);
  }
}
