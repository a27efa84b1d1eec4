// A duel's table: all that the ladder adds to the room page.

import { find, setText } from "../lib/dom.js";
import { send } from "../table/main.js";
import { watchTable } from "../table/watchers.js";
import { createBetween } from "./between.js";
import { advise } from "./coach.js";
import { drawCue } from "./cue.js";
import { makePagesMove } from "./pages-moves.js";
import { opponentOf } from "./pointing.js";
import { followReport } from "./report.js";
import { drawScore } from "./score.js";
import { createTurn } from "./turn.js";

/** @import { Duel, State } from "../table/protocol.js" */
/** @import { Report } from "./report.js" */

/**
 * @typedef {object} Scene All that the duel's parts draw themselves from.
 * @property {State} state
 * @property {Duel} duel
 * @property {boolean} playing Whether the felt is on show. It plays out a match's last draw.
 * @property {boolean} hasPlayed Whether this page has shown a match or a showdown.
 * @property {Report | null} report
 * @property {string} name The opponent's.
 * @property {boolean} firstRung
 */

const given = find("#notebook").dataset;
const drawTurn = createTurn(draw);
const drawBetween = createBetween(draw);
const askForReport = followReport(given.url ?? "", (latest) => {
  report = latest;
  draw();
});

let table = /** @type {{state: State, playing: boolean} | null} */ (null);
let report = /** @type {Report | null} */ (null);
let hasPlayed = false;

function draw() {
  if (!table?.state.duel) return;
  const { state, playing } = table;
  const { duel } = table.state;
  const name = opponentOf(state)?.name ?? "";
  hasPlayed ||= playing || duel.showdown !== null;
  const scene = { state, duel, playing, hasPlayed, report, name, firstRung: "firstRung" in given };
  // The score would give away a last draw that the felt is still playing out.
  if (playing === (state.phase === "playing")) drawScore(duel);
  const look = drawTurn(state, duel);
  if (report) {
    const { words, aim } = advise(state, report, { ...scene, look });
    setText(find("#coach"), words);
    drawCue(aim, duel);
  }
  drawBetween(scene);
}

watchTable((state, view) => {
  table = { state, playing: view === "playing" };
  if (state.duel) askForReport(state.duel);
  makePagesMove(state, send);
  draw();
});
