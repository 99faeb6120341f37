// The words around the picture.
import { h, setText } from "../dom.js";
import { say } from "../words.js";
import { CaptionBox } from "./caption-box.js";

/** @import { Terms } from "../teaching/terms.js" */
/** @import { Frame, Page } from "./unpack.js" */

export class Captions {
  headlineBox = new CaptionBox("p.headline");
  noteBox = new CaptionBox("p.note");
  headline = this.headlineBox.element;
  note = this.noteBox.element;
  pinned = h("p.pinned");
  warnings = h("p.warnings");
  recap = h("p.recap", { "aria-hidden": "true" }); // the headline again, as it is out of sight from the grids
  announcer = h("p.unseen", { role: "status" });

  /** @param {Terms} terms */
  constructor(terms) {
    this.terms = terms;
  }

  /** @param {Page} page */
  update({ warnings, pinned_frame }) {
    setText(this.warnings, warnings);
    setText(this.pinned, pinned_frame ? say("Pinned, in dashes: {headline}", { headline: pinned_frame.headline }) : "");
  }

  /** @param {Frame} frame @param {string} verdict on a guess, which takes the note's place */
  show({ headline, note, reason, fault }, verdict) {
    setText(this.headlineBox.text, headline);
    this.headline.classList.toggle("problem", fault);
    this.terms.write(this.noteBox.text, verdict || reason || note);
    this.note.classList.toggle("reason", Boolean(reason && !verdict));
    this.note.classList.toggle("verdict", Boolean(verdict));
  }

  /** @param {Frame} frame @param {string[]} notices @param {boolean} needed */
  showRecap({ headline, fault }, notices, needed) {
    setText(this.recap, needed ? [...notices, headline].join(" ") : "");
    this.recap.classList.toggle("problem", fault || notices.length > 0);
  }

  refit() {
    this.headlineBox.refit();
    this.noteBox.refit();
  }

  // A screen reader hears only the headline that a change ends on.
  announce(unsaid = false) {
    setText(this.announcer, unsaid ? "" : this.headline.textContent);
  }

  close() {
    this.headlineBox.close();
    this.noteBox.close();
  }
}
