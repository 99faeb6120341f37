// Shows the text around the figure: its headline, the note below it, warnings, and the headline of a result that the
// visitor has pinned for comparison.
import { h, setText } from "../dom.js";
import { say } from "../i18n.js";
import { CaptionBox } from "./caption-box.js";

/** @import { Terms } from "../teaching/terms.js" */
/** @import { Frame, Page } from "./unpack.js" */

export class Captions {
  pinned = h("p.pinned");
  warnings = h("p.warnings");
  // The headline is repeated below the editable tables, because it is out of sight while the visitor works there.
  recap = h("p.recap", { ariaHidden: "true" });
  // This hidden paragraph makes a screen reader speak the headline.
  announcer = h("p.visually-hidden", { role: "status" });

  /** @param {Terms} terms @param {AbortSignal} signal */
  constructor(terms, signal) {
    this.terms = terms;
    this.headline = new CaptionBox("p.headline", signal);
    this.note = new CaptionBox("p.note", signal);
  }

  /** @param {Page} page */
  update({ warnings, pinned_frame }) {
    setText(this.warnings, warnings);
    setText(this.pinned, pinned_frame ? say("Pinned, in dashes: {headline}", { headline: pinned_frame.headline }) : "");
  }

  // A `reason` explains what was clicked in the picture. With `is_error`, the headline says why there is no result.
  /** @param {Frame} frame @param {string} verdict the feedback on a guess, which replaces the note */
  show({ headline, note, reason, is_error }, verdict) {
    setText(this.headline.text, headline);
    this.headline.element.classList.toggle("problem", is_error);
    this.terms.write(this.note.text, verdict || reason || note);
    this.note.element.classList.toggle("reason", Boolean(reason && !verdict));
    this.note.element.classList.toggle("verdict", Boolean(verdict));
  }

  /** @param {string} message @param {boolean} isProblem */
  showRecap(message, isProblem) {
    setText(this.recap, message);
    this.recap.classList.toggle("problem", isProblem);
  }

  refit() {
    this.headline.refit();
    this.note.refit();
  }

  // Call this only when a change is complete, so that a screen reader does not read every headline along a drag.
  announce(isHeadlineHidden = false) {
    setText(this.announcer, isHeadlineHidden ? "" : this.headline.text.textContent);
  }
}
