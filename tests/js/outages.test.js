// Tests that the page state reports an outage of the server or the network, and recovers from it.
import assert from "node:assert/strict";
import { describe, mock, test } from "node:test";
import {
  answerPage,
  calls,
  fetchSweep,
  flush,
  reply,
  requests,
  sent,
  start,
  state,
  tick,
  unanswered,
  visit,
} from "./fake-server.js";

const OUTAGE_NOTICE_MS = 3000; // The visitor must be told of an outage within this time.
const reconnect = () => reply(unanswered("ping")[0]);
const drawBlack = () =>
  state.whenUpToDate(({ values }) => state.change({ draws: `${values.draws}b` }), { dropIfServerDown: true });

describe("noticing", () => {
  test("the visitor is told within three seconds, however often they try again", async () => {
    await visit({});
    const offlineStates = [];
    state.onChange = () => offlineStates.push(state.channel.isServerDown);
    for (let k = 0; k < 6; k++) {
      state.change({ k: String(k) });
      await tick(OUTAGE_NOTICE_MS / 6);
    }
    assert.equal(offlineStates.at(-1), true);
    await reconnect();
    assert.equal(offlineStates.at(-1), false);
  });

  test("a slow server that answers pings is not an outage, and is not asked twice", async () => {
    await visit({ draws: "r" });
    state.onChange = () => assert.equal(state.channel.isServerDown, false);
    drawBlack();
    drawBlack();
    for (let second = 0; second < 30; second++) {
      await tick(1000);
      for (const ping of unanswered("ping")) await reply(ping);
    }
    assert.equal(requests().length, 1);
    await answerPage();
    assert.deepEqual(state.values, { draws: "rbb" });
  });

  test("a chunk of a file may keep the connection busy for longer, also after another call's answer", async () => {
    await visit({});
    state.channel.runTask("chunk", {});
    await flush();
    state.change({ k: "1" });
    await answerPage();
    await tick(10_000);
    assert.equal(state.channel.isServerDown, false);
    await tick(10_000);
    assert.equal(state.channel.isServerDown, true);
  });

  test("an idle page state sends no ping", async () => {
    await visit({});
    await tick(60_000);
    assert.deepEqual(calls, []);
  });

  test("a ping that is lost or fails is sent anew every four seconds", async () => {
    await visit({});
    state.channel.checkConnection();
    calls[0].reject(new SyntaxError("The answer was cut short."));
    await tick(3950);
    assert.equal(calls.length, 1);
    await tick(8050);
    assert.deepEqual([calls.length, unanswered("ping").length], [4, 1]);
  });
});

describe("during an outage and after it", () => {
  test("presses are never replayed, whether they came before the notice or after it", async () => {
    await visit({ draws: "r" });
    for (let i = 0; i < 3; i++) drawBlack();
    await tick(OUTAGE_NOTICE_MS);
    drawBlack();
    await reconnect();
    await answerPage();
    assert.deepEqual([state.values, state.isUpToDate], [{ draws: "rb" }, true]);
  });

  test("a callback that is not a button's press waits for the server", async () => {
    await visit({});
    const share = mock.fn();
    state.change({ k: "1" });
    state.whenUpToDate(share);
    await tick(OUTAGE_NOTICE_MS);
    await reconnect();
    await answerPage();
    assert.equal(share.mock.callCount(), 1);
  });

  test("the slider's sweep stays alive, and only the latest request is sent again", async () => {
    await visit({});
    await fetchSweep("k");
    for (const k of "1245") {
      state.change({ k }, { moreToCome: true });
      assert.equal(state.frame().headline, `swept ${k}`);
      await tick(OUTAGE_NOTICE_MS);
      assert.equal(state.channel.isServerDown, true);
    }
    const before = requests().length;
    await reconnect();
    assert.deepEqual(requests().slice(before), [{ slug: "urns", values: { k: "5" }, base: {} }]);
    await answerPage();
    assert.deepEqual([state.page.values, state.isUpToDate, unanswered("page")], [{ k: "5" }, true, []]);
  });

  test("long work that was sent twice is polled only once", async () => {
    await visit({});
    state.change({ k: "1" });
    await tick(OUTAGE_NOTICE_MS);
    await reconnect();
    assert.equal(unanswered("page").length, 2);
    for (const call of unanswered("page")) await reply(call, { working: "Counting" });
    await tick(500);
    assert.equal(unanswered("page").length, 1);
  });
});

for (const [moment, wait] of Object.entries({
  "before the ping": 0,
  "during the ping": 1000,
  "in an outage": OUTAGE_NOTICE_MS,
})) {
  test(`a page state that is closed ${moment} leaves no call and no timer`, async () => {
    await visit({});
    state.channel.runTask("export", {});
    state.change({ k: "1" });
    const step = mock.fn();
    state.whenUpToDate(step);
    await tick(wait);
    if (!wait) await reply(sent("export")[0], { working: "Counting" });
    state.change({ k: "2" }, { moreToCome: true });
    state.close();
    state.change({ k: "3" }, { moreToCome: true });
    await flush();
    const [count, now] = [calls.length, Date.now()];
    mock.timers.runAll(); // This moves the clock to the last timer.
    await flush();
    assert.deepEqual([Date.now(), calls.length, step.mock.callCount()], [now, count, 0]);
    assert.ok(calls.every(({ signal }) => signal.aborted));
  });
}

test("whatever is delayed or lost in outages, the page state ends on the values that were last wanted", async () => {
  for (let seed = 1; seed <= 200; seed++) {
    start();
    let randomState = seed * 7919;
    const randomBelow = (count) => {
      randomState = (randomState * 48271) % 2147483647;
      return randomState % count;
    };
    let address;
    let wanted = {};
    state.onConfirmed = ({ values }) => {
      address = values;
    };
    const pendingCalls = () => ["page", "sweep", "share", "ping"].flatMap(unanswered);
    const serve = (result) => {
      const call = pendingCalls()[randomBelow(pendingCalls().length || 1)];
      return call && reply(call, call.kind === "ping" ? {} : result);
    };
    const outage = async () => {
      await tick(3000, 200);
      for (const call of pendingCalls()) call.answered = true;
    };
    const actions = [
      () => state.change({ k: String(randomBelow(8)) }, { moreToCome: true }),
      () => state.change({ n: randomBelow(3) ? String(randomBelow(8)) : null }),
      () => state.endGesture(),
      () => state.history.undo(),
      () => state.history.redo(),
      () => state.sweeps.request("k"),
      () => void state.channel.runTask("share", {}),
    ];
    const events = [
      serve,
      serve,
      serve,
      () => serve({ working: "Counting" }),
      () => tick(randomBelow(1000), 200),
      outage,
    ];

    await visit({});
    for (let i = 0; i < 80; i++) {
      if (randomBelow(3)) {
        await events[randomBelow(events.length)]();
      } else {
        actions[randomBelow(actions.length)]();
        wanted = { ...state.values };
      }
    }
    for (let i = 0; i < 20; i++) {
      await tick(500, 500);
      while (pendingCalls().length) await serve();
    }
    const ended = [
      state.values,
      state.page.values,
      address,
      state.isUpToDate,
      state.channel.isServerDown,
      state.channel.pendingCalls.size,
      state.channel.tasks.size,
    ];
    assert.deepEqual(ended, [wanted, wanted, wanted, true, false, 0, 0], `seed ${seed}`);
  }
});
