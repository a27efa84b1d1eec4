// How a duel stands between matches, in words.

import { fill, phrase } from "../lib/phrase.js";
import { describeResult } from "../table/sentences.js";
import { evidenceIn } from "./report.js";
import { livesLeft, livesLost, WINS_NEEDED } from "./score.js";

/** @import { Duel } from "../table/protocol.js" */
/** @import { Scene } from "./duel.js" */

/** One telling face gives the first opponent away. The others need a pattern. */
const FANS_FOR_A_PATTERN = 3;

/** @param {Duel} duel Whether the latest thing to happen was a miss in a showdown. */
export const hasJustMissed = ({ accused }) => accused !== null && accused.index !== accused.maid;

/** @param {Scene} scene */
export function headline({ state, duel, name }) {
  if (duel.outcome === "won") return gettext("You win the duel!");
  if (duel.gave_up) {
    return fill(gettext("You gave up at %(won)s–%(lost)s"), { won: duel.won, lost: livesLost(duel) });
  }
  if (duel.outcome) return phrase(gettext("%(name)s wins the duel"), { name: { name } });
  return hasJustMissed(duel) ? gettext("That wasn’t her!") : describeResult(state);
}

/** @param {Duel} duel */
export function describeScore(duel) {
  const { won, lost } = duel;
  if (duel.star) return gettext("Three in a row: the star is yours!");
  if (duel.gave_up) return "";
  if (duel.outcome) return fill(gettext("Won %(won)s, lost %(lost)s"), { won, lost });
  const wins = WINS_NEEDED - won;
  const lives = livesLeft(duel);
  const ahead = ngettext("%(count)s more win to go.", "%(count)s more wins to go.", wins);
  const left = ngettext("%(count)s life left.", "%(count)s lives left.", lives);
  return `${fill(ahead, { count: wins })} ${fill(left, { count: lives })}`;
}

/** @param {Scene} scene Whether the notebook shows enough to make a showdown more than a guess. */
export function isWorthCalling({ duel, report, firstRung }) {
  if (!report || !duel.can_call || hasJustMissed(duel)) return false;
  const needed = firstRung && report.look_for === "face" ? 1 : FANS_FOR_A_PATTERN;
  return evidenceIn(report).length >= needed;
}

/**
 * What the coach says between matches, on the rungs that have one.
 * @param {Scene} scene
 */
export function nextStep(scene) {
  const { duel, report, name } = scene;
  if (!report?.look_for || duel.outcome) return "";
  if (hasJustMissed(duel)) return gettext("Your notebook keeps that fan. What gave her away?");
  if (isWorthCalling(scene)) {
    return fill(gettext("Spotted %(name)s’s tell in your notebook? Call a showdown!"), { name });
  }
  const hint =
    report.look_for === "face"
      ? gettext("%(name)s’s face gives the Old Maid away. Point at more cards to see how.")
      : gettext("%(name)s has a habit of where the Old Maid goes. Play on to see more fans.");
  return fill(hint, { name });
}
