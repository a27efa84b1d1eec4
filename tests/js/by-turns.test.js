import "./support/page.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { awaitsAbsentee, noteSigns } from "../../static/js/table/attention.js";
import * as door from "../../static/js/table/lobby/door.js";
import { describeResult } from "../../static/js/table/sentences.js";
import { viewOf } from "../../static/js/table/state.js";
import { remarkOn } from "../../static/js/table/turns/recap-words.js";
import { noteSeen, seenAt } from "../../static/js/table/turns/seen.js";
import {
  describeOwnTurn,
  describeTime,
  mayHurry,
  waitAt,
} from "../../static/js/table/turns/waiting.js";
import { asSeat, finished, lobby, playing, read, WATCHER } from "./support/server.js";

const SLOW = { slow: true, by_turns: true };
const UNTIMED = { slow: false, by_turns: true, deadline: null };

let tables = 0;

/** Ana is to draw, and has these fields. Each table has new seats, since signs of life are kept. */
function table(changes, ana = {}) {
  const state = playing({ step: "draw", ...changes });
  const seats = state.seats.map((seat, number) => ({
    ...seat,
    ...(number ? {} : ana),
    id: `${tables++}`,
  }));
  return { ...state, seats };
}

test("a deadline is today, tomorrow or a date, by the reader's own midnight", () => {
  const at = (day, hour) => new Date(2027, 0, day, hour, 30).getTime();
  assert.match(describeTime(at(1, 23), at(1, 1)), /^today at/);
  assert.match(describeTime(at(2, 1), at(1, 23)), /^tomorrow at/);
  assert.match(describeTime(at(4, 9), at(1, 23)), /^Monday,? 4 January/);
});

test("an open tab is not taken for a person until it shows a sign of life", () => {
  const state = table({ ...SLOW, ...asSeat(1) });
  assert.equal(waitAt(state, 0), "match");
  noteSigns({ type: "point", seat: 0 }, state);
  assert.equal(waitAt(state, 0), null);
});

test("a move made by the clock is no sign of life", () => {
  const before = table({ ...SLOW, ...asSeat(1) });
  const after = { ...before, step: "offer", turn: 1, source: 0, move: before.move + 1 };
  noteSigns({ ...after, seats: after.seats.map((seat) => ({ ...seat, misses: 1 })) }, before);
  assert.equal(awaitsAbsentee(after), true);
  noteSigns(after, before);
  assert.equal(awaitsAbsentee(after), false);
});

test("with no clock, someone who is online is waited for a minute", () => {
  const state = table({ ...UNTIMED, ...asSeat(1) });
  assert.deepEqual([waitAt(state, 0), waitAt(state, 60_000)], [null, "match"]);
  assert.equal(waitAt(table({ ...UNTIMED, ...asSeat(1) }, { connected: false }), 0), "match");
  assert.equal(describeOwnTurn(table({ ...UNTIMED, ...asSeat(0) }), 0), "");
});

test("a slow turn may be made for someone only after their second miss", () => {
  const may = (misses) => mayHurry(table({ ...SLOW, ...asSeat(1) }, { misses, connected: false }));
  assert.deepEqual([1, 2].map(may), [false, true]);
});

test("the warning after a miss says what the next one costs", () => {
  const warning = (listed) =>
    read(describeOwnTurn(table({ ...SLOW, ...asSeat(0), public: listed }, { misses: 1 }), 0));
  assert.match(warning(true), /you lose the match/);
  assert.match(warning(false), /the others may move for you/);
});

test("the recap remarks only on the viewer's own fan", () => {
  const fan = ["2C", "QS", "9D"];
  const remark = (index, changes, viewer = 1) => {
    const draw = { by: 0, from: 1, index, card: fan[index], fan, maids: ["QS"], raised: 0 };
    return read(remarkOn({ ...draw, trail: [], ...changes }, playing(asSeat(viewer))));
  };
  assert.equal(remark(1), "Ha! Now [Ana] holds the Old Maid.");
  assert.equal(remark(2, { trail: [[1, 200]] }), "So close! That finger touched the Old Maid.");
  assert.equal(remark(0), "[Ana] took the bait!");
  assert.equal(remark(2), "[Ana] did not fall for your raised card.");
  assert.equal(remark(0, { auto: true }), "");
  assert.equal(remark(1, {}, 0), "");
});

test("an old result is still shown at a slow table, or if this browser has not seen it", () => {
  const old = finished({ ...asSeat(0), score: { evening_matches: 0, former: [], recent: [{}] } });
  const views = [{}, SLOW, { news: true }].map((changes) => viewOf({ ...old, ...changes }));
  assert.deepEqual(views, ["lobby", "finished", "finished"]);
});

test("a forfeit by the clock is not called giving up", () => {
  const state = finished(asSeat(0));
  const result = { ...state.result, reason: "forfeit" };
  const reveal = { ...state.reveal, timed_out: true };
  assert.match(read(describeResult({ ...state, result, reveal })), /ran out of time$/);
});

test("the door says that an open seat has lapsed, and that strangers’ seats are kept", () => {
  const strangers = { ...SLOW, ...WATCHER, public: true };
  assert.match(read(door.describe("open", lobby({ ...strangers, seats: [] }))), /no longer open/);
  assert.equal(door.doorCode(playing(strangers), false, false), "not_allowed");
});

test("a browser remembers how far it has watched its latest fifty tables", () => {
  for (let version = 1; version <= 51; version++) noteSeen(`table ${version}`, { version });
  assert.deepEqual([seenAt("table 1").version, seenAt("table 2").version], [0, 2]);
});
