// A duel's table: all that the ladder adds to the room page.

import { element, find, findAs, onClick, setText, showIf, syncChildren } from "../lib/dom.js";
import { fill } from "../lib/phrase.js";
import { mustDraw, mustOffer } from "../table/state.js";
import { watchTable } from "../table/watchers.js";
import { coachLine } from "./coach.js";
import { showFans, turnTo } from "./fans.js";
import { drawGuess, setUpGuess } from "./guess.js";
import { followReport } from "./report.js";
import { drawScore } from "./score.js";

/** @import { Duel, State } from "../table/protocol.js" */
/** @import { Report } from "./report.js" */

const notebook = find("#notebook");
const sheet = findAs("#notebook-sheet", HTMLDialogElement);
const reportUrl = notebook.dataset.url ?? "";
const askForReport = followReport(reportUrl, receive);

let table = /** @type {{state: State, playing: boolean} | null} */ (null);
let report = /** @type {Report | null} */ (null);

/** @param {Report} latest */
function receive(latest) {
  report = latest;
  draw();
}

/** @param {boolean} playing */
function placeNotebook(playing) {
  const home = playing ? find(".sheet__body", sheet) : find("#notebook-panel");
  if (notebook.parentElement === home) return;
  sheet.close();
  home.append(notebook);
}

/**
 * @param {Duel} duel
 * @param {Report | null} report
 */
function drawWayOn({ outcome, kind }, report) {
  find("#after-duel").hidden = !outcome;
  if (kind === "daily") {
    find("#sharing").hidden = !report?.share;
    findAs("#share-text", HTMLTextAreaElement).value = report?.share ?? "";
  } else if (outcome === "lost") {
    setText(find("#next-duel"), gettext("Try again"));
  } else if (!report?.habits.length) {
    setText(find("#next-duel"), gettext("Climb on"));
  } else {
    const label = report.next ? gettext("Next: %(name)s") : gettext("To the top!");
    setText(find("#next-duel"), fill(label, { name: report.next ?? "" }));
  }
}

function draw() {
  if (!table?.state.duel) return;
  const { state, playing } = table;
  const { duel } = table.state;
  placeNotebook(playing);
  // The score would give away a last draw that the felt is still playing out.
  if (playing === (state.phase === "playing")) drawScore(duel);
  drawWayOn(duel, report);
  if (!report) return;
  setText(find("#coach"), coachLine(state, duel, report, "firstRung" in notebook.dataset));
  setText(find("#speech"), report.line);
  find("#open-notebook").hidden = !report.matches.length;
  showIf(notebook, { habits: report.habits.length > 0 });
  syncChildren(find("#habits"), report.habits, String, (habit) => element("li", "", habit));
  drawGuess(report, duel);
  showFans(report.matches, state.rules);
}

setUpGuess(reportUrl, receive);
onClick("#open-notebook", () => {
  if (table && mustOffer(table.state)) turnTo("yours");
  if (table && mustDraw(table.state)) turnTo("theirs");
  sheet.showModal();
});
watchTable((state, view) => {
  table = { state, playing: view === "playing" };
  if (state.duel) askForReport(state.duel.won + state.duel.lost);
  draw();
});
