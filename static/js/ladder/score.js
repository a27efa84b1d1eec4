// A duel's score, as a row of pips: round ones to win, and square ones to lose.

import { element, find } from "../lib/dom.js";
import { fill } from "../lib/phrase.js";
import { LOSSES_TO_LOSE, WINS_NEEDED } from "../table/duel.js";

/** @import { Duel } from "../table/protocol.js" */

/** @param {Duel} duel */
export const isMatchPoint = (duel) => !duel.outcome && duel.won === WINS_NEEDED - 1;

/**
 * @param {number} length
 * @param {number} filled
 * @param {string} kind
 */
const pips = (length, filled, kind) =>
  Array.from({ length }, (_, index) => element("i", index < filled ? `${kind} is-filled` : kind));

/** @param {Duel} duel */
export function drawScore({ won, lost }) {
  const score = find("#duel-score");
  score.replaceChildren(...pips(WINS_NEEDED, won, ""), ...pips(LOSSES_TO_LOSE, lost, "is-loss"));
  score.title = fill(gettext("Won %(won)s, lost %(lost)s"), { won, lost });
  score.setAttribute("aria-label", score.title);
  score.hidden = false;
}
