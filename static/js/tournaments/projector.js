// The projector. It has nothing to press, and goes to each table of the final by itself.

import { find, findAll, setProperties, setText, showIf } from "../lib/dom.js";
import { write } from "../lib/phrase.js";
import { keepAwake } from "../table/awake.js";
import { onTick } from "../table/clock.js";
import { drawFinalists, drawPodium, drawSeries, drawStandings, drawTables } from "./boards.js";
import { drawPeople } from "./faces.js";
import { follow, root } from "./follow.js";
import { describeAsking, describeNext, describeNow } from "./sentences.js";

/** @import { Contest } from "./protocol.js" */

const MOST_STANDINGS = 16;
// Any more could not be read from the back. The newest arrivals show, and tables go by number.
const MOST_ARRIVALS = 60;
const MOST_TABLES_BY_NAME = 15;
const SHRINK = 0.94;
const SMALLEST = 0.2;

let shown = /** @type {Contest | null} */ (null);

/** Nobody can scroll a projector: the floor shrinks to fit, and the standings stop where they must. */
function fit() {
  const floor = find("#floor");
  for (let scale = 1; scale > SMALLEST; scale *= SHRINK) {
    setProperties(floor, { fit: scale });
    const [list] = findAll("#floor > ol:not([hidden])");
    if (!list || list.offsetHeight <= floor.clientHeight) break;
  }
  for (const board of findAll(".projector__board")) {
    const { bottom } = board.getBoundingClientRect();
    for (const row of findAll("li", board)) {
      row.classList.toggle("is-cut-off", row.getBoundingClientRect().bottom > bottom);
    }
  }
}

/** @param {Contest} contest */
function draw(contest) {
  const { phase, stage, standings, tables } = contest;
  if (phase === "final" && contest.unfinished) {
    location.replace(`/r/${tables[0].code}/screen/`);
    return;
  }
  shown = contest;
  const title = contest.title ? [{ name: contest.title }] : gettext("Old Maid tournament");
  write(find("#contest-title"), title);
  write(find("#headline"), describeNow(contest));
  write(find("#next"), describeNext(contest));
  drawPeople(find("#crowd"), stage ? [] : standings.slice(0, MOST_ARRIVALS), "#finalist-template");
  drawStandings(contest, standings.slice(0, MOST_STANDINGS));
  drawSeries(contest, contest.series.slice(0, MOST_STANDINGS));
  setText(find("#claims-news"), describeAsking(contest));
  drawTables(contest);
  drawPodium(contest);
  const inviting = contest.door_open && (phase === "entry" || phase === "rounds");
  // While it is played, the tables need the room.
  const series = contest.series.length > 0 && (phase === "entry" || phase === "finished");
  root.classList.toggle("has-series", series);
  root.classList.toggle("is-a-hall", tables.length > MOST_TABLES_BY_NAME);
  root.classList.toggle("is-inviting", inviting);
  root.classList.toggle("is-empty", phase === "finished" && !stage);
  showIf(root, {
    inviting,
    series,
    "no-champion": phase === "finished" && !contest.champion,
    gathering: phase === "entry",
    tables: !drawFinalists(contest) && phase === "rounds",
  });
  find("#board").hidden = !stage;
  fit();
  keepAwake(true);
}

follow("screen/", draw);
onTick(() => shown?.next_at && write(find("#next"), describeNext(shown)));
addEventListener("resize", fit);
