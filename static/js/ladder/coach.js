// What the felt says in a duel. The first rung teaches the whole idea, one line at a time.

import { fill } from "../lib/phrase.js";
import { opponentOf } from "../table/duel.js";
import { mustDraw, mustOffer } from "../table/state.js";
import { showsTheTell } from "./report.js";
import { isMatchPoint } from "./score.js";

/** @import { Duel, State } from "../table/protocol.js" */
/** @import { Report } from "./report.js" */

/** @param {State} state Whether either seat has yet to draw. */
const isOpening = (state) => (state.move ?? 0) < 2;

/**
 * @param {State} state
 * @param {Report} report
 */
function lesson(state, { matches }) {
  const holdingHer = Boolean(state.maids?.length);
  if (mustDraw(state)) {
    if (!matches.length && isOpening(state)) {
      return gettext("Win five matches before you lose three. %(name)s has habits: spot them!");
    }
    if (holdingHer) return gettext("You hold the Old Maid, so any of these is safe.");
    return showsTheTell(matches)
      ? gettext("Your notebook shows where %(name)s hides the Old Maid. Keep away from there!")
      : gettext("%(name)s always hides the Old Maid the same way. Guess for now, and look later.");
  }
  if (!mustOffer(state)) return "";
  if (!holdingHer) return gettext("You have nothing to hide. Offer your cards as they are.");
  return matches.some(({ yours }) => yours.length)
    ? gettext("Your notebook shows which card %(name)s takes. Put the Old Maid there!")
    : gettext("You hold the Old Maid! Drag her anywhere, or tap a card to raise it.");
}

/**
 * @param {State} state
 * @param {Duel} duel
 * @param {Report} report
 * @param {boolean} teaching
 * @returns {string} Empty if there is nothing to say.
 */
export function coachLine(state, duel, report, teaching) {
  if (state.phase !== "playing") return "";
  const name = opponentOf(state)?.name ?? "";
  const opening = isOpening(state);
  if (opening && isMatchPoint(duel) && report.guess === null) {
    return gettext("One more win ends the duel. For a star, name the tell in your notebook first.");
  }
  if (teaching) return fill(lesson(state, report), { name });
  if (!opening || duel.won + duel.lost) return "";
  return fill(gettext("%(name)s: “%(line)s”"), { name, line: report.line });
}
