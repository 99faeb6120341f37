// Implements Undo and Redo, by keeping the earlier states of the link (the settings in the URL) and the undone ones.
import { storedUndoStates } from "./storage.js";
import { sameValues } from "./values.js";

/** @import { Link, State } from "./link.js" */

const MAX_STATES = 200;
const MAX_STORED_STATES = 30; // These latest states survive a reload or a visit to another lesson.

export class History {
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  hasLoadedStored = false;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  // Call this before a change, so that the change can be undone.
  remember() {
    this.past = [...this.past.slice(1 - MAX_STATES), this.leaveState()];
    this.future = [];
  }

  // Tells the link that the visitor is leaving its current state, and returns that state.
  leaveState() {
    this.link.cause = "visitor";
    this.link.onLeave();
    return this.link.state;
  }

  clear() {
    this.hasLoadedStored = false;
    this.past = [];
    this.future = [];
  }

  undo() {
    this.move(this.past, this.future);
  }

  redo() {
    this.move(this.future, this.past);
  }

  // States that equal the current one (`link.wanted`) are skipped, unless restoring one would clear `link.drafts`,
  // the typed text that Python has refused.
  /** @param {State[]} from @param {State[]} to */
  move(from, to) {
    const { link } = this;
    let state = from.pop();
    while (state && sameValues(state.values, link.wanted) && !Object.keys(link.drafts).length) state = from.pop();
    if (!state) return link.onChange();
    to.push(this.leaveState());
    link.restore(state);
  }

  // Saves the history in the tab. The first call also loads the history of an earlier visit to the lesson.
  /** @param {string} lesson */
  store(lesson) {
    const stored = storedUndoStates(lesson);
    if (!this.hasLoadedStored) {
      this.past = [...stored.read(), ...this.past];
      const last = this.past.at(-1);
      if (last && sameValues(last.values, this.link.wanted)) this.past.pop();
    }
    this.hasLoadedStored = true;
    stored.write([...this.past.slice(-MAX_STORED_STATES), this.link.state]);
  }
}
