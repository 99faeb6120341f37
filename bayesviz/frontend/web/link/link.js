// The link as the visitor wants it, kept in step with Python.
import { refusalOf } from "../teaching/grading.js";
import { Channel } from "./channel.js";
import { combined, followedBy } from "./grid-edits.js";
import { History } from "./history.js";
import { Neighbours } from "./neighbours.js";
import { Pager } from "./pager.js";
import { requestFor, revealing } from "./requests.js";
import { Sweeps } from "./sweeps.js";
import { changed, same, sceneOf } from "./values.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Call, Result } from "./channel.js" */
/** @import { GridEdits } from "./grid-edits.js" */
/** @typedef {import("./storage.js").Step & { gridEdits?: GridEdits }} Step */
/** @typedef {"address" | "step" | "amendment"} Cause Of a change: the address, the visitor, or the change before. */

const REST = 350; // ms without input, after which the visitor counts as resting

export class Link extends Channel {
  /** @type {Page | null} Python's latest. */
  page = null;
  /** @type {Page | null} The latest that was no step of a story or scene of a lecture. */
  ownPage = null;
  /** @type {Protocol.Query} */
  wanted = {};
  /** @type {Protocol.Query | null} What `wanted` was before the latest changes; null while Python opens an address. */
  base = {};
  /** @type {GridEdits} What has been done to each grid since `base`. */
  gridEdits = {};
  /** @type {Protocol.Query} Text that Python refused, kept so that it can be mended. */
  drafts = {};
  /** @type {string[]} */
  notices = [];
  /** @type {Protocol.Query} The notices stay for as long as pages have these values. */
  noticed = {};
  /** @type {Step | undefined} Notices on what a change did also stay while this is one of the last two steps. */
  noticedStep = undefined;
  /** @type {Cause} */
  cause = "address";
  problem = ""; // why Python had no page for what was wanted
  /** @type {{ moving: boolean, stop: AbortController } | null} The request under way. */
  waiting = null;
  sweeps = new Sweeps(this);
  neighbours = new Neighbours(this);
  history = new History(this);
  pager = new Pager(this);
  dirty = false; // the address bar does not hold `wanted` yet
  /** @type {{ run(): void, isPress: boolean }[]} */
  queue = [];
  gesture = ""; // names the controls being moved, whose changes are undone as one
  /** @type {number | undefined} The timer that runs while a control is moving. */
  motion = undefined;
  onLeave = () => {}; // called while `wanted` still holds the values that are about to change
  /** @type {(page: Page, cause: Cause) => void} */
  onSettle = () => {};

  /**
   * @param {Call} call @param {string} address a lesson's slug, or “lecture”
   * @param {boolean} storing whether Undo is to outlast the page
   */
  constructor(call, address, storing) {
    super(call);
    this.address = address;
    this.storing = storing;
  }

  get movingControls() {
    return this.motion && this.gesture ? this.gesture.split(",") : [];
  }

  get settled() {
    return !this.dirty && !this.queue.length && !this.pager.turning;
  }

  // The edits of a refused grid belong to its draft, and wait until that is corrected.
  /** @returns {Step} */
  get step() {
    const step = { values: this.wanted, base: this.base };
    const edits = Object.entries(this.gridEdits).filter(([name]) => !(name in this.drafts));
    return edits.length ? { ...step, gridEdits: Object.fromEntries(edits) } : step;
  }

  // The frame for exactly what is wanted, if it is here.
  frame() {
    for (const sweep of this.sweeps.fitting(this.wanted, this.page?.scope)) {
      const frame = sweep.at(this.wanted[sweep.name] ?? sweep.unset);
      if (frame) return frame;
    }
    return this.page && same(this.wanted, this.page.values) ? this.page.frame : null;
  }

  // Changing the link

  // A change of null takes a value out of the link. While `moving`, more changes are expected.
  /** @param {Protocol.Changes} changes @param {GridEdits} edits */
  change(changes, moving = false, edits = {}) {
    if (!this.base) return; // the controls on screen belong to the scene that is being left
    const gesture = moving ? String(Object.keys(changes)) : "";
    if (!gesture || gesture !== this.gesture) this.history.remember();
    this.gesture = gesture;
    this.sweeps.noteChange(Object.keys(changes));
    this.amend(changes, moving, edits);
  }

  // A change that also lays the answer open and drops a guess.
  /** @param {Protocol.Changes} changes @param {GridEdits} edits */
  reveal(changes = {}, moving = false, edits = {}) {
    this.change({ ...revealing(this.wanted), ...changes }, moving, edits);
  }

  // A change that completes the one before, and is undone with it.
  /** @param {Protocol.Changes} changes @param {GridEdits} edits */
  amend(changes, moving = false, edits = {}) {
    for (const [grid, edit] of Object.entries(this.gridEdits)) {
      this.gridEdits[grid] = followedBy(edit, Object.keys(changes));
    }
    for (const name in changes) {
      delete this.drafts[name];
      if (edits[name]) this.gridEdits[name] = combined(this.gridEdits[name], edits[name]);
      else delete this.gridEdits[name];
    }
    this.want(changed(this.wanted, changes), moving);
  }

  /** @param {Protocol.Query} values */
  replace(values) {
    this.history.remember();
    this.restore({ values, base: values });
  }

  // Another scene of a lecture, with a history of its own.
  /** @param {Protocol.Query} address */
  open(address) {
    this.pager.stop();
    this.leaveScene();
    this.restore({ values: address, base: null });
  }

  // The address has changed by itself, as on arrival or by Back. A host may have its `reply` already.
  /** @param {Protocol.Query} address @param {Result<"page">} [reply] */
  follow(address, reply) {
    this.pager.stop();
    if (this.page && same(address, this.wanted)) return; // to open it again would drop what is typed
    if (this.page && sceneOf(address) === sceneOf(this.page.values)) this.history.remember();
    else this.leaveScene();
    this.cause = "address";
    this.restore({ values: address, base: null });
    if (reply) this.accept(reply, this.wanted, false);
  }

  // A clicker's press has led to this step: the answer of the same scene, or another scene.
  /** @param {Step} step */
  turnTo(step) {
    if (step.base) this.history.remember();
    else this.leaveScene();
    this.restore(step);
  }

  // Returns the step that is being left, for Undo or Redo.
  leaveStep() {
    this.cause = "step";
    this.onLeave();
    return this.step;
  }

  leaveScene() {
    this.cause = "step";
    this.history.clear();
  }

  /** @param {Step} step */
  restore({ values, base, gridEdits }) {
    this.base = base;
    this.gridEdits = { ...gridEdits };
    this.drafts = {};
    this.gesture = "";
    this.sweeps.noteChange([]);
    this.want({ ...values });
  }

  /** @param {Protocol.Query} values */
  want(values, moving = false) {
    this.wanted = values;
    this.dirty = true;
    clearTimeout(this.motion);
    this.motion = moving && !this.closed ? setTimeout(() => this.rest(), REST) : undefined;
    if (!moving || (!this.frame() && !this.waiting?.moving)) this.ask();
    this.onChange();
  }

  rest() {
    if (!this.motion) return;
    clearTimeout(this.motion);
    this.motion = undefined;
    this.ask();
  }

  release() {
    this.gesture = "";
    this.rest();
  }

  // For steps that build on Python's last page, such as sharing it.
  /** @param {(page: Page) => void} step */
  whenSettled(step, isPress = false) {
    const run = () => this.page && step(this.page);
    if (this.settled) {
      run();
    } else if (!(isPress && this.lost)) {
      this.queue.push({ run, isPress });
      this.rest();
    }
  }

  // Likewise, but dropped in an outage. People press again when nothing happens, and mean it only once.
  /** @param {(page: Page) => void} step */
  whenPressed(step) {
    this.whenSettled(step, true);
  }

  lose() {
    this.queue = this.queue.filter(({ isPress }) => !isPress);
    this.pager.stop();
    super.lose();
  }

  afterTask() {
    super.afterTask();
    this.sweeps.fetchWanted();
  }

  // Give up long work, and go back to the last picture, or else to the worked example.
  stop() {
    const { page } = this;
    if (this.tasks.size) this.stopTasks();
    else if (this.pager.turning) this.pager.stop();
    else this.replace(page?.frame.panels.length && !same(page.values, this.wanted) ? page.values : {});
  }

  // Notices

  /** @param {string[]} notices @param {Protocol.Query} values */
  notify(notices, values) {
    this.notices = notices;
    this.noticed = values;
    this.noticedStep = undefined;
  }

  // Python gives a notice only once, as its cause then leaves the link. A drag that goes on must not wipe it,
  // and nor must the next change, which may be the very click that committed a typed value.
  /** @param {Page} page */
  updateNotices({ notices, values, refused }) {
    const recent = this.history.past.slice(-2).some((step) => step === this.noticedStep);
    const gridStillRefused = !this.noticedStep && Object.keys(this.gridEdits).some((name) => name in this.drafts);
    const stillApply = recent || gridStillRefused || same(values, this.noticed);
    if (!notices.length && stillApply) return;
    this.notify(notices, values);
    if (!refused.length) this.noticedStep = this.history.past.at(-1);
  }

  // Requests and replies

  /** @param {Step} step @returns {Protocol.PageRequest} */
  request(step) {
    return { ...requestFor(step), address: this.address };
  }

  // Only the latest request counts.
  async ask() {
    if (this.pager.turning || this.closed) return;
    this.stopAsking();
    const { step } = this;
    const waiting = { moving: Boolean(this.motion), stop: new AbortController() };
    this.waiting = waiting;
    const reply = await (this.neighbours.get(step) ?? this.call("page", this.request(step), waiting.stop));
    if (reply && this.waiting === waiting) this.accept(reply, step.values, waiting.moving);
  }

  stopAsking() {
    this.waiting?.stop.abort();
    this.waiting = null;
  }

  /** @param {Result<"page">} reply @param {Protocol.Query} asked @param {boolean} moving */
  accept(reply, asked, moving) {
    this.stopAsking();
    const current = asked === this.wanted;
    const page = "page" in reply ? reply.page : null;
    const refusal = page && refusalOf(page.values.guess, Boolean(page.answer_key?.probability));
    if (page && !refusal) this.acceptPage(page, current, moving);
    else if (page && refusal && current) this.dropGuess(page, refusal);
    else if ("problem" in reply && current) this.acceptProblem(reply.problem);
    this.onChange(Boolean(page) && !refusal);
    this.runQueue();
    if (page) this.fetchAhead();
  }

  // Whatever is still lacking of the slider's sweep, and of the scenes around this one.
  fetchAhead() {
    if (this.storing && this.page?.adjacent && !this.dirty) this.neighbours.fetchAround(this.page);
    this.sweeps.fetchWanted();
  }

  runQueue() {
    while (!this.dirty && !this.pager.turning && this.queue.length) {
      this.queue.shift()?.run();
      this.onChange();
    }
  }

  /**
   * @param {Page} page @param {boolean} isCurrent no change has come since it was asked for
   * @param {boolean} moving more changes were expected then
   */
  acceptPage(page, isCurrent, moving) {
    const { page: before } = this;
    this.page = page;
    if (!page.adjacent) this.ownPage = page;
    if (!before || !same(before.values, page.values)) this.problem = "";
    this.updateNotices(page);
    if (!isCurrent && !this.frame()) this.ask();
    if (!isCurrent || moving) return;
    if (this.base) for (const name of page.refused) this.drafts[name] = this.wanted[name];
    this.settleOn(page.values);
    this.onSettle(page, this.cause);
    if (this.cause === "step") this.cause = "amendment";
    if (this.storing && !page.adjacent) this.history.store(page.lesson);
  }

  /** @param {string} problem */
  acceptProblem(problem) {
    this.problem = problem;
    this.settleOn(this.page?.values ?? this.wanted);
  }

  // Python takes any text for a guess, and its page gives the answer away. So that page is never shown.
  /** @param {Page} page @param {string} refusal */
  dropGuess(page, refusal) {
    const values = changed(page.values, { guess: null });
    this.notify([...page.notices, refusal], values);
    this.restore({ values, base: values });
  }

  /** @param {Protocol.Query} values */
  settleOn(values) {
    this.wanted = values;
    this.base = values;
    this.gridEdits = Object.fromEntries(Object.entries(this.gridEdits).filter(([name]) => name in this.drafts));
    this.dirty = false;
  }

  close() {
    super.close();
    clearTimeout(this.motion);
    clearTimeout(this.sweeps.retry);
    this.queue = [];
    this.stopAsking();
    this.pager.stop();
  }
}
