import "./support/page.js";

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { ruleset } from "../../static/js/lib/deck.js";
import { describePlace } from "../../static/js/table/lobby/places.js";
import * as say from "../../static/js/table/sentences.js";
import {
  asSeat,
  finished,
  fromServer,
  lobby,
  playedOut,
  playing,
  read,
  speak,
  WATCHER,
} from "./support/server.js";

afterEach(() => speak("en-gb"));

const VIEWERS = [asSeat(0), asSeat(1), WATCHER];
const DRAW = { by: 0, from: 1, card: null, paired: false, auto: false, hurried: false };
const queueOf = (count) =>
  playing({
    waiting: Array.from({ length: count }, (_, n) => ({ name: `P${n}`, connected: true })),
  });

test("the turn is told to the mover, the source and a watcher", () => {
  const told = (step) => VIEWERS.map((who) => read(say.describeTurn(playing({ step, ...who }))));
  assert.deepEqual(told("draw"), [
    "Your turn: take a card from [Ben]",
    "[Ana] is taking a card from you",
    "[Ana] is taking a card from [Ben]",
  ]);
  assert.deepEqual(told("offer"), [
    "[Ben] is arranging cards for you",
    "Arrange your cards for [Ana]",
    "[Ben] is arranging cards for [Ana]",
  ]);
  assert.equal(read(say.describeTurn(finished())), "That was the last draw…");
});

test("the deal counts the viewer's cards", () => {
  const dealt = (changes) => read(say.describeDeal(playing(changes)));
  assert.equal(dealt({ hand: ["QS"] }), "The cards are dealt. You hold 1 card.");
  assert.equal(dealt({ hand: ["QS", "2H"] }), "The cards are dealt. You hold 2 cards.");
  assert.equal(dealt(WATCHER), "The cards are dealt.");
});

for (const [draw, you, words] of [
  [{ card: "7H" }, 0, "You took the 7 of hearts from [Ben]."],
  [{ card: "7H", paired: true }, 0, "You took the 7 of hearts from [Ben] and made a pair."],
  [{ card: "7H" }, 1, "[Ana] took the 7 of hearts from you."],
  [{ card: "7H", paired: true }, 1, "[Ana] took the 7 of hearts from you and made a pair."],
  [{ paired: true }, 2, "[Ana] took a card from [Ben] and made a pair."],
  [{ auto: true }, 2, "Time ran out. [Ana] took a card from [Ben]."],
  [{ auto: true, hurried: true }, 2, "An automatic draw. [Ana] took a card from [Ben]."],
  [{ from: 5 }, 2, "[Ana] took a card from someone."],
]) {
  test(words, () => {
    assert.equal(read(say.describeDraw({ ...DRAW, ...draw }, playing(asSeat(you)))), words);
  });
}

test("a finished match's cards keep the names of the rules that it was played by", () => {
  const reveal = { ...finished().reveal, rules: "black_peter" };
  const words = say.describeDraw({ ...DRAW, card: "JS" }, finished({ reveal }));
  assert.equal(read(words), "You took Black Peter from [Ben].");
});

test("the result says 'you' only to a loser who has the device to themselves", () => {
  const viewers = [asSeat(0), asSeat(1), { you: 1, yours: [0, 1] }];
  const told = (make) => viewers.map((who) => read(say.describeResult(make(who))));
  assert.deepEqual(told(finished), ["[Ben] gave up", "You gave up", "[Ben] gave up"]);
  assert.deepEqual(told(playedOut), [
    "[Ben] is the Old Maid!",
    "You are the Old Maid!",
    "[Ben] is the Old Maid!",
  ]);
});

test("a child who loses gets a bonnet, and no title", () => {
  const state = playedOut({ ...asSeat(1), seat: { 1: { picture_help: true } } });
  assert.equal(read(say.describeResult(state)), "[Ben] gets the silly bonnet!");
});

test("places are given for more than two seats", () => {
  const state = finished();
  assert.deepEqual(
    state.seats.map((seat) => describePlace(seat, state)),
    ["1st", "3rd", "1st"],
  );
  const ofTwo = finished({ result: { ...state.result, places: [1, 2] } });
  assert.equal(describePlace(ofTwo.seats[0], ofTwo), "");
});

test("a bot's reading is quoted", () => {
  const state = finished({ reading: { by: 2, text: "You hide her on the left." } });
  assert.equal(read(say.describeReading(state)), "[Cy] has noticed: “You hide her on the left.”");
  assert.equal(say.describeReading(finished()), "");
});

test("the queue names up to two, counts more, and leaves out the offline", () => {
  assert.deepEqual([0, 1, 2, 3].map(queueOf).map(say.describeQueue).map(read), [
    "",
    "[P0] is waiting to play",
    "[P0] and [P1] are waiting to play",
    "3 people are waiting",
  ]);
  assert.equal(say.describeQueue(playing({ waiting: [{ name: "Di", connected: false }] })), "");
});

test("a tournament's table says what its deal is waiting for", () => {
  const seat = { 2: { connected: false } };
  const states = [{}, { seat }, { seat, hold: "paused" }, { seat, hold: "waiting" }].map(lobby);
  assert.deepEqual([...states, playing()].map(say.describeArrivals).map(read), [
    "Dealing in a moment…",
    "Waiting for [Cy]",
    "The tournament is paused",
    "Waiting for everyone to come back",
    "",
  ]);
});

test("replays and the table have the same words for each losing card", () => {
  const ids = Object.keys(deck.rulesets);
  const said = Object.fromEntries(ids.map((id) => [id, ruleset(id).losingCard]));
  assert.deepEqual(said, fromServer.losingCards);
});

test("Polish counts of two, five and twenty-two take their own plurals", () => {
  speak("pl");
  const [few, many, fewAgain] = [2, 5, 22].map((count) =>
    read(say.describeDeal(playing({ hand: Array(count).fill("QS") }))).replace(count, "N"),
  );
  assert.notEqual(few, many);
  assert.equal(few, fewAgain);
});

test("every language has words of its own for a draw, with both names and no empty place", () => {
  const languages = Object.keys(fromServer.words);
  const sentences = languages.map((language) => {
    speak(language);
    return read(say.describeDraw(DRAW, playing(WATCHER)));
  });
  assert.ok(new Set(sentences).size >= 7);
  for (const sentence of sentences) assert.match(sentence, /^(?=.*\[Ana])(?=.*\[Ben])[^%]*$/);
});
