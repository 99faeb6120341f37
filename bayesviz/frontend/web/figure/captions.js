// The text around the figure: its headline, the note below it, warnings, and the headline of a pinned result.
import { h, setText } from "../dom.js";
import { say } from "../i18n.js";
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
  // The headline is repeated below the editable tables, because it is out of sight while the user works there.
  recap = h("p.recap", { "aria-hidden": "true" });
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

  /** @param {Frame} frame @param {string} verdict the feedback on a guess, which replaces the note */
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

  // This is called once a change has settled, so that a screen reader does not read every headline along a drag.
  announce(isHidden = false) {
    setText(this.announcer, isHidden ? "" : this.headline.textContent);
  }

  close() {
    this.headlineBox.close();
    this.noteBox.close();
  }
}
