// A duel in words. The numbers are those of games/table/duels.py.

import { fill, phrase } from "../lib/phrase.js";

/** @import { Duel, State } from "./protocol.js" */

export const WINS_NEEDED = 5;
export const LOSSES_TO_LOSE = 3;

/** @param {State} state */
export const opponentOf = (state) => state.seats.find((seat) => seat.bot);

/**
 * @param {State} state
 * @param {Duel} duel One that is over.
 */
export function describeOutcome(state, { outcome }) {
  if (outcome === "won") return gettext("You win the duel!");
  const gaveUp = state.result?.reason === "forfeit";
  const words = gaveUp ? gettext("You gave up against %(name)s") : gettext("%(name)s wins the duel");
  return phrase(words, { name: opponentOf(state) ?? "" });
}

/** @param {Duel} duel */
export function describeScore({ won, lost, outcome }) {
  if (outcome) return fill(gettext("Won %(won)s, lost %(lost)s"), { won, lost });
  const wins = WINS_NEEDED - won;
  const losses = LOSSES_TO_LOSE - lost;
  const ahead = ngettext("%(count)s more win to go.", "%(count)s more wins to go.", wins);
  const behind = ngettext("%(count)s more loss ends it.", "%(count)s more losses end it.", losses);
  return `${fill(ahead, { count: wins })}\n${fill(behind, { count: losses })}`;
}
