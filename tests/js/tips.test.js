import { newPage } from "./support/page.js";

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { finishLesson, tipFor } from "../../static/js/table/felt/tips.js";
import { asSeat, finished, playing, WATCHER } from "./support/server.js";

beforeEach(newPage);

const paused = { until: 1, left: 1 };

for (const [changes, tip] of [
  [{}, /make a pair/],
  [asSeat(2), /^Pair off all your cards/],
  [{ ...asSeat(2), move: 2, maids: ["QS"] }, /^Shh! You hold/],
  [{ ...asSeat(2), move: 7, maids: [] }, /^$/],
  [{ bluff: true }, /^They can see your finger/],
  [{ bluff: true, raised: 0 }, /^One card is raised/],
  [{ bluff: true, step: "offer", ...asSeat(1) }, /^Tap a card to raise it/],
  [{ bluff: true, ...asSeat(1) }, /^They see only the backs/],
  [{ seat: { 0: { cards: 0 } } }, /^You are safe/],
  [{ seat: { 0: { away: true } } }, /^You are marked as away/],
  [{ seat: { 0: { picture_help: true } } }, /^$/],
  [WATCHER, /^$/],
  [{ paused }, /^Paused/],
  [{ paused, hold: "paused" }, /^The organiser has paused/],
  [{ paused, hold: "waiting" }, /^Waiting for everyone/],
]) {
  test(`${JSON.stringify(changes)} gives ${tip}`, () => assert.match(tipFor(playing(changes)), tip));
}

test("each rule set, and bluff play, is explained until one match of it has been finished", () => {
  finishLesson(finished());
  const explained = [{}, { bluff: true }, { rules: "classic" }].map((it) => !!tipFor(playing(it)));
  assert.deepEqual(explained, [false, true, true]);
});
