// The link as the hand wants it, kept in step with Python, and the way back through its changes.
import { Channel } from "./channel.js";
import { myLecture, mySteps } from "./storage.js";
import { unpack } from "./unpack.js";

const REST = 350; // ms without input, after which the hand counts as resting
const SWEEPS_KEPT = 8;
const STEPS_KEPT = 200;
const STEPS_STORED = 30; // of those, beyond a reload or a visit to another lesson

const spelled = (values, except) =>
  JSON.stringify(
    Object.entries(values)
      .filter(([name]) => name !== except)
      .sort(),
  );

class Link extends Channel {
  view = null; // Python's latest answer
  wanted = {};
  base = {}; // what `wanted` was before the hand's latest changes; null while Python opens an address
  drafts = {}; // text that Python refused, kept so that it can be mended
  sweeps = [];
  dirty = false; // the address bar does not hold `wanted` yet
  queue = [];
  past = [];
  future = [];
  gesture = null; // names the controls being moved, whose changes are undone as one

  state() {
    const { wanted: values, base } = this;
    const scenes = values.lecture === "own" ? myLecture.read().scenes : [];
    const scene = scenes[values.slide - 1];
    return {
      values,
      base,
      moving: Boolean(this.resting),
      sweep: this.errands.length ? null : this.lacking(),
      scene: scene ? { ...scene, last: scenes.length } : null,
    };
  }

  // The frame for exactly what is wanted, if it is here.
  frame() {
    for (const sweep of this.sweeps) {
      const frame = this.fits(sweep) && sweep.at(this.wanted[sweep.name] ?? sweep.unset);
      if (frame) return frame;
    }
    return spelled(this.wanted) === spelled(this.view.values) ? this.view.frame : null;
  }

  fits({ scope, name, others }) {
    return scope === this.view.scope && spelled(others, name) === spelled(this.wanted, name);
  }

  get settled() {
    return !this.dirty && !this.queue.length;
  }

  // A change of null takes a value out of the link. While `moving`, more changes are expected.
  change(changes, moving = false) {
    if (!this.base) return; // the controls on screen belong to the scene that is being left
    const gesture = moving ? String(Object.keys(changes)) : null;
    if (!gesture || gesture !== this.gesture) this.remember();
    this.gesture = gesture;
    this.amend(changes, moving);
  }

  // A change that completes the one before, and is undone with it.
  amend(changes, moving = false) {
    for (const name in changes) delete this.drafts[name];
    const entries = Object.entries({ ...this.wanted, ...changes }).filter(([, text]) => text !== null);
    this.want(Object.fromEntries(entries), moving);
  }

  want(values, moving = false) {
    [this.wanted, this.dirty] = [values, true];
    clearTimeout(this.resting);
    this.resting = moving ? setTimeout(() => this.rest(), REST) : null;
    if (!moving || (!this.frame() && !this.waiting?.moving)) this.ask();
    this.onChange();
  }

  replace(values) {
    this.remember();
    this.restore({ values, base: values });
  }

  // Another scene of a lecture, with a history of its own.
  open(address) {
    [this.past, this.future] = [[], []];
    this.restore({ values: address, base: null });
  }

  restore({ values, base }) {
    [this.base, this.drafts, this.gesture] = [base, {}, null];
    this.want({ ...values });
  }

  remember() {
    this.past = [...this.past.slice(1 - STEPS_KEPT), { values: this.wanted, base: this.base }];
    this.future = [];
  }

  // Steps that changed nothing are passed over, unless there is refused text to take back.
  retrace(from, to) {
    const now = { values: this.wanted, base: this.base };
    const idle = (step) => step && spelled(step.values) === spelled(now.values) && !Object.keys(this.drafts).length;
    while (idle(from.at(-1))) from.pop();
    if (!from.length) return this.onChange();
    to.push(now);
    this.restore(from.pop());
  }

  undo() {
    this.retrace(this.past, this.future);
  }

  redo() {
    this.retrace(this.future, this.past);
  }

  rest() {
    if (!this.resting) return;
    clearTimeout(this.resting);
    this.resting = null;
    this.ask();
  }

  release() {
    this.gesture = null;
    this.rest();
  }

  // For steps that build on Python's last answer, such as one more draw.
  whenSettled(step) {
    if (this.settled) return step();
    this.queue.push(step);
    this.rest();
  }

  // Fetch a slider's sweep. A busy server may pass over one that no hand has reached for.
  reach(name, unasked = false) {
    this.reached = { name, unasked };
    if (this.lacking() && !this.dirty && !this.waiting) this.ask();
  }

  lacking() {
    const { name } = this.reached ?? {};
    return name && !this.sweeps.some((sweep) => sweep.name === name && this.fits(sweep)) ? this.reached : null;
  }

  accept(view, request, latest) {
    if (!view.frame) return this.hold(view, request, latest);
    const { view: before } = this;
    this.view = view;
    if (latest && !request.moving && request.values === this.wanted) {
      for (const name of view.refused) this.drafts[name] = this.wanted[name];
      [this.wanted, this.base, this.dirty] = [view.values, view.values, false];
    } else if (!request && !this.dirty) {
      // The address changed by itself: a first visit, or the Back button.
      if (view.values.slide !== before?.values.slide) [this.past, this.future] = [[], []];
      else if (before && spelled(view.values) !== spelled(this.wanted)) this.remember();
      [this.wanted, this.base, this.drafts] = [view.values, view.values, {}];
    } else if (latest && !this.frame()) this.ask();
    if (!this.dirty && !view.turns && !view.offline) this.storeSteps();
    this.onChange(true);
    while (!this.dirty && this.queue.length) {
      this.queue.shift()();
      this.onChange();
    }
    if (latest && !request.sweep && !this.dirty && !this.waiting && this.lacking()) this.ask();
  }

  storeSteps() {
    const arriving = !this.arrived;
    this.arrived = true;
    const [stored, now] = [mySteps(this.view.lesson), { values: this.wanted, base: this.base }];
    if (arriving) this.past = [...stored.read(), ...this.past];
    if (arriving && this.past.length && spelled(this.past.at(-1).values) === spelled(now.values)) this.past.pop();
    stored.write([...this.past.slice(-STEPS_STORED), now]);
  }

  // Python has no picture yet: it is at work, or needs the scene of one's own lecture, which only a request can bring.
  hold({ address, working }, request, latest) {
    if (!request && !this.dirty) this.open(address);
    else if (latest && working) this.ask();
    else if (latest && this.view) [this.wanted, this.base, this.dirty] = [this.view.values, this.view.values, false];
    this.onChange();
  }

  // Give up long work, and go back to the last picture, or else to the worked example.
  stop() {
    if (this.errands.length) return this.stopErrands();
    const pictured = this.view?.frame.panels.length && spelled(this.view.values) !== spelled(this.wanted);
    this.replace(pictured ? this.view.values : {});
  }

  async addSweep(about, bytes) {
    this.sweeps = [{ ...about, at: await unpack(bytes) }, ...this.sweeps].slice(0, SWEEPS_KEPT);
    this.onChange();
  }

  close() {
    super.close();
    clearTimeout(this.resting);
  }
}

export { Link, spelled };
