import assert from "node:assert/strict";
import { test } from "node:test";
import { link, reply, start, tick, unanswered, visit } from "./fake-server.js";

test("whatever is delayed or lost in outages, the link ends on the values that were last wanted", async () => {
  for (let seed = 1; seed <= 200; seed++) {
    start();
    let state = seed * 7919;
    const below = (count) => {
      state = (state * 48271) % 2147483647;
      return state % count;
    };
    let address;
    let wanted = {};
    link.onSettle = ({ values }) => {
      address = values;
    };
    const due = () => ["page", "sweep", "share", "ping"].flatMap(unanswered);
    const serve = (result) => {
      const call = due()[below(due().length || 1)];
      return call && reply(call, call.kind === "ping" ? {} : result);
    };
    const outage = async () => {
      await tick(3000, 200);
      for (const call of due()) call.answered = true;
    };
    const acts = [
      () => link.change({ k: String(below(8)) }, true),
      () => link.change({ n: below(3) ? String(below(8)) : null }),
      () => link.release(),
      () => link.undo(),
      () => link.redo(),
      () => link.reach("k"),
      () => void link.run("share", {}),
    ];
    const events = [serve, serve, serve, () => serve({ working: "Counting" }), () => tick(below(1000), 200), outage];

    await visit({});
    for (let i = 0; i < 80; i++) {
      if (below(3)) {
        await events[below(events.length)]();
      } else {
        acts[below(acts.length)]();
        wanted = { ...link.wanted };
      }
    }
    for (let i = 0; i < 20; i++) {
      await tick(500, 500);
      while (due().length) await serve();
    }
    const ended = [link.wanted, link.page.values, address, link.settled, link.lost, link.calls.size, link.tasks.size];
    assert.deepEqual(ended, [wanted, wanted, wanted, true, false, 0, 0], `seed ${seed}`);
  }
});
