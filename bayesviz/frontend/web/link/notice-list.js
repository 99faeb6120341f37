// Decides how long notices stay on screen. A notice is a message such as "this value was not applied".
import { sameValues } from "./values.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link, State } from "./link.js" */

export class NoticeList {
  /** @type {string[]} */
  messages = [];
  /** @type {Protocol.Query} The messages stay for as long as pages have these values. */
  values = {};
  /**
   * The Undo state before the change that caused the messages. The messages also stay while this is one of the last two
   * Undo states. It is undefined if the messages are about refused input, or were given directly to `show`.
   * @type {State | undefined}
   */
  undoState = undefined;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  /** @param {string[]} messages @param {Protocol.Query} values */
  show(messages, values) {
    this.messages = messages;
    this.values = values;
    this.undoState = undefined;
  }

  // Python gives a notice only once, because it then removes the bad value from the link (the settings in the URL).
  // A drag that continues must not clear the notice. Nor must the next change, which may be the very click that
  // submitted the typed value. A notice about a refused grid (an editable table) stays until the grid is corrected.
  /** @param {Page} page */
  update({ notices, values, refused }) {
    const { history, gridEdits, drafts } = this.link;
    const isRecent = history.past.slice(-2).some((state) => state === this.undoState);
    const isAboutAppliedChange = this.undoState !== undefined;
    // A draft is input that Python refused, which is kept on screen to be corrected.
    const isGridStillRefused = !isAboutAppliedChange && Object.keys(gridEdits).some((grid) => grid in drafts);
    if (!notices.length && (isRecent || isGridStillRefused || sameValues(values, this.values))) return;
    this.show(notices, values);
    if (!refused.length) this.undoState = history.past.at(-1);
  }
}
