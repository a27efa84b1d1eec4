// A duel's score: a pip for each win, and a heart for each life. The numbers are those of
// games/table/duels.py.

import { find, findAll } from "../lib/dom.js";
import { fill } from "../lib/phrase.js";

/** @import { Duel } from "../table/protocol.js" */

export const WINS_NEEDED = 5;
const LIVES = 3;

/** @param {Duel} duel Giving up counts as a life in `lost`, but the player did not lose one. */
export const livesLost = (duel) => duel.lost - Number(duel.gave_up);

/** @param {Duel} duel */
export const livesLeft = (duel) => LIVES - livesLost(duel);

/** @param {Duel} duel */
export function drawScore(duel) {
  const values = { won: duel.won, needed: WINS_NEEDED, lives: livesLeft(duel) };
  const score = find("#duel-score");
  findAll("i", score).forEach((pip, at) => pip.classList.toggle("is-won", at < duel.won));
  findAll("b", score).forEach((life, at) => life.classList.toggle("is-lost", at >= values.lives));
  score.title = fill(gettext("Wins: %(won)s of %(needed)s. Lives: %(lives)s."), values);
  score.setAttribute("aria-label", score.title);
  score.hidden = false;
}
