// Decides how long notices stay on screen. A notice is a message such as "this value was not applied".
import { sameValues } from "./values.js";

export class NoticeList {
  /** @type {string[]} */
  messages = [];
  /** @type {Protocol.Query} The messages stay for as long as the lesson's settings have these values. */
  values = {};
  /**
   * The Undo step of the change that caused the messages. The messages also stay while this is one of the last two
   * Undo steps. It is undefined if the messages are about rejected input, or were given directly to `show`.
   * @type {Snapshot | undefined}
   */
  undoStep = undefined;

  /** @param {PageState} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {string[]} messages @param {Protocol.Query} values */
  show(messages, values) {
    this.messages = messages;
    this.values = values;
    this.undoStep = undefined;
  }

  // Python gives a notice only once, because it then removes the bad value from the URL.
  // A drag that continues must not clear the notice. Nor must the next change, which may be the very click that
  // submitted the typed value. A notice about a rejected table stays until the table is corrected.
  /** @param {Page} page Python's reply. Its `refused` names the controls whose input was not applied. */
  update({ notices, values, refused }) {
    const { history, gridEdits, rejectedInput } = this.state;
    const isRecent = history.past.slice(-2).some((step) => step === this.undoStep);
    const isAboutAppliedChange = this.undoStep !== undefined;
    const isTableStillRejected = !isAboutAppliedChange && Object.keys(gridEdits).some((name) => name in rejectedInput);
    if (!notices.length && (isRecent || isTableStillRejected || sameValues(values, this.values))) return;
    this.show(notices, values);
    if (!refused.length) this.undoStep = history.past.at(-1);
  }
}
