// A tournament's own page. It takes an entrant to each of their tables.

import { find, findAs, setText, showIf } from "../lib/dom.js";
import { fill, write } from "../lib/phrase.js";
import { keepAwake } from "../table/awake.js";
import { onTick } from "../table/clock.js";
import { drawFinalists, drawPodium, drawSeries, drawStandings, drawTables } from "./boards.js";
import { cameFrom, follow, reloadPage, root } from "./follow.js";
import { describeNext, describeNow, describeStanding } from "./sentences.js";

/** @import { Contest } from "./protocol.js" */

const entering = document.querySelector("#entering");
const claimShown = document.querySelector("#asking")?.getAttribute("data-claim") ?? "";

let shown = /** @type {Contest | null} */ (null);
let leaving = false;

/** @param {Contest} contest */
const optionsOf = ({ title, rounds, rules, bluff }) => [title, rounds, rules, bluff].join();

/**
 * The server wrote the way in, the options, and who the viewer is.
 * @param {Contest} contest
 */
function isOutOfDate(contest) {
  const { you, organising, door_open: doorOpen } = contest;
  if (String(you?.id ?? "") !== root.dataset.entrant) return true;
  if (String(contest.your_claim?.id ?? "") !== claimShown) return true;
  if (!shown || organising) return false;
  if (you) return optionsOf(contest) !== optionsOf(shown);
  // Someone who is not yet in may be typing their name.
  return (doorOpen && !shown.door_open) || contest.made_up_names !== shown.made_up_names;
}

/**
 * @param {string} selector
 * @param {string | null | undefined} address
 */
function offer(selector, address) {
  const link = findAs(selector, HTMLAnchorElement);
  link.hidden = !address;
  if (address) link.href = address;
}

/** @param {Contest} contest */
function draw(contest) {
  const { phase, stage, you, standings, entrants, sequel } = contest;
  write(find("#headline"), describeNow(contest));
  write(find("#next"), describeNext(contest));
  const standing = describeStanding(contest);
  write(find("#your-standing"), standing).hidden = !standing;
  if (you) setText(find("#your-name"), you.name);
  offer("#your-table", you?.needed_at && `/r/${you.needed_at}/`);
  offer("#sequel", sequel && `/t/${sequel}/`);
  drawStandings(contest, standings);
  drawSeries(contest, contest.series);
  drawTables(contest);
  drawPodium(contest);
  setText(find("#head-count"), entrants);
  const count = entrants - standings.length;
  const more = ngettext("and %(count)s more", "and %(count)s more", count);
  setText(find("#more"), count ? fill(more, { count }) : "");
  showIf(root, {
    begun: stage > 0,
    unbegun: !stage,
    nobody: !entrants && phase === "entry",
    tables: !drawFinalists(contest) && contest.tables.length > 0 && phase !== "finished",
    series: contest.series.length > 0,
    "organiser-online": Boolean(contest.your_claim?.organiser_online),
    "organiser-offline": !contest.your_claim?.organiser_online,
    "called-off": contest.called_off && !sequel,
    "no-podium": !contest.champion,
    "unfinished-contest": phase !== "finished",
  });
  if (phase === "finished" && shown) entering?.toggleAttribute("hidden", true);
  keepAwake(phase !== "finished");
}

/** @param {Contest} contest */
function receive(contest) {
  if (leaving) return;
  const table = contest.you?.needed_at;
  leaving = true;
  // Replaced, so that Back does not lead to a page that would send them forward again.
  if (table && table !== cameFrom) return location.replace(`/r/${table}/`);
  if (isOutOfDate(contest)) return reloadPage();
  leaving = false;
  draw(contest);
  shown = contest;
}

/** While they wait, so that a whole room does not fetch the table's files at the same moment. */
async function fetchAhead() {
  const listed = document.querySelector("#table-files")?.getAttribute("data-addresses");
  for (const address of listed?.split(" ") ?? []) {
    await fetch(address).then((reply) => reply.blob()).catch(String);
  }
}

follow("", receive);
onTick(() => shown?.next_at && write(find("#next"), describeNext(shown)));
fetchAhead();
