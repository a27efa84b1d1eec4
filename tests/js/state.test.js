import assert from "node:assert/strict";
import { test } from "node:test";

import * as ask from "../../static/js/table/state.js";
import { asSeat, finished, lobby, playedOut, playing, WATCHER } from "./support/server.js";

/** Which of the viewers, by seat number, it is true for. A watcher is null. */
const trueFor = (question, make, changes) =>
  [0, 1, 2, null].filter((you) =>
    question(make({ ...changes, ...(you === null ? WATCHER : asSeat(you)) })),
  );

test("the mover acts at a draw, the source at an offer, and nobody between matches", () => {
  assert.deepEqual(trueFor(ask.mustAct, playing), [0]);
  assert.deepEqual(trueFor(ask.mustAct, playing, { step: "offer" }), [1]);
  assert.deepEqual([playing(), playing({ step: "offer" })].map(ask.onTheClock), [0, 1]);
  for (const make of [lobby, finished]) {
    assert.deepEqual(trueFor(ask.mustAct, make), []);
    assert.deepEqual(trueFor(ask.amSource, make), []);
  }
});

test("a shared device is the host, and has its own seat, whichever hand it shows", () => {
  const state = playing({ you: 2, yours: [0, 2], seat: { 2: { local: true } } });
  assert.deepEqual([ask.mySeat(state).name, ask.ownSeat(state).name], ["Cy", "Ana"]);
  assert.deepEqual([ask.amHost(state), ask.isShared(state)], [true, true]);
});

test("only the host of a table among friends can pause, while a clock runs", () => {
  assert.deepEqual(trueFor(ask.canPause, playing), [0]);
  const paused = { until: 1, left: 1 };
  for (const changes of [{ by_invitation: false }, { turn_seconds: 0 }, { paused }]) {
    assert.equal(ask.canPause(playing(changes)), false, JSON.stringify(changes));
  }
  assert.equal(ask.canPause(finished()), false);
});

test("a device can leave once none of its seats has cards in play", () => {
  const seat = { 0: { cards: 0 } };
  assert.deepEqual(trueFor(ask.canLeave, playing, { seat }), [0]);
  assert.equal(ask.canLeave(playing({ seat, yours: [0, 2] })), false);
  assert.deepEqual(trueFor(ask.canLeave, finished), [0, 1, 2]);
});

test("the rest can be skipped once no person at the table holds cards", () => {
  const seat = { 0: { cards: 0 }, 1: { bot: true } };
  assert.equal(ask.canSkip(playing({ seat })), false);
  seat[2] = { left: true };
  assert.equal(ask.canSkip(playing({ seat })), true);
  assert.equal(ask.canSkip(playing({ seat, ...WATCHER })), false);
});

test("a seat that was left does not fill the table", () => {
  assert.equal(ask.isFull(playing({ max_seats: 3 })), true);
  assert.equal(ask.isFull(playing({ max_seats: 3, seat: { 2: { left: true } } })), false);
});

test("a result is playful if a child lost or looks on, unless someone gave up", () => {
  const child = (number) => ({ seat: { [number]: { picture_help: true } } });
  assert.deepEqual(trueFor(ask.isPlayful, playedOut, child(1)), [0, 1, 2, null]);
  assert.deepEqual(trueFor(ask.isPlayful, playedOut, child(2)), [2]);
  assert.deepEqual(trueFor(ask.isPlayful, finished, child(1)), []);
});

test("someone who sat down after a match sees the lobby, unless they watched it", () => {
  const state = finished({ match: "unseen", seat: { 0: { cards: null } } });
  assert.deepEqual([finished(), state].map(ask.viewOf), ["finished", "lobby"]);
  ask.noteWatched(playing({ match: "unseen" }));
  assert.equal(ask.viewOf(state), "finished");
});

test("another evening's result gives way to the lobby, except in a duel", () => {
  const score = { ...finished().score, evening_matches: 0 };
  assert.equal(ask.viewOf(finished({ score })), "lobby");
  assert.equal(ask.viewOf(finished({ score, duel: { won: 1, lost: 0 } })), "finished");
});

test("a step is new when the match, move, step or hand on show has changed", () => {
  assert.equal(ask.isNewToMe(playing({ version: 99 }), playing()), false);
  assert.equal(ask.isNewToMe(playing(), null), true);
  for (const changes of [{ match: "next" }, { move: 1 }, { step: "offer" }, { you: 2 }]) {
    assert.equal(ask.isNewToMe(playing(changes), playing()), true, JSON.stringify(changes));
  }
});

test("the new draws are those since the last state, as far as the log goes back", () => {
  const after = (move, changes) => {
    const log = Array.from({ length: move }, (_, each) => ({ move: each })).slice(-8);
    return playing({ move, log, ...changes });
  };
  const moves = (state, previous) => ask.newDraws(state, previous).map(({ move }) => move);
  assert.deepEqual(moves(after(3), null), []);
  assert.deepEqual(moves(after(3), after(3)), []);
  assert.deepEqual(moves(after(5), after(3)), [3, 4]);
  assert.deepEqual(moves(after(12), after(1)), [4, 5, 6, 7, 8, 9, 10, 11]);
  assert.deepEqual(moves(after(2, { match: "next" }), after(7)), [0, 1]);
});

test("a match has just finished once, even one that ended at its deal", () => {
  const before = [null, playing(), finished(), finished({ match: "earlier" })];
  const answers = before.map((previous) => ask.justFinished(finished(), previous));
  assert.deepEqual(answers, [false, true, false, true]);
});
