import "./support/page.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { numberOf } from "../../static/js/table/claims.js";
import { claimable, describe, doorCode } from "../../static/js/table/lobby/door.js";
import { lobby, playing, read, WATCHER } from "./support/server.js";

const OWN = { id: "00000000000a", name: "Di", connected: true };
const OTHER = { id: "00000000000b", name: "Ed", connected: true };
const VISITOR = { ...WATCHER, your_ids: [OWN.id] };

for (const [code, make, changes] of [
  ["open", lobby, {}],
  ["full", lobby, { max_seats: 3 }],
  ["full_of_strangers", lobby, { max_seats: 3, by_invitation: false }],
  ["under_way", playing, {}],
  ["crowded", playing, { waiting: [OTHER], max_waiting: 1 }],
  ["queued", playing, { waiting: [OWN], max_waiting: 1 }],
  ["claiming", playing, { claims: [OWN] }],
  ["resting", playing, { resting: [OWN] }],
  ["not_allowed", playing, { reserved: true }],
  ["accounts_only", playing, { accounts_only: true }],
]) {
  test(`the door says ${code}`, () => {
    assert.equal(doorCode(make({ ...VISITOR, ...changes }), false, false), code);
  });
}

test("someone who was removed, or is kept apart, is offered no free seat", () => {
  assert.equal(doorCode(lobby(VISITOR), true, false), "barred");
  assert.equal(doorCode(lobby(VISITOR), false, true), "no_seat");
});

test("a place in the queue is a place in the next match if a seat is free or a bot's", () => {
  const told = (changes) =>
    read(describe("queued", playing({ ...VISITOR, waiting: [OTHER, OWN], ...changes })));
  assert.match(told({}), /^You are number 2 in the queue\. The table is full/);
  assert.equal(told({ max_seats: 5 }), "You are in the next match.");
  assert.equal(told({ seat: { 2: { bot: true } } }), "You are in the next match.");
  assert.match(told({ max_seats: 5, resting: [{ bot: false }] }), /^You are number 2/);
});

test("a claimant is told whose seat they asked for, and a number of three digits", () => {
  const claims = [{ id: OWN.id, seat: playing().seats[1].id, name: "Ben" }];
  assert.equal(
    read(describe("claiming", playing({ ...VISITOR, claims }))),
    "You have asked for [Ben]’s seat. Tell the others your number: 110",
  );
  assert.match(String(numberOf({ id: "ffffffffffff" })), /^\d{3}$/);
});

test("a claimant is told when nobody is there to answer", () => {
  const offline = { connected: false };
  const seat = { 0: offline, 1: offline, 2: { bot: true } };
  const claims = [{ id: OWN.id, seat: playing().seats[1].id, name: "Ben" }];
  assert.match(read(describe("claiming", playing({ ...VISITOR, seat, claims }))), /^Nobody who/);
});

test("only an offline guest's own seat can be claimed, at a private table", () => {
  const names = (ben, changes) =>
    claimable(playing({ seat: { 1: ben }, ...changes })).map(({ name }) => name);
  const offline = { connected: false };
  assert.deepEqual(names(offline), ["Ben"]);
  for (const ben of [{}, { ...offline, account: true }, { ...offline, local: true }]) {
    assert.deepEqual(names(ben), [], JSON.stringify(ben));
  }
  assert.deepEqual(names(offline, { by_invitation: false }), []);
});
