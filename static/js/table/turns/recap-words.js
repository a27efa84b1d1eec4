// What the recap says.

import { ruleset } from "../../lib/deck.js";
import { phrase } from "../../lib/phrase.js";

/** @import { Phrase } from "../../lib/phrase.js" */
/** @import { MissedDraw, State } from "../protocol.js" */

/**
 * What a draw meant for the owner of the fan, from nothing but their own cards.
 * @param {MissedDraw} draw
 * @param {State} state
 * @returns {Phrase} Empty if there is nothing to add.
 */
export function remarkOn(draw, state) {
  const { by, from, card, index, raised, paired, auto, fan, maids, trail } = draw;
  if (!card || from !== state.you) return "";
  const { suspect } = ruleset(state.reveal?.rules ?? state.rules);
  const values = { name: state.seats[by], card: suspect };
  if (maids.includes(card)) {
    return paired ? "" : phrase(gettext("Ha! Now %(name)s holds %(card)s."), values);
  }
  if (trail.some(([place]) => maids.includes(fan?.[place ?? -1] ?? ""))) {
    return phrase(gettext("So close! That finger touched %(card)s."), values);
  }
  if (raised === null || auto) return "";
  if (raised === index) return phrase(gettext("%(name)s took the bait!"), values);
  return phrase(gettext("%(name)s did not fall for your raised card."), values);
}
