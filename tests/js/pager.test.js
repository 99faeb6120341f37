// Tests Next and Previous in a lecture, also with a slow or absent server.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { calls, flush, link, pageFor, reply, sent, start, sweepFor, tick, unanswered } from "./fake-server.js";

const OUTAGE_NOTICE_MS = 3000;
const QUIZ_SLIDE = "12"; // This slide opens with its answer hidden.

// Answers a request in a lecture of 20 slides. Each slide opens with the setting n equal to its number.
function slideReply({ values, base }) {
  const { slide } = values;
  const turn = (number) => (number >= 1 && number <= 20 ? { slide: String(number) } : null);
  const opened = base ? values : { slide, n: slide, ...(slide === QUIZ_SLIDE && { predict: "1" }) };
  const adjacent = { previous: turn(Number(slide) - 1), next: turn(Number(slide) + 1) };
  return { page: pageFor(opened, { adjacent, quiz: opened.predict ? {} : null }) };
}

async function serveAll(sweep = sweepFor()) {
  const due = () => ["ping", "page", "sweep"].flatMap(unanswered)[0];
  for (let call = due(); call; call = due()) {
    const results = { ping: () => ({}), page: slideReply, sweep: () => sweep };
    await reply(call, results[call.kind](call.details));
  }
}

async function openAt(slide) {
  link.followAddress({ slide });
  await serveAll();
}

async function press(direction, times = 1) {
  for (let i = 0; i < times; i++) link.pager.turn(direction);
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
  link.followAddress({ slide: "6" });
  await serveAll({});
  await tick(10_000);
  await serveAll();
  await press("next");
  link.change({ k: "4" }, true);
  assert.deepEqual([link.page.values.slide, link.frame().headline], ["7", "swept 4"]);
});

test("on a slow server every press counts, and the slide stays alive meanwhile", async () => {
  await openAt("6");
  await press("next", 4);
  assert.deepEqual([link.page.values.slide, link.settled], ["8", false]);
  link.change({ k: "4" }, true);
  assert.equal(link.frame().headline, "swept 4");
  await serveAll();
  assert.deepEqual([link.wanted, link.settled, link.history.past], [{ slide: "10", n: "10" }, true, []]);
});

test("four presses in an outage turn the two pages that are here, and the others are never replayed", async () => {
  await openAt("6");
  await press("next", 4);
  await tick(OUTAGE_NOTICE_MS);
  assert.deepEqual([link.isOffline, link.page.values.slide], [true, "8"]);
  await press("next", 2);
  link.change({ k: "4" }, true);
  assert.equal(link.frame().headline, "swept 4");
  await tick(1000);
  await serveAll();
  assert.deepEqual([link.isOffline, link.settled, link.page.values], [false, true, { slide: "8", n: "8", k: "4" }]);
});

test("in an outage, the way back leads through the slide at which it began, also after a slider has moved", async () => {
  await openAt("6");
  await press("next", 2);
  await tick(OUTAGE_NOTICE_MS);
  link.change({ k: "4" });
  for (const slide of "765") {
    await press("previous");
    assert.deepEqual(link.wanted, { slide, n: slide });
  }
});

test("Next reveals a hidden answer before it turns the page, without a server too", async () => {
  await openAt(QUIZ_SLIDE);
  link.checkConnection();
  await tick(OUTAGE_NOTICE_MS);
  await press("next");
  assert.deepEqual([link.wanted, link.history.past.length], [{ slide: "12", n: "12" }, 1]);
  await press("next");
  assert.deepEqual([link.wanted, link.history.past.length], [{ slide: "13", n: "13" }, 0]);
});

test("the frontend builds the slide that is turned to as a settled one", async () => {
  await openAt("6");
  const builds = [];
  link.onChange = (rebuild) => rebuild && builds.push(link.settled);
  await press("next");
  assert.deepEqual(builds, [true]);
});

test("a press at the last slide changes nothing", async () => {
  await openAt("20");
  const count = calls.length;
  await press("next");
  assert.deepEqual([link.wanted.slide, link.settled, calls.length], ["20", true, count]);
});

test("Back ends a turn that is under way", async () => {
  await openAt("6");
  await press("next", 4);
  await openAt("2");
  assert.deepEqual([link.wanted.slide, link.settled], ["2", true]);
});

test("a closed link fetches no more neighbours", async () => {
  link.followAddress({ slide: "6" });
  await reply(calls[0], slideReply(calls[0].details));
  link.close();
  await tick(60_000, 1000);
  assert.deepEqual([calls.length, unanswered("page")], [2, []]);
});
