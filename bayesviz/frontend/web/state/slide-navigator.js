// Goes from slide to slide in a lecture or a guided tour. The slide on screen keeps working until the next has arrived.

import { requestFor, snapshotAfterPress } from "./requests.js";
import { SlideCache } from "./slide-cache.js";

/** @typedef {keyof Protocol.AdjacentSlides} Direction */

export class SlideNavigator {
  /** @type {{ presses: Direction[], controller: AbortController } | null} Set while presses are being handled. */
  navigation = null;

  /** @param {PageState} state */
  constructor(state) {
    this.state = state;
    this.cache = new SlideCache(state);
  }

  /** @param {Protocol.Query} values */
  open(values) {
    this.stop();
    this.enter({ values, base: null });
  }

  // Each slide has its own Undo history. A snapshot has a `base` (the values before a change) only if it stays on the
  // same slide and reveals its answer.
  /** @param {Snapshot} snapshot */
  enter(snapshot) {
    const { state } = this;
    state.cause = "visitor"; // This adds an entry to the browser's history.
    if (snapshot.base) state.history.addStep();
    else state.history.clear();
    state.restore(snapshot);
  }

  // Handles a press of Next or Previous. It need not wait for Python's reply to a slider's move. It does wait for a
  // slide that is still opening, for earlier queued actions, and for the reply to a guess in a quiz. In an outage that
  // last reply never arrives, so the answer is shown without the guess.
  /** @param {Direction} direction */
  go(direction) {
    const { state } = this;
    const isAwaitingGuess = state.isAwaitingReply && state.page?.quiz && !state.channel.isServerDown;
    const mustWait = state.isOpening || state.waitingCallbacks.length || isAwaitingGuess;
    if (this.navigation) this.navigation.presses.push(direction);
    else if (mustWait) state.whenUpToDate(() => this.navigate(direction), { dropIfServerDown: true });
    else this.navigate(direction);
  }

  // Presses that come in the meantime are queued. In an outage, only the slides that were fetched ahead can be reached.
  /** @param {Direction} direction */
  async navigate(direction) {
    const { state } = this;
    const navigation = { presses: [direction], controller: new AbortController() };
    this.navigation = navigation;
    state.loader.cancel();
    for (let press = navigation.presses.shift(); press; press = navigation.presses.shift()) {
      const snapshot = state.page && snapshotAfterPress(state.page, press);
      if (!snapshot) continue;
      navigation.controller = new AbortController();
      state.onChange();
      const fetchPage = () => state.channel.call("page", requestFor(state.slug, snapshot), navigation);
      const reply = this.cache.get(snapshot) ?? (state.channel.isServerDown ? null : await fetchPage());
      if (!reply || this.navigation !== navigation) break;
      this.enter(snapshot);
      // The navigation must end before the last slide is shown, or its headline would not be fitted to the screen.
      if (!navigation.presses.length) this.navigation = null;
      state.loader.acceptReply(reply);
    }
    if (this.navigation === navigation) this.stop();
  }

  // Drops the remaining presses, and resumes whatever was waiting for them.
  stop() {
    const { state, navigation } = this;
    if (!navigation) return;
    navigation.controller.abort();
    this.navigation = null;
    if (state.isAwaitingReply) state.loader.load();
    state.runWaitingCallbacks();
    state.onChange();
  }
}
