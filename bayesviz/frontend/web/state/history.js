// Implements Undo and Redo, with snapshots of the page's settings.
import { storedUndoSteps } from "../storage/stored-values.js";
import { sameValues } from "./values.js";

const MAX_STEPS = 200;
const MAX_STORED_STEPS = 30; // These latest steps survive a reload or a visit to another lesson.

export class History {
  /** @type {Snapshot[]} */
  past = [];
  /** @type {Snapshot[]} */
  future = [];
  hasLoadedStored = false;

  /** @param {PageState} state */
  constructor(state) {
    this.state = state;
  }

  // Call this before a change, so that the change can be undone.
  addStep() {
    this.past = [...this.past.slice(1 - MAX_STEPS), this.startChange()];
    this.future = [];
  }

  // Marks the coming change as the visitor's, lets the controls save their input, and returns the snapshot before it.
  startChange() {
    this.state.cause = "visitor";
    this.state.beforeChange();
    return this.state.snapshot;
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

  // A step that would change nothing is skipped, unless it would clear typed text that Python has rejected as invalid.
  /** @param {Snapshot[]} from @param {Snapshot[]} to */
  move(from, to) {
    const { state } = this;
    let snapshot = from.pop();
    while (snapshot && sameValues(snapshot.values, state.values) && !Object.keys(state.rejectedInput).length)
      snapshot = from.pop();
    if (!snapshot) return state.onChange();
    to.push(this.startChange());
    state.restore(snapshot);
  }

  // Saves the history in sessionStorage. The first call also loads the history of an earlier visit to the lesson.
  /** @param {string} lesson */
  save(lesson) {
    const stored = storedUndoSteps(lesson);
    if (!this.hasLoadedStored) {
      this.past = [...stored.read(), ...this.past];
      const last = this.past.at(-1);
      if (last && sameValues(last.values, this.state.values)) this.past.pop();
    }
    this.hasLoadedStored = true;
    stored.write([...this.past.slice(-MAX_STORED_STEPS), this.state.snapshot]);
  }
}
