// Asking Python. A request says all that is wanted, so it can be sent again, and a restarted server can answer it.
import { token } from "./dom.js";

const PATIENCE = 2000; // ms before an unanswered request is sent again

class Channel {
  waiting = null; // the request under way
  earlier = [];
  errands = []; // work besides the picture. The first rides on every request until it is done.
  lost = false; // the server is out of reach
  working = ""; // how far the server is with long work
  onChange = () => {};

  // What every request carries.
  state() {
    return {};
  }

  ask(patience = PATIENCE) {
    const [errand] = this.errands;
    this.waiting = { id: token(), ...this.state() };
    this.earlier = [...this.earlier.slice(-20), this.waiting];
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.ask(Math.min(1.5 * patience, 4 * PATIENCE)), patience);
    const details = { ...errand?.details, ...errand?.cargo };
    this.send({ ...this.waiting, errand: errand ? { id: errand.id, kind: errand.kind, details } : null });
    if (errand) errand.cargo = null;
  }

  // Resolves to the result of an errand of ui/errands.py. `cargo` is too bulky to repeat, and goes with one request.
  run(kind, details, cargo) {
    return new Promise((resolve) => {
      this.errands.push({ id: token(), kind, details, cargo, resolve });
      if (this.errands.length === 1) this.ask();
      this.onChange();
    });
  }

  // The server abandons an errand that requests have stopped carrying.
  stopErrands() {
    for (const { resolve } of this.errands.splice(0)) resolve({ problem: "Stopped.", stopped: true });
    this.ask();
  }

  // Asking goes on until the server is back.
  lose() {
    this.lost = true;
    this.ask();
    this.onChange();
  }

  receive(reply) {
    const request = this.earlier.find(({ id }) => id === reply.answers);
    const latest = Boolean(request) && request === this.waiting;
    [this.lost, this.working] = [false, reply.working ?? reply.done?.working ?? ""];
    if (latest) {
      clearTimeout(this.retry);
      this.waiting = null;
    }
    if (reply.done?.id && reply.done.id === this.errands[0]?.id) this.errands.shift().resolve(reply.done);
    const displaced = !request && this.waiting; // a run that nobody asked for may have cut ours short
    this.accept(reply, request, latest);
    if (this.waiting ? this.waiting === displaced : this.errands.length) this.ask();
  }

  accept() {
    this.onChange();
  }

  close() {
    clearTimeout(this.retry);
    this.ask = () => {};
  }
}

export { Channel };
