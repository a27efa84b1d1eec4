import "./support/page.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { advise } from "../../static/js/ladder/coach.js";
import { describeScore, headline, nextStep } from "../../static/js/ladder/outcome.js";
import { makePagesMove } from "../../static/js/ladder/pages-moves.js";
import { playedOut, playing, read, WATCHER } from "./support/server.js";

const LEVEL = { won: 0, lost: 0, outcome: null, gave_up: false, accused: null, can_call: true };
const OFFERING = { step: "offer", turn: 1, source: 0 };
const HOLDING = { maids: ["QS"] };

const inDuel = (changes, duel = {}) =>
  playing({ maids: [], duel: { ...LEVEL, faces: [], answers_left: 3, ...duel }, ...changes });
const fan = (maid, ...faces) => ({ maid, faces });
const page = (theirs, yours = []) => ({ matches: [{ theirs, yours }], showdowns: [] });
const reportOf = (changes) => ({ matches: [], showdowns: [], earlier: [], line: "Hi!", ...changes });
const hint = (changes, report) =>
  advise(inDuel(changes), reportOf(report), { name: "Dot", firstRung: false, look: null }).words;

function lesson(looks, report = {}) {
  const faces = looks.slice(0, 3).map((look, index) => ({ index, look }));
  const state = inDuel({}, { faces, answers_left: 3 - faces.length });
  const rival = { name: "Pip", firstRung: true, look: looks.at(-1) ?? null };
  const { words, aim } = advise(state, reportOf({ look_for: "face", ...report }), rival);
  return `${aim}: ${words}`;
}

test("the score says what is left to win and to lose, and at the end what was", () => {
  const scores = [{ won: 4 }, { lost: 2 }, { won: 5, lost: 1, outcome: "won" }];
  assert.deepEqual(
    scores.map((score) => describeScore({ ...LEVEL, ...score })),
    ["1 more win to go. 3 lives left.", "5 more wins to go. 1 life left.", "Won 5, lost 1"],
  );
});

test("giving up is not told as a lost match", () => {
  const lost = { ...LEVEL, won: 3, lost: 3, outcome: "lost" };
  const givenUp = { ...lost, lost: 1, gave_up: true };
  const told = (duel) => read(headline({ state: playedOut(), duel, name: "Pip" }));
  assert.equal(told(lost), "[Pip] wins the duel");
  assert.equal(told(givenUp), "You gave up at 3–0");
  assert.equal(describeScore(givenUp), "");
});

test("the first lesson sends a player on until they have seen the tell, and never to her", () => {
  assert.match(lesson([]), /^card: Pip has the Old Maid/);
  assert.match(lesson(["calm"]), /^card: .* Can you find/);
  assert.match(lesson(["calm", "smile"]), /^card: That face/);
  assert.match(lesson(["smile", "calm"]), /^button: /);
  assert.match(lesson(["calm", "calm", "calm"]), /^button: /);
  assert.match(lesson(["calm", "calm", "calm", "poker"]), /^card: Only three/);
  assert.match(lesson(["calm"], page([fan(0, "smile")])), /^button: /);
});

test("the coach points to the notebook only once it has something to show", () => {
  const [place, face] = [{ look_for: "place" }, { look_for: "face" }];
  const offering = { ...OFFERING, ...HOLDING };
  assert.doesNotMatch(hint({}, { ...place, ...page([fan(null)]) }), /notebook/);
  assert.match(hint({}, { ...place, ...page([fan(0)]) }), /notebook/);
  assert.match(hint({}, { ...place, earlier: [page([fan(0)])] }), /notebook/);
  assert.doesNotMatch(hint({}, { ...face, ...page([fan(0, null, "calm")]) }), /notebook/);
  assert.match(hint({}, { ...face, ...page([fan(0, "smile")]) }), /notebook/);
  assert.match(hint(offering, { ...place, ...page([fan(0)]) }), /Drag her anywhere/);
  assert.match(hint(offering, { ...place, ...page([], [fan(0)]) }), /which card Dot takes/);
  assert.equal(hint(OFFERING, place) + hint(HOLDING, place), "");
});

test("a showdown is suggested only on enough evidence", () => {
  const next = (report, firstRung = false) =>
    nextStep({ duel: LEVEL, report: reportOf(report), name: "Pip", firstRung });
  assert.doesNotMatch(next({ look_for: "face", ...page([fan(0, null, "calm")]) }, true), /showdown/);
  assert.match(next({ look_for: "face", ...page([fan(0, "smile")]) }, true), /showdown/);
  assert.doesNotMatch(next({ look_for: "place", ...page([fan(0), fan(0)]) }), /showdown/);
  assert.match(next({ look_for: "place", ...page([fan(0), fan(0), fan(0)]) }), /showdown/);
});

test("on the rungs with no coach there is only a greeting", () => {
  assert.equal(hint({}, { look_for: null }), "Dot: “Hi!”");
  assert.equal(hint({ move: 2 }, { look_for: null }), "");
});

test("the page makes only the moves that cannot matter, and only in a duel", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  function made(...states) {
    const frames = [];
    for (const state of states) makePagesMove(state, (frame) => frames.push(frame));
    t.mock.timers.runAll();
    return frames;
  }
  const types = (...states) => made(...states).map(({ type }) => type);
  assert.deepEqual(types(inDuel(HOLDING), inDuel(HOLDING)), ["hurry"]);
  assert.deepEqual(types(inDuel(OFFERING)), ["offer"]);
  assert.deepEqual(types(inDuel(OFFERING), inDuel({})), []);
  assert.deepEqual(types(inDuel({ ...OFFERING, ...HOLDING })), []);
  assert.deepEqual(types(inDuel({ ...OFFERING, ...WATCHER })), []);
  assert.deepEqual(types(playing(HOLDING)), []);

  const offers = [0.49, 0.5].map((chance) => {
    t.mock.method(Math, "random", () => chance);
    const [{ auto, raised }] = made(inDuel({ ...OFFERING, hand: ["AS", "2S", "3S"] }));
    return { auto, raised };
  });
  assert.deepEqual(offers, [
    { auto: true, raised: 1 },
    { auto: true, raised: null },
  ]);
});
