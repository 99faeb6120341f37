// Asks Python for the page (the controls, picture and texts) at the current settings, and applies its reply.
import { guessError } from "../teaching/grading.js";
import { requestFor } from "./requests.js";
import { isSlide, sameValues, withChanges } from "./values.js";

/** @import { Result } from "../network/channel.js" */

export class PageLoader {
  /** @type {{ isDuringDrag: boolean, controller: AbortController } | null} */
  pending = null;
  problem = ""; // The error message, if Python had no page for the requested values.

  /** @param {PageState} state */
  constructor(state) {
    this.state = state;
  }

  // Any earlier request is cancelled.
  async load() {
    const { snapshot, slides, channel, slug, movingTimer } = this.state;
    if (slides.navigation || channel.isClosed) return;
    this.cancel();
    const request = { isDuringDrag: Boolean(movingTimer), controller: new AbortController() };
    this.pending = request;
    const reply = await (slides.cache.get(snapshot) ?? channel.call("page", requestFor(slug, snapshot), request));
    if (!reply || this.pending !== request) return;
    this.acceptReply(reply, { isOutdated: snapshot.values !== this.state.values, isDuringDrag: request.isDuringDrag });
  }

  cancel() {
    this.pending?.controller.abort();
    this.pending = null;
  }

  // A reply is outdated if the visitor has changed something since its request.
  /** @param {Result<"page">} reply */
  acceptReply(reply, { isOutdated = false, isDuringDrag = false } = {}) {
    const { state } = this;
    this.cancel();
    const page = "page" in reply ? reply.page : null;
    const guessMessage = page && guessError(page.values.guess, Boolean(page.answer_key?.probability));
    if (page && !guessMessage) {
      this.setPage(page);
      if (isOutdated && !state.frame()) this.load(); // The current values still have no picture.
      if (!isOutdated && !isDuringDrag) this.confirmPage(page);
    } else if (page && guessMessage && !isOutdated) {
      this.rejectGuess(page, guessMessage);
    } else if ("problem" in reply && !isOutdated) {
      this.problem = reply.problem;
      state.confirm(state.page?.values ?? state.values);
    }
    state.onChange({ rebuild: Boolean(page) && !guessMessage });
    state.runWaitingCallbacks();
    if (page) this.prefetch();
  }

  /** @param {Page} page */
  setPage(page) {
    const { state } = this;
    if (!state.page || !sameValues(state.page.values, page.values)) this.problem = "";
    state.page = page;
    if (!isSlide(page)) state.lessonPage = page;
    state.notices.update(page);
  }

  // Adopts the page's values. What the visitor entered and Python refused stays on screen, to be corrected.
  /** @param {Page} page */
  confirmPage(page) {
    const { state } = this;
    if (!state.isOpening) for (const name of page.refused) state.rejectedInput[name] = state.values[name];
    state.confirm(page.values);
    state.onConfirmed(page, state.cause);
    if (state.cause === "visitor") state.cause = "follow-up"; // One action adds only one browser history entry.
    if (state.isInApp && !isSlide(page)) state.history.save(page.lesson);
  }

  // Python accepts any text as a guess at a quiz's answer, and replies with a page that reveals the answer. So the
  // page for an invalid guess is discarded.
  /** @param {Page} page @param {string} message */
  rejectGuess(page, message) {
    const values = withChanges(page.values, { guess: null });
    this.state.notices.show([...page.notices, message], values);
    this.state.restore({ values, base: values });
  }

  // Fetches what is missing of the neighbouring slides and of the sweeps (a slider's picture at each position).
  prefetch() {
    const { page, isInApp, isAwaitingReply, slides, sweeps } = this.state;
    if (isInApp && page && isSlide(page) && !isAwaitingReply) slides.cache.fetchAround(page);
    sweeps.fetchRequested();
  }
}
