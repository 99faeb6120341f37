// The link is the frontend's state: the values of all settings, as they appear in the query of the page's URL.
//
// Controls change the `wanted` values at once. The link then asks Python for the page with those values, and is
// "settled" when that page has arrived. While a slider is dragged, frames come from its sweep instead of from Python.
// A frame is one picture with its headline, and a sweep is the frames at all of a slider's stops (positions).
// The lead slider is the lesson's main one, which its author marks with `lead=True`.
// A story is a lesson's guided tour, and its steps are handled like a lecture's slides. A grid is an editable table.
// Only a slide's or a step's page has `adjacent`. A task is a call for something other than a picture.
import { guessError } from "../teaching/grading.js";
import { Channel } from "./channel.js";
import { editsAfterChange, filterEdits } from "./grid-edits.js";
import { History } from "./history.js";
import { Neighbours } from "./neighbours.js";
import { NoticeList } from "./notice-list.js";
import { Pager } from "./pager.js";
import { changesToReveal, requestFor } from "./requests.js";
import { Sweeps } from "./sweeps.js";
import { sameValues, slideNumberOf, withChanges } from "./values.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Call, Result } from "./channel.js" */
/** @import { GridEdits } from "./grid-edits.js" */
/** @typedef {import("./storage.js").State & { gridEdits?: GridEdits }} State */
/** @typedef {"app" | "notebook" | "offline"} HostKind */
/**
 * Why a page was requested: a URL was opened, the visitor changed something, or it is a further page for the same
 * action of the visitor, as in the rest of a drag. Only "visitor" adds an entry to the browser's history.
 * @typedef {"url" | "visitor" | "follow-up"} Cause
 */

const STILL_AFTER_MS = 350; // A control that is being moved counts as still after this long without input.

export class Link extends Channel {
  /** @type {Page | null} The latest page from Python. */
  page = null;
  /** @type {Page | null} The latest page that was neither a story's step nor a lecture's slide. */
  lessonPage = null;
  /** @type {Protocol.Query} The values that the visitor has asked for. */
  wanted = {};
  /**
   * The values before the pending changes. Python falls back on these if it refuses a new value. A URL or a slide that
   * is being opened has no earlier values, so this is null until its page arrives.
   * @type {Protocol.Query | null}
   */
  base = {};
  /** @type {GridEdits} The edits that have been made to each grid since `base`. */
  gridEdits = {};
  /** @type {Protocol.Query} Text that Python has refused, kept so that the visitor can correct it. */
  drafts = {};
  /** @type {Cause} */
  cause = "url";
  problem = ""; // Why Python had no page for the wanted values.
  /** @type {{ moving: boolean, controller: AbortController } | null} */
  pendingRequest = null;
  noticeList = new NoticeList(this);
  sweeps = new Sweeps(this);
  neighbours = new Neighbours(this);
  history = new History(this);
  pager = new Pager(this);
  dirty = false; // The wanted values have changed, and Python has not confirmed them yet.
  /** @type {{ run(): void, isPress: boolean }[]} Callbacks that are waiting for the link to settle. */
  queue = [];
  gesture = ""; // The names of the dragged controls, joined by commas. A whole drag is undone at once.
  /** @type {number | undefined} Set only while a control is moving. */
  movingTimer = undefined;
  onLeave = () => {}; // Called just before a change, while `wanted` still holds the old values.
  /** @type {(page: Page, cause: Cause) => void} */
  onSettle = () => {};

  /** @param {Call} call @param {string} slug a lesson's slug, or "lecture" @param {HostKind} hostKind */
  constructor(call, slug, hostKind) {
    super(call);
    this.slug = slug;
    this.isInApp = hostKind === "app"; // Only the app has URLs to share, a lecture editor, and Undo after a reload.
    this.canEdit = hostKind !== "offline"; // An offline file holds only the pages at the lead slider's stops.
  }

  get isOpening() {
    return this.base === null;
  }

  get movingControls() {
    return this.movingTimer && this.gesture ? this.gesture.split(",") : [];
  }

  get settled() {
    return !this.dirty && !this.queue.length && !this.pager.turning;
  }

  get notices() {
    return this.noticeList.messages;
  }

  // The edits of a grid that Python has refused are left out. They stay with its draft until that is corrected.
  /** @returns {State} */
  get state() {
    const state = { values: this.wanted, base: this.base };
    const gridEdits = filterEdits(this.gridEdits, (grid) => !(grid in this.drafts));
    return Object.keys(gridEdits).length ? { ...state, gridEdits } : state;
  }

  // The frame for exactly the wanted values, or null if the browser does not have it.
  frame() {
    for (const sweep of this.sweeps.validAt(this.wanted, this.page?.scope)) {
      const frame = sweep.frameAt(this.wanted[sweep.name] ?? sweep.default_stop);
      if (frame) return frame;
    }
    return this.page && sameValues(this.wanted, this.page.values) ? this.page.frame : null;
  }

  // Changing the link

  // Makes a change that can be undone. `moving` says that a control is being dragged, so more changes will follow.
  /** @param {Protocol.Changes} changes @param {GridEdits} edits */
  change(changes, moving = false, edits = {}) {
    if (this.isOpening) return; // The controls on screen belong to the page that is being left.
    const gesture = moving ? String(Object.keys(changes)) : "";
    if (!gesture || gesture !== this.gesture) this.history.remember();
    this.gesture = gesture;
    this.sweeps.noteChange(Object.keys(changes));
    this.amend(changes, moving, edits);
  }

  // Makes a change that also reveals a hidden answer and clears the guess.
  /** @param {Protocol.Changes} changes @param {GridEdits} edits */
  changeAndReveal(changes = {}, moving = false, edits = {}) {
    this.change({ ...changesToReveal(this.wanted), ...changes }, moving, edits);
  }

  // Makes a change without a step of its own in Undo, so it is undone together with the previous change.
  /** @param {Protocol.Changes} changes @param {GridEdits} edits */
  amend(changes, moving = false, edits = {}) {
    this.gridEdits = editsAfterChange(this.gridEdits, Object.keys(changes), edits);
    for (const name in changes) delete this.drafts[name];
    this.setWanted(withChanges(this.wanted, changes), moving);
  }

  // Replaces all the values at once, in a way that can be undone.
  /** @param {Protocol.Query} values */
  replace(values) {
    this.history.remember();
    this.restore({ values, base: values });
  }

  // Opens another slide of a lecture. Each slide has its own Undo history.
  /** @param {Protocol.Query} values */
  openSlide(values) {
    this.pager.stop();
    this.leaveSlide();
    this.restore({ values, base: null });
  }

  // Follows a URL that changed from outside, as on arrival or after Back. A host may already have the `reply`.
  /** @param {Protocol.Query} values @param {Result<"page">} [reply] */
  followAddress(values, reply) {
    this.pager.stop();
    if (this.page && sameValues(values, this.wanted)) return; // Opening the URL again would discard typed text.
    if (this.page && slideNumberOf(values) === slideNumberOf(this.page.values)) this.history.remember();
    else this.leaveSlide();
    this.cause = "url";
    this.restore({ values, base: null });
    if (reply) this.acceptReply(reply, this.wanted, false);
  }

  // Goes to the state that Next or Previous has led to: either the answer of the same slide, or another slide.
  /** @param {State} state */
  turnTo(state) {
    const isSameSlide = state.base !== null;
    if (isSameSlide) this.history.remember();
    else this.leaveSlide();
    this.restore(state);
  }

  leaveSlide() {
    this.cause = "visitor";
    this.history.clear();
  }

  /** @param {State} state */
  restore({ values, base, gridEdits }) {
    this.base = base;
    this.gridEdits = { ...gridEdits };
    this.drafts = {};
    this.gesture = "";
    this.sweeps.noteChange([]);
    this.setWanted({ ...values });
  }

  // During a drag, Python is asked only if no sweep has the frame, and only one such request is pending at a time.
  /** @param {Protocol.Query} values */
  setWanted(values, moving = false) {
    this.wanted = values;
    this.dirty = true;
    clearTimeout(this.movingTimer);
    this.movingTimer = moving && !this.closed ? setTimeout(() => this.stopMoving(), STILL_AFTER_MS) : undefined;
    if (!moving || (!this.frame() && !this.pendingRequest?.moving)) this.requestPage();
    this.onChange();
  }

  // Asks Python for the page at which a moving control has stopped.
  stopMoving() {
    if (!this.movingTimer) return;
    clearTimeout(this.movingTimer);
    this.movingTimer = undefined;
    this.requestPage();
  }

  endGesture() {
    this.gesture = "";
    this.stopMoving();
  }

  // Runs a callback that needs Python's page for the wanted values, such as one that shares the link.
  /** @param {(page: Page) => void} callback */
  whenSettled(callback, isPress = false) {
    const run = () => this.page && callback(this.page);
    if (this.settled) {
      run();
    } else if (!(isPress && this.isOffline)) {
      this.queue.push({ run, isPress });
      this.stopMoving();
    }
  }

  // Like `whenSettled`, for the press of a button. Presses are dropped during an outage, because people press again
  // when nothing happens, and the action must not run several times afterwards.
  /** @param {(page: Page) => void} callback */
  whenSettledIfOnline(callback) {
    this.whenSettled(callback, true);
  }

  declareOutage() {
    this.queue = this.queue.filter(({ isPress }) => !isPress);
    this.pager.stop();
    super.declareOutage();
  }

  afterTask() {
    super.afterTask();
    this.sweeps.fetchWanted();
  }

  // Cancels slow work, and goes back to the last picture, or else to the lesson's default settings.
  cancelWork() {
    const { page } = this;
    if (this.tasks.size) this.stopTasks();
    else if (this.pager.turning) this.pager.stop();
    else this.replace(page?.frame.panels.length && !sameValues(page.values, this.wanted) ? page.values : {});
  }

  // Requests and replies

  /** @param {State} state @returns {Protocol.PageRequest} */
  request(state) {
    return { ...requestFor(state), slug: this.slug };
  }

  // Asks Python for the page with the wanted values. Any earlier request is cancelled.
  async requestPage() {
    if (this.pager.turning || this.closed) return;
    this.cancelRequest();
    const state = this.state;
    const request = { moving: Boolean(this.movingTimer), controller: new AbortController() };
    this.pendingRequest = request;
    const reply = await (this.neighbours.get(state) ?? this.call("page", this.request(state), request.controller));
    if (reply && this.pendingRequest === request) this.acceptReply(reply, state.values, request.moving);
  }

  cancelRequest() {
    this.pendingRequest?.controller.abort();
    this.pendingRequest = null;
  }

  /** @param {Result<"page">} reply @param {Protocol.Query} requested @param {boolean} moving */
  acceptReply(reply, requested, moving) {
    this.cancelRequest();
    const isCurrent = requested === this.wanted; // The visitor has changed nothing since the request.
    const page = "page" in reply ? reply.page : null;
    const refusal = page && guessError(page.values.guess, Boolean(page.answer_key?.probability));
    if (page && !refusal) this.acceptPage(page, isCurrent, moving);
    else if (page && refusal && isCurrent) this.rejectGuess(page, refusal);
    else if ("problem" in reply && isCurrent) this.acceptProblem(reply.problem);
    this.onChange(Boolean(page) && !refusal);
    this.runQueue();
    if (page) this.fetchAhead();
  }

  // Fetches whatever is still missing of the neighbouring slides and of the wanted sweep.
  fetchAhead() {
    if (this.isInApp && this.page?.adjacent && !this.dirty) this.neighbours.fetchAround(this.page);
    this.sweeps.fetchWanted();
  }

  runQueue() {
    while (!this.dirty && !this.pager.turning && this.queue.length) {
      this.queue.shift()?.run();
      this.onChange();
    }
  }

  /**
   * @param {Page} page @param {boolean} isCurrent Nothing has changed since the page was requested.
   * @param {boolean} moving A control was being dragged when the page was requested.
   */
  acceptPage(page, isCurrent, moving) {
    const { page: before } = this;
    this.page = page;
    if (!page.adjacent) this.lessonPage = page;
    if (!before || !sameValues(before.values, page.values)) this.problem = "";
    this.noticeList.update(page);
    if (!isCurrent && !this.frame()) this.requestPage();
    if (!isCurrent || moving) return;
    if (!this.isOpening) for (const name of page.refused) this.drafts[name] = this.wanted[name];
    this.settleOn(page.values);
    this.onSettle(page, this.cause);
    if (this.cause === "visitor") this.cause = "follow-up";
    if (this.isInApp && !page.adjacent) this.history.store(page.lesson);
  }

  /** @param {string} problem */
  acceptProblem(problem) {
    this.problem = problem;
    this.settleOn(this.page?.values ?? this.wanted);
  }

  // Python accepts any text as a guess at a quiz's answer, and replies with a page that reveals the answer. So the
  // page for an invalid guess is discarded.
  /** @param {Page} page @param {string} refusal */
  rejectGuess(page, refusal) {
    const values = withChanges(page.values, { guess: null });
    this.noticeList.show([...page.notices, refusal], values);
    this.restore({ values, base: values });
  }

  /** @param {Protocol.Query} values */
  settleOn(values) {
    this.wanted = values;
    this.base = values;
    this.gridEdits = filterEdits(this.gridEdits, (grid) => grid in this.drafts);
    this.dirty = false;
  }

  close() {
    super.close();
    clearTimeout(this.movingTimer);
    clearTimeout(this.sweeps.retryTimer);
    this.queue = [];
    this.cancelRequest();
    this.pager.stop();
  }
}
