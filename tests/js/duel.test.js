import "./support/page.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { coachLine } from "../../static/js/ladder/coach.js";
import { describeOutcome, describeScore } from "../../static/js/table/duel.js";
import { finished, playedOut, playing, read } from "./support/server.js";

const BOT = { seat: { 1: { bot: true, name: "Pip" } } };
const OFFERING = { step: "offer", turn: 1, source: 0 };
const LEVEL = { won: 0, lost: 0, outcome: null };

function coach(changes, { duel = LEVEL, teaching = true, ...report } = {}) {
  const state = playing({ ...BOT, maids: [], ...changes });
  return coachLine(state, duel, { matches: [], guess: null, line: "Hello!", ...report }, teaching);
}

test("the score says what is left to win and to lose, and at the end what was", () => {
  const scores = [{ won: 4, lost: 0 }, { won: 0, lost: 2 }, { won: 5, lost: 1, outcome: "won" }];
  assert.deepEqual(scores.map(describeScore), [
    "1 more win to go.\n3 more losses end it.",
    "5 more wins to go.\n1 more loss ends it.",
    "Won 5, lost 1",
  ]);
});

test("the outcome tells losing from giving up", () => {
  const told = (make, outcome) => read(describeOutcome(make(BOT), { outcome }));
  assert.equal(told(playedOut, "won"), "You win the duel!");
  assert.equal(told(playedOut, "lost"), "[Pip] wins the duel");
  assert.equal(told(finished, "lost"), "You gave up against [Pip]");
});

test("the coach points to the notebook only once it has something to show", () => {
  const page = (maid, yours = []) => ({ matches: [{ theirs: [{ maid }], yours }] });
  assert.match(coach({}), /^Win five matches .* Pip has habits/);
  assert.match(coach({}, page(null)), /Guess for now/);
  assert.match(coach({}, page(0)), /^Your notebook shows where Pip hides/);
  assert.match(coach({ maids: ["QS"] }, page(0)), /any of these is safe/);
  assert.match(coach(OFFERING), /^You have nothing to hide/);
  assert.match(coach({ ...OFFERING, maids: ["QS"] }, page(0)), /Drag her anywhere/);
  assert.match(coach({ ...OFFERING, maids: ["QS"] }, page(0, [{}])), /which card Pip takes/);
});

test("past the first rung there is only a greeting, and a reminder at match point", () => {
  const matchPoint = { teaching: false, duel: { ...LEVEL, won: 4 } };
  assert.equal(coach({}, { teaching: false }), "Pip: “Hello!”");
  assert.equal(coach({ move: 2 }, { teaching: false }), "");
  assert.match(coach({}, matchPoint), /^One more win ends the duel/);
  assert.equal(coach({}, { ...matchPoint, guess: 0 }), "");
});
