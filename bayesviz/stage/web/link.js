// The link as the hand wants it, kept in step with Python. Every request carries the whole link,
// so none depends on an earlier one, and a restarted server can answer any of them.
import { fromBase64, unpack } from "./unpack.js";

const REST = 350; // ms without input, after which the hand counts as resting
const PATIENCE = 2000; // ms before an unanswered request is sent again
const SWEEPS_KEPT = 8;

const spelled = (values, except) =>
  JSON.stringify(
    Object.entries(values)
      .filter(([name]) => name !== except)
      .sort(),
  );

class Link {
  view = null; // Python's latest answer
  wanted = {};
  base = {}; // what `wanted` was before the hand's latest changes
  drafts = {}; // text that Python refused, kept so that it can be mended
  sweeps = [];
  waiting = null; // the request under way
  dirty = false; // the address bar does not hold `wanted` yet
  lost = false; // the server is out of reach
  queue = [];

  constructor(onChange) {
    this.onChange = onChange;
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
    for (const name in changes) delete this.drafts[name];
    this.wanted = Object.fromEntries(
      Object.entries({ ...this.wanted, ...changes }).filter(([, text]) => text !== null),
    );
    this.dirty = true;
    clearTimeout(this.resting);
    this.resting = moving ? setTimeout(() => this.rest(), REST) : null;
    if (!moving || (!this.frame() && !this.waiting?.moving)) this.ask();
    this.onChange();
  }

  replace(values) {
    [this.wanted, this.base, this.drafts] = [{}, values, {}];
    this.change(values);
  }

  rest() {
    if (!this.resting) return;
    clearTimeout(this.resting);
    this.resting = null;
    this.ask();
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

  ask(extra = {}, patience = PATIENCE) {
    const id = Math.random().toString(36).slice(2);
    this.waiting = {
      id,
      values: this.wanted,
      base: this.base,
      moving: Boolean(this.resting),
      sweep: this.lacking(),
      ...extra,
    };
    this.earlier = [...(this.earlier ?? []).slice(-20), this.waiting];
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.ask(extra, Math.min(1.5 * patience, 4 * PATIENCE)), patience);
    this.send(this.waiting);
  }

  // Asking goes on until the server is back.
  lose() {
    this.lost = true;
    this.ask();
    if (this.view) this.onChange();
  }

  // Unpacking takes turns, so that a slow answer never overtakes a later one.
  receive(view) {
    return (this.turn = Promise.allSettled([this.turn]).then(async () => {
      const opened = async (text) => text && (await unpack(fromBase64(text)))("");
      this.accept({ ...view, frame: await opened(view.frame), ghost: await opened(view.ghost) });
    }));
  }

  accept(view) {
    const request = this.earlier?.find(({ id }) => id === view.answers);
    const latest = request && request === this.waiting;
    [this.view, this.lost] = [view, false];
    if (latest) {
      clearTimeout(this.retry);
      this.waiting = null;
    }
    if (latest && !request.moving && request.values === this.wanted) {
      for (const name of view.refused) this.drafts[name] = this.wanted[name];
      [this.wanted, this.base, this.dirty] = [view.values, view.values, false];
    } else if (!request && !this.dirty) {
      // The address changed by itself: a first visit, the Back button or an upload.
      [this.wanted, this.base, this.drafts] = [view.values, view.values, {}];
      if (this.waiting) this.ask();
    } else if (latest && !this.frame()) this.ask();
    this.onChange(true);
    while (!this.dirty && this.queue.length) this.queue.shift()();
    if (latest && !request.sweep && !this.dirty && !this.waiting && this.lacking()) this.ask();
  }

  async addSweep(about, bytes) {
    this.sweeps = [{ ...about, at: await unpack(bytes) }, ...this.sweeps].slice(0, SWEEPS_KEPT);
    if (this.view) this.onChange();
  }

  close() {
    clearTimeout(this.retry);
    clearTimeout(this.resting);
    this.send = () => {};
  }
}

export { Link, spelled };
