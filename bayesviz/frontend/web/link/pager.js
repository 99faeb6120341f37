// Handles Next and Previous in a lecture or a story (a lesson's guided tour). The slide on screen keeps working until
// the next one has arrived. "Turning" is going from one slide to another, like turning a page.
import { stateAfterPress } from "./requests.js";

/** @import { Link } from "./link.js" */
/** @typedef {keyof Protocol.AdjacentSlides} Direction */
/** @typedef {{ presses: Direction[], controller: AbortController }} Turning */

export class Pager {
  /** @type {Turning | null} Set while presses are being worked through. */
  turning = null;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  // A press need not wait for Python's reply to a slider's move. It does wait for a slide that is still opening, for
  // earlier queued actions, and for the reply to a guess in a quiz. In an outage that last reply never arrives, so the
  // answer is shown without the guess.
  /** @param {Direction} direction */
  turn(direction) {
    const { link } = this;
    // A link is `dirty` while it has changes that Python has not confirmed.
    const mustWait = link.isOpening || link.queue.length || (link.dirty && link.page?.quiz && !link.isOffline);
    if (this.turning) this.turning.presses.push(direction);
    else if (mustWait) link.whenSettledIfOnline(() => this.turnPages(direction));
    else this.turnPages(direction);
  }

  // Presses that come in the meantime are queued. In an outage, only the slides that were fetched ahead can be reached.
  /** @param {Direction} direction */
  async turnPages(direction) {
    const { link } = this;
    /** @type {Turning} */
    const turning = { presses: [direction], controller: new AbortController() };
    this.turning = turning;
    link.cancelRequest();
    for (let press = turning.presses.shift(); press; press = turning.presses.shift()) {
      const state = link.page && stateAfterPress(link.page, press);
      if (!state) continue;
      turning.controller = new AbortController();
      link.onChange();
      const cached = link.neighbours.get(state);
      const reply =
        cached ?? (link.isOffline ? null : await link.call("page", link.request(state), turning.controller));
      if (!reply || this.turning !== turning) break;
      link.turnTo(state);
      // The link is not settled while slides are turning, and only a settled link has its headline fitted to the screen.
      // So the turning must end before the last slide is shown.
      if (!turning.presses.length) this.turning = null;
      link.acceptReply(reply, link.wanted, false);
    }
    if (this.turning === turning) this.stop();
  }

  // Drops the remaining presses, and resumes whatever was waiting for them.
  stop() {
    const { link, turning } = this;
    if (!turning) return;
    turning.controller.abort();
    this.turning = null;
    if (link.dirty) link.requestPage();
    link.runQueue();
    link.onChange();
  }
}
