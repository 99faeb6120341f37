// Gives each test a page state whose calls the test answers by hand, and a clock that the test moves.
import { afterEach, beforeEach, mock } from "node:test";
import { PageState } from "../../bayesviz/frontend/web/state/page-state.js";

export const STILL_AFTER_MS = 350;

/** @type {PageState} */
export let state;
export let calls; // These are all the calls that the page state has sent, with the latest last.

export const sent = (kind) => calls.filter((call) => call.kind === kind);
export const unanswered = (kind) => sent(kind).filter((call) => !call.answered && !call.signal.aborted);
export const requests = () => sent("page").map(({ details }) => details);
export const lastRequest = () => requests().at(-1);

// Lets the promises that are due run.
export const flush = () => new Promise(setImmediate);

// Time passes in steps, as a timer may be set by a promise that another timer has resolved.
export async function tick(ms, step = 50) {
  for (let left = ms; left > 0; left -= step) {
    await flush();
    mock.timers.tick(Math.min(step, left));
  }
  await flush();
}

function host(kind, details, signal, prefetch) {
  return new Promise((resolve, reject) => {
    calls.push({ kind, details: structuredClone(details), signal, prefetch, resolve, reject });
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}

export function pageFor(values, rest = {}) {
  const frame = { headline: JSON.stringify(values), note: "", panels: [{}] };
  const controls = ["k", "n"].map((name) => ({ name, lead: name === "k" }));
  const plain = {
    lesson: "urns",
    scope: "urns",
    notices: [],
    refused: [],
    missing: [],
    adjacent_slides: null,
    answer_key: null,
  };
  return { ...plain, values: { ...values }, frame, controls, ...rest };
}

// The sweep has frames for the stops up to 5, and the slider's default is 3.
export function sweepFor(scope = "urns") {
  const frameAt = (stop) => (Number(stop) <= 5 ? { headline: `swept ${stop}`, note: "", panels: [{}] } : null);
  return { scope, default_stop: "3", frameAt };
}

function usualResult({ kind, details }) {
  if (kind === "page") return { page: pageFor(details.values) };
  return kind === "sweep" ? sweepFor() : {};
}

export function reply(call, result = usualResult(call)) {
  call.answered = true;
  call.resolve(result);
  return flush();
}

export const answerPage = (result) => reply(sent("page").at(-1), result);

// The request that opens the address is left out of `calls`.
export async function visit(values, result) {
  state.followAddress(values);
  const call = calls.pop();
  await reply(call, result);
}

export async function changeAndAnswer(changes) {
  state.change(changes);
  await answerPage();
}

export async function fetchSweep(name, result) {
  state.sweeps.request(name);
  await reply(sent("sweep").at(-1), result);
}

export function start(hostKind = "notebook") {
  state?.close();
  calls = [];
  state = new PageState(host, "urns", hostKind);
}

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  start();
});

afterEach(async () => {
  state.close();
  state = undefined;
  await flush();
  mock.timers.reset();
});
