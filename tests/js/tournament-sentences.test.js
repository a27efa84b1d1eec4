import "./support/page.js";

import assert from "node:assert/strict";
import { mock, test } from "node:test";

import { setClock } from "../../static/js/table/clock.js";
import {
  describeNext,
  describeNow,
  describeStanding,
} from "../../static/js/tournaments/sentences.js";
import { read } from "./support/server.js";

mock.method(performance, "now", () => 0);
setClock(0);

const ANA = { id: 1, name: "Ana", place: 1, points: 12, gained: null, seated: true };
const BEN = { id: 2, name: "Ben", place: 2, points: 1, gained: null, seated: true };
const IN_ROUND_ONE = {
  phase: "rounds",
  stage: 1,
  rounds: 3,
  playing: true,
  door_open: true,
  next_at: null,
  entrants: 8,
  online: 8,
  unfinished: 0,
  finalists: [],
  standings: [ANA, BEN],
  tables: [],
  you: null,
};
const BREAK = { playing: false, next_at: 5000 };
const BEN_IS_OUT = { phase: "final", tables: [{ seats: [ANA, { ...BEN, lost: true }] }] };
const CUT = { ...BREAK, stage: 3, finalists: [ANA] };
const LEVEL = { ...BEN, place: 1 };

/** Each case is the changes to round one, and what is then said. */
function says(describe, cases) {
  cases.forEach(([changes, words], index) => {
    test(`${describe.name} ${index + 1}: ${words}`, () => {
      assert.equal(read(describe({ ...IN_ROUND_ONE, ...changes })), words);
    });
  });
}

says(describeNow, [
  [{ phase: "entry", entrants: 0 }, "Who will be first in?"],
  [{ phase: "entry", entrants: 1 }, "1 person is in"],
  [{ phase: "entry" }, "8 people are in"],
  [{ phase: "entry", you: ANA }, "You are in!"],
  [{}, "Round 1 of 3"],
  [{ paused: true, waiting: true }, "The tournament is paused"],
  [{ waiting: true }, "Waiting for everyone to come back"],
  [BREAK, "Round 1 is over"],
  [{ ...CUT, you: ANA }, "You are in the final!"],
  [{ ...CUT, you: BEN }, "Meet the finalists"],
  [{ phase: "final" }, "The final"],
  [BEN_IS_OUT, "[Ben] is out!"],
  [{ ...BEN_IS_OUT, you: BEN }, "You are out. Well played!"],
  [{ phase: "finished", champion: ANA }, "[Ana] is the champion!"],
  [{ phase: "finished", champion: ANA, you: ANA }, "You are the champion!"],
  [{ phase: "finished" }, "Nobody was left to play, so there is no champion"],
  [{ phase: "finished", called_off: true, paused: true }, "This tournament was called off"],
]);

says(describeNext, [
  [{ phase: "entry", entrants: 3 }, "1 more person is needed."],
  [{ phase: "entry", entrants: 4, organising: true }, "Start it when everyone is in."],
  [{ phase: "entry", door_open: false }, "The organiser starts the first round. The door is closed."],
  [{ unfinished: 2 }, "2 tables are still playing."],
  [{ you: ANA }, "Keep this page open for the next round."],
  [
    { stage: 3, you: { ...ANA, seated: false } },
    "You were not here when this round began, so you sit it out. Then the top four play the final.",
  ],
  [
    { you: { ...ANA, stranded: true } },
    "Your table has no match in this round. Keep this page open for the next round.",
  ],
  [BREAK, "Round 2 starts in 5 seconds."],
  [{ next_at: 1, online: 1 }, "Round 2 starts in 1 second. Too few are online to fill a table."],
  [CUT, "The final starts in 5 seconds."],
  [{ ...CUT, standings: [ANA, LEVEL] }, "The final starts in 5 seconds. A tie was settled by lot."],
  [{ ...CUT, standings: [ANA, { ...LEVEL, offline: true }] }, "The final starts in 5 seconds."],
  [{ ...CUT, phase: "final", stage: 4 }, "The final goes on in 5 seconds."],
  [{ ...BREAK, paused: true }, "It goes on when the organiser resumes it, or in ten minutes."],
  [{ phase: "finished", champion: ANA }, "The final decided the top places."],
  [{ phase: "finished", walkover: true }, "Too few were online to play the final to its end."],
]);

says(describeStanding, [
  [{}, ""],
  [{ you: ANA, standings: [{ points: 0 }] }, ""],
  [{ you: { ...ANA, in_final: "Champion" } }, ""],
  [{ you: BEN }, "You are number 2 of 8, with 1 point."],
  [{ you: { ...BEN, gained: 0 } }, "You scored 0 points. You are number 2 of 8, with 1 point."],
  [
    { you: { ...ANA, gained: 6, stranded: true } },
    "Nobody else came to your table. You scored 6 points. You are number 1 of 8, with 12 points.",
  ],
  [{ phase: "final", you: BEN }, "After the rounds you were number 2 of 8, with 1 point."],
]);
