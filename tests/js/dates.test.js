// Tests how dates are written on axes and chosen with handles.
import assert from "node:assert/strict";
import { test } from "node:test";
import { formatTrackValue, snapToTrack, valueAfterSteps } from "../../bayesviz/frontend/web/controls/tracks.js";
import { formatDate } from "../../bayesviz/frontend/web/figure/dates.js";

const DAY = 86_400e6;

test("a point tells its exact date, and a curve the nearest day, hour or minute", () => {
  const axis = { low: 0, high: 100_000, dates: [1000 * Date.UTC(1600, 0, 31), DAY] };
  assert.equal(formatDate(axis, 29 / 100_000, true), "1600-02-29");
  assert.equal(formatDate(axis, 29.75 / 100_000, true), "1600-02-29 18:00");
  assert.equal(formatDate(axis, 29.75 / 100_000, false), "1600-03-01");
  assert.equal(formatDate({ ...axis, high: 1 }, 0.5001, false), "1600-01-31 12:00");
  assert.equal(formatDate({ ...axis, high: 1 }, 10.25 / 86_400, true), "1600-01-31 00:00:10.25");
  assert.equal(formatDate({ ...axis, high: 1 }, 10 / 86_400, true), "1600-01-31 00:00:10");
});

test("a handle rests on uneven stops, and writes their text", () => {
  const stops = [0, 31, 59, 90].map((day, month) => [day, `2021-0${month + 1}-01`]);
  const track = { value: 31, low: -10, high: 100, step: 27.5, scale: 1, stops };
  assert.deepEqual([snapToTrack(track, 46), snapToTrack(track, -99), valueAfterSteps(track, 59, 1)], [59, 0, 90]);
  assert.deepEqual([formatTrackValue(track, 59), formatTrackValue({ ...track, stops: [] }, 59)], ["2021-03-01", 59]);
});
