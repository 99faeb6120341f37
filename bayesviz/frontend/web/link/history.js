// Undo and Redo: the steps by which the visitor came to the link, and those that they have taken back.
import { mySteps } from "./storage.js";
import { same } from "./values.js";

/** @import { Link, Step } from "./link.js" */

const KEPT = 200;
const STORED = 30; // Of those, so many outlast a reload or a visit to another lesson.

export class History {
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} */
  future = [];
  hasReadStored = false;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  // Called before a change, so that it can be undone.
  remember() {
    this.past = [...this.past.slice(1 - KEPT), this.link.leaveStep()];
    this.future = [];
  }

  clear() {
    this.hasReadStored = false;
    this.past = [];
    this.future = [];
  }

  undo() {
    this.move(this.past, this.future);
  }

  redo() {
    this.move(this.future, this.past);
  }

  // Steps that changed nothing are passed over, unless there is refused text to take back.
  /** @param {Step[]} from @param {Step[]} to */
  move(from, to) {
    const { link } = this;
    let step = from.pop();
    while (step && same(step.values, link.wanted) && !Object.keys(link.drafts).length) step = from.pop();
    if (!step) return link.onChange();
    to.push(link.leaveStep());
    link.restore(step);
  }

  // The first time, this also takes up the steps of an earlier visit.
  /** @param {string} lesson */
  store(lesson) {
    const stored = mySteps(lesson);
    if (!this.hasReadStored) {
      this.past = [...stored.read(), ...this.past];
      const last = this.past.at(-1);
      if (last && same(last.values, this.link.wanted)) this.past.pop();
    }
    this.hasReadStored = true;
    stored.write([...this.past.slice(-STORED), this.link.step]);
  }
}
