// Says whether the next match will count for the leaderboard, and if not, why.

import { find } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch.js";
import { unmarked, write } from "../lib/phrase.js";
import { watchTable } from "../table/watchers.js";

/** @import { State } from "../table/protocol.js" */

const line = find("#ranking");
/** Everything that the latest answer depends on. */
let asked = "";

/** @param {State} state */
async function drawRanking({ seats, bluff, matches }) {
  // Among guests and bots there is nobody to whom it matters.
  if (!seats.some(({ account }) => account)) {
    asked = "";
    line.hidden = true;
    return;
  }
  const people = seats.map(({ id, account, connected, voted }) => [id, account, connected, voted]);
  const question = JSON.stringify([bluff, matches, people]);
  if (question === asked) return;
  asked = question;
  /** @type {{counts: boolean, message: string} | null} */
  const answer = await fetchJson(line.dataset.url ?? "");
  if (question !== asked) return;
  if (!answer) asked = "";
  line.hidden = !answer;
  line.classList.toggle("is-ranked", Boolean(answer?.counts));
  write(find("span", line), unmarked(answer?.message ?? ""));
}

watchTable((state, view) => view !== "playing" && drawRanking(state));
