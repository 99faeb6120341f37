// The state of a lesson's page: the values of its settings, as in the URL's query, and Python's latest page.
// A control changes the values at once, and the page (the picture, texts and controls) follows when Python has replied.
import { Channel } from "../network/channel.js";
import { editsAfterChange, filterEdits } from "./grid-edits.js";
import { History } from "./history.js";
import { NoticeList } from "./notice-list.js";
import { PageLoader } from "./page-loader.js";
import { SlideNavigator } from "./slide-navigator.js";
import { Sweeps } from "./sweeps.js";
import { changesToReveal, sameValues, slideNumberOf, withChanges } from "./values.js";

/** @import { Call, Result } from "../network/channel.js" */
/** @import { GridEdits } from "./grid-edits.js" */
/** @typedef {{ values: Protocol.Query, base: Protocol.Query | null, gridEdits?: GridEdits }} Snapshot */
/** @typedef {{ moreToCome?: boolean, gridEdits?: GridEdits }} ChangeOptions More changes come during a drag. */
/** @typedef {"app" | "notebook" | "offline"} HostKind Where the lesson runs. */
/**
 * Why a page was requested: a URL was opened, the visitor changed something, or it is a further page for the same
 * action of the visitor, as in the rest of a drag. Only "visitor" adds an entry to the browser's history.
 * @typedef {"url" | "visitor" | "follow-up"} Cause
 */

const STILL_AFTER_MS = 350; // A control that is being moved counts as still after this long without input.

export class PageState {
  /** @type {Page | null} */
  page = null;
  /** @type {Page | null} The latest page that was not a slide of a lecture or a guided tour. */
  lessonPage = null;
  /** @type {Protocol.Query} */
  values = {};
  /**
   * The values before the pending changes. Python falls back on these if it rejects a new value. A URL or a slide that
   * is being opened has no earlier values, so this is null until its page arrives.
   * @type {Protocol.Query | null}
   */
  base = {};
  /** @type {GridEdits} The edits that have been made to each editable table since `base`. */
  gridEdits = {};
  /** @type {Protocol.Query} The values that Python refused. They stay on screen, to be corrected. */
  rejectedInput = {};
  /** @type {Cause} */
  cause = "url";
  isAwaitingReply = false;
  loader = new PageLoader(this);
  notices = new NoticeList(this);
  sweeps = new Sweeps(this); // Caches the picture at every position of a slider.
  history = new History(this);
  slides = new SlideNavigator(this);
  /** @type {{ run(): void, dropIfServerDown: boolean }[]} */
  waitingCallbacks = [];
  gesture = ""; // The names of the dragged controls, joined by commas. A whole drag is undone at once.
  /** @type {number | undefined} Set only while a control is moving. */
  movingTimer = undefined;
  beforeChange = () => {};
  /** @type {(options?: { rebuild: boolean }) => void} With `rebuild`, every part of the screen is to be updated. */
  onChange = () => {};
  /** @type {(page: Page, cause: Cause) => void} Called when Python has confirmed the current values. */
  onConfirmed = () => {};

  /** @param {Call} call @param {string} slug a lesson's name in URLs, or "lecture" @param {HostKind} hostKind */
  constructor(call, slug, hostKind) {
    this.slug = slug;
    this.isInApp = hostKind === "app"; // Only the app has URLs to share, a lecture editor, and Undo after a reload.
    this.hasServer = hostKind !== "offline"; // An offline file holds only a fixed set of pages.
    this.channel = new Channel(call);
    this.channel.onChange = () => this.onChange();
    this.channel.afterTask = () => this.sweeps.fetchRequested();
    this.channel.onOutage = () => {
      this.waitingCallbacks = this.waitingCallbacks.filter(({ dropIfServerDown }) => !dropIfServerDown);
      this.slides.stop();
    };
  }

  get isOpening() {
    return this.base === null;
  }

  get movingControls() {
    return this.movingTimer && this.gesture ? this.gesture.split(",") : [];
  }

  get isUpToDate() {
    return !this.isAwaitingReply && !this.waitingCallbacks.length && !this.slides.navigation;
  }

  // The edits of a table that Python has rejected are left out until that table is corrected.
  /** @returns {Snapshot} */
  get snapshot() {
    const snapshot = { values: this.values, base: this.base };
    const gridEdits = filterEdits(this.gridEdits, (grid) => !(grid in this.rejectedInput));
    return Object.keys(gridEdits).length ? { ...snapshot, gridEdits } : snapshot;
  }

  // The headline and picture for exactly the current values, or null if the browser does not have them.
  frame() {
    const { page, values } = this;
    return this.sweeps.frameAt(values, page?.scope) ?? (page && sameValues(values, page.values) ? page.frame : null);
  }

  // Makes a change that can be undone.
  /** @param {Protocol.Changes} changes @param {ChangeOptions} options */
  change(changes, options = {}) {
    if (this.isOpening) return; // The controls on screen belong to the page that is being left.
    const gesture = options.moreToCome ? String(Object.keys(changes)) : "";
    if (!gesture || gesture !== this.gesture) this.history.addStep();
    this.gesture = gesture;
    this.sweeps.noteChange(Object.keys(changes));
    this.amend(changes, options);
  }

  /** @param {Protocol.Changes} changes @param {ChangeOptions} [options] */
  changeAndRevealAnswer(changes = {}, options) {
    this.change({ ...changesToReveal(this.values), ...changes }, options);
  }

  // Makes a change without a step of its own in Undo, so it is undone together with the previous change.
  /** @param {Protocol.Changes} changes @param {ChangeOptions} options */
  amend(changes, { moreToCome = false, gridEdits = {} } = {}) {
    this.gridEdits = editsAfterChange(this.gridEdits, Object.keys(changes), gridEdits);
    for (const name in changes) delete this.rejectedInput[name];
    this.setValues(withChanges(this.values, changes), moreToCome);
  }

  // Replaces all the values at once, in a way that can be undone.
  /** @param {Protocol.Query} values */
  replace(values) {
    this.history.addStep();
    this.restore({ values, base: values });
  }

  // Follows a URL that changed from outside, as on arrival or after Back. The caller may already have the `reply`.
  /** @param {Protocol.Query} values @param {Result<"page">} [reply] */
  followAddress(values, reply) {
    this.slides.stop();
    if (this.page && sameValues(values, this.values)) return; // Opening the URL again would discard typed text.
    if (this.page && slideNumberOf(values) === slideNumberOf(this.page.values)) this.history.addStep();
    else this.history.clear();
    this.cause = "url";
    this.restore({ values, base: null });
    if (reply) this.loader.acceptReply(reply);
  }

  /** @param {Snapshot} snapshot */
  restore({ values, base, gridEdits }) {
    this.base = base;
    this.gridEdits = { ...gridEdits };
    this.rejectedInput = {};
    this.gesture = "";
    this.sweeps.noteChange([]);
    this.setValues({ ...values });
  }

  // During a drag, Python is asked only if the browser lacks the picture, and one such request is pending at a time.
  /** @param {Protocol.Query} values */
  setValues(values, moreToCome = false) {
    this.values = values;
    this.isAwaitingReply = true;
    clearTimeout(this.movingTimer);
    const isMoving = moreToCome && !this.channel.isClosed;
    this.movingTimer = isMoving ? setTimeout(() => this.stopMoving(), STILL_AFTER_MS) : undefined;
    if (!moreToCome || (!this.frame() && !this.loader.pending?.isDuringDrag)) this.loader.load();
    this.onChange();
  }

  /** @param {Protocol.Query} values as Python has confirmed them */
  confirm(values) {
    this.values = values;
    this.base = values;
    this.gridEdits = filterEdits(this.gridEdits, (grid) => grid in this.rejectedInput);
    this.isAwaitingReply = false;
  }

  // Asks Python for the page at which a moving control has stopped.
  stopMoving() {
    if (!this.movingTimer) return;
    clearTimeout(this.movingTimer);
    this.movingTimer = undefined;
    this.loader.load();
  }

  endGesture() {
    this.gesture = "";
    this.stopMoving();
  }

  // Runs a callback that needs Python's page for the current values. A button passes `dropIfServerDown`, because people
  // press again when nothing happens, and the action must not run several times afterwards.
  /** @param {(page: Page) => void} callback */
  whenUpToDate(callback, { dropIfServerDown = false } = {}) {
    const run = () => this.page && callback(this.page);
    if (this.isUpToDate) {
      run();
    } else if (!(dropIfServerDown && this.channel.isServerDown)) {
      this.waitingCallbacks.push({ run, dropIfServerDown });
      this.stopMoving();
    }
  }

  runWaitingCallbacks() {
    while (!this.isAwaitingReply && !this.slides.navigation && this.waitingCallbacks.length) {
      this.waitingCallbacks.shift()?.run();
      this.onChange();
    }
  }

  // Cancels slow work, and goes back to the last picture, or else to the lesson's default settings.
  cancelWork() {
    const { page } = this;
    if (this.channel.tasks.size) this.channel.stopTasks();
    else if (this.slides.navigation) this.slides.stop();
    else this.replace(page?.frame.panels.length && !sameValues(page.values, this.values) ? page.values : {});
  }

  close() {
    this.onChange = () => {};
    this.channel.close();
    clearTimeout(this.movingTimer);
    clearTimeout(this.sweeps.retryTimer);
    this.waitingCallbacks = [];
    this.loader.cancel();
    this.slides.stop();
  }
}
