// Tests Next and Previous in a lecture, also with a slow or absent server.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { calls, flush, pageFor, reply, sent, start, state, sweepFor, tick, unanswered } from "./fake-server.js";

const OUTAGE_NOTICE_MS = 3000;
const QUIZ_SLIDE = "12"; // This slide opens with its answer hidden.

// Answers a request in a lecture of 20 slides. Each slide opens with the setting n equal to its number.
function slideReply({ values, base }) {
  const { slide } = values;
  const turn = (number) => (number >= 1 && number <= 20 ? { slide: String(number) } : null);
  const opened = base ? values : { slide, n: slide, ...(slide === QUIZ_SLIDE && { predict: "1" }) };
  const adjacent_slides = { previous: turn(Number(slide) - 1), next: turn(Number(slide) + 1) };
  return { page: pageFor(opened, { adjacent_slides, quiz: opened.predict ? {} : null }) };
}

async function serveAll(sweep = sweepFor()) {
  const pendingCalls = () => ["ping", "page", "sweep"].flatMap(unanswered)[0];
  for (let call = pendingCalls(); call; call = pendingCalls()) {
    const results = { ping: () => ({}), page: slideReply, sweep: () => sweep };
    await reply(call, results[call.kind](call.details));
  }
}

async function openAt(slide) {
  state.followAddress({ slide });
  await serveAll();
}

async function press(direction, times = 1) {
  for (let i = 0; i < times; i++) state.slides.go(direction);
  await flush();
}

beforeEach(() => start("app"));

test("two slides ahead and one behind are fetched, with their lead sliders' sweeps", async () => {
  await openAt("6");
  const slides = (kind, field) =>
    new Set(
      sent(kind)
        .filter(({ prefetch }) => prefetch)
        .map(({ details }) => details[field].slide),
    );
  assert.deepEqual(slides("page", "values"), new Set("5678"));
  assert.deepEqual(slides("sweep", "other_values"), new Set("578"));
});

test("the sweeps that a busy server skipped are fetched later, in time for an outage", async () => {
  state.followAddress({ slide: "6" });
  await serveAll({});
  await tick(10_000);
  await serveAll();
  await press("next");
  state.change({ k: "4" }, { moreToCome: true });
  assert.deepEqual([state.page.values.slide, state.frame().headline], ["7", "swept 4"]);
});

test("on a slow server every press counts, and the slide stays alive meanwhile", async () => {
  await openAt("6");
  await press("next", 4);
  assert.deepEqual([state.page.values.slide, state.isUpToDate], ["8", false]);
  state.change({ k: "4" }, { moreToCome: true });
  assert.equal(state.frame().headline, "swept 4");
  await serveAll();
  assert.deepEqual([state.values, state.isUpToDate, state.history.past], [{ slide: "10", n: "10" }, true, []]);
});

test("four presses in an outage turn the two pages that are here, and the others are never replayed", async () => {
  await openAt("6");
  await press("next", 4);
  await tick(OUTAGE_NOTICE_MS);
  assert.deepEqual([state.channel.isServerDown, state.page.values.slide], [true, "8"]);
  await press("next", 2);
  state.change({ k: "4" }, { moreToCome: true });
  assert.equal(state.frame().headline, "swept 4");
  await tick(1000);
  await serveAll();
  assert.deepEqual(
    [state.channel.isServerDown, state.isUpToDate, state.page.values],
    [false, true, { slide: "8", n: "8", k: "4" }],
  );
});

test("in an outage, the way back leads through the slide at which it began, also after a slider has moved", async () => {
  await openAt("6");
  await press("next", 2);
  await tick(OUTAGE_NOTICE_MS);
  state.change({ k: "4" });
  for (const slide of "765") {
    await press("previous");
    assert.deepEqual(state.values, { slide, n: slide });
  }
});

test("Next reveals a hidden answer before it turns the page, without a server too", async () => {
  await openAt(QUIZ_SLIDE);
  state.channel.checkConnection();
  await tick(OUTAGE_NOTICE_MS);
  await press("next");
  assert.deepEqual([state.values, state.history.past.length], [{ slide: "12", n: "12" }, 1]);
  await press("next");
  assert.deepEqual([state.values, state.history.past.length], [{ slide: "13", n: "13" }, 0]);
});

test("the frontend builds the slide that is turned to as one that is up to date", async () => {
  await openAt("6");
  const builds = [];
  state.onChange = (options) => options?.rebuild && builds.push(state.isUpToDate);
  await press("next");
  assert.deepEqual(builds, [true]);
});

test("a press at the last slide changes nothing", async () => {
  await openAt("20");
  const count = calls.length;
  await press("next");
  assert.deepEqual([state.values.slide, state.isUpToDate, calls.length], ["20", true, count]);
});

test("Back ends a turn that is under way", async () => {
  await openAt("6");
  await press("next", 4);
  await openAt("2");
  assert.deepEqual([state.values.slide, state.isUpToDate], ["2", true]);
});

test("a closed page state fetches no more neighbours", async () => {
  state.followAddress({ slide: "6" });
  await reply(calls[0], slideReply(calls[0].details));
  state.close();
  await tick(60_000, 1000);
  assert.deepEqual([calls.length, unanswered("page")], [2, []]);
});
