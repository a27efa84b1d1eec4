// The table's score, for this evening and for all time, and its recent matches.

import { dateFormat } from "../../lib/dates.js";
import { element, find, showIf, syncChildren } from "../../lib/dom.js";
import { phrase, write } from "../../lib/phrase.js";
import { matchUrl, replayUrl } from "../page.js";
import { hasRunningScore, presentSeats } from "../state.js";

/** @import { Score, State } from "../protocol.js" */

const WHEN = dateFormat({
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "numeric",
});

/**
 * @param {State} state
 * @param {Score["former"]} former
 */
export function drawScoreRows(state, former) {
  const people = [...presentSeats(state), ...state.resting, ...former];
  people.sort((a, b) => b.losses - a.losses);
  if (!state.slow) people.sort((a, b) => b.evening_losses - a.evening_losses);
  showIf(find(".score__table"), { evenings: !state.slow });
  syncChildren(
    find("#score-rows"),
    people,
    ({ name, evening_losses: tonight, losses }) => `${name}:${state.slow || tonight}:${losses}`,
    ({ name, evening_losses: tonight, losses }) => {
      const who = Object.assign(element("th", "", element("bdi", "", name)), { scope: "row" });
      const shown = state.slow ? [losses] : [tonight, losses];
      const counts = shown.map((count) => element("td", "number", `${count}`));
      return element("tr", "", who, ...counts);
    },
  );
}

/** @param {Score["recent"][number]} recent */
function recentItem({ match, finished_at: at, loser }) {
  const link = write(element("a"), phrase(gettext("%(name)s lost"), { name: { name: loser } }));
  Object.assign(link, { href: matchUrl(replayUrl, match), target: "_blank" });
  return element("li", "", link, " ", element("time", "muted", WHEN.format(at)));
}

/** @param {State} state */
export function drawScore(state) {
  const { score } = state;
  const root = find("#score");
  const people = presentSeats(state).filter((seat) => !seat.bot).length;
  // Alone with bots, the bonnets beside the seats say enough.
  root.hidden = !score || state.matches === 0 || people + score.former.length < 2;
  if (!score || root.hidden) return;
  drawScoreRows(state, score.former);
  // The result shows their wins. Their losses beside it would read as the opposite score.
  find(".score__table").hidden = state.slow && hasRunningScore(state);
  syncChildren(find("#recent"), score.recent, ({ match, loser }) => match + loser, recentItem);
  showIf(root, { recent: score.recent.length > 0 });
}
