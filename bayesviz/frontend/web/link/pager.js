// Turning the pages of a lecture or a story. The scene on screen stays alive until the next one is here.
import { stepFrom } from "./requests.js";

/** @import { Link } from "./link.js" */
/** @typedef {keyof Protocol.AdjacentSlides} Direction */
/** @typedef {{ presses: Direction[], stop: AbortController }} Turning */

export class Pager {
  /** @type {Turning | null} While pages are being turned. */
  turning = null;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  // A turn need not wait for a slider's tables. It does wait where the page that it starts from is still to come,
  // as after a guess. In an outage that page will not come, so the press reveals the answer without the guess.
  /** @param {Direction} direction */
  turn(direction) {
    const { link } = this;
    const mustWait = !link.base || link.queue.length || (link.dirty && link.page?.quiz && !link.lost);
    if (this.turning) this.turning.presses.push(direction);
    else if (mustWait) link.whenPressed(() => this.turnPages(direction));
    else this.turnPages(direction);
  }

  // Presses that come meanwhile join the list. In an outage, only the scenes that were fetched ahead can be reached.
  /** @param {Direction} direction */
  async turnPages(direction) {
    const { link } = this;
    /** @type {Turning} */
    const turning = { presses: [direction], stop: new AbortController() };
    this.turning = turning;
    link.stopAsking();
    for (let press = turning.presses.shift(); press; press = turning.presses.shift()) {
      const step = link.page && stepFrom(link.page, press);
      if (!step) continue;
      turning.stop = new AbortController();
      link.onChange();
      const known = link.neighbours.get(step);
      const reply = known ?? (link.lost ? null : await link.call("page", link.request(step), turning.stop));
      if (!reply || this.turning !== turning) break;
      link.turnTo(step);
      if (!turning.presses.length) this.turning = null; // The frontend fits its captions only to a page that is settled.
      link.accept(reply, link.wanted, false);
    }
    if (this.turning === turning) this.stop();
  }

  // The presses that are left are dropped, and whatever has waited for the turn goes on.
  stop() {
    const { link, turning } = this;
    if (!turning) return;
    turning.stop.abort();
    this.turning = null;
    if (link.dirty) link.ask();
    link.runQueue();
    link.onChange();
  }
}
