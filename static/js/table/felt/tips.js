// A first match explains itself, one line at a time. So does a first match of bluff play.

import { ruleset } from "../../lib/deck.js";
import { fill } from "../../lib/phrase.js";
import { recall, remember } from "../../lib/storage.js";
import { awaitsAbsentee, isAttending } from "../attention.js";
import { amSource, mustDraw, mustOffer, mySeat, seatAt, seatsHere } from "../state.js";

/** @import { State } from "../protocol.js" */

const hasKeyboard = matchMedia("(hover: hover)");

/** @param {State} state */
const lesson = (state) => `taught.${state.rules}.${state.bluff ? "bluff" : "blind"}`;

/** @param {State} state */
function bluffTip(state) {
  if (mustOffer(state)) {
    return hasKeyboard.matches
      ? gettext(
          "Click a card to raise it as bait. Drag it, or press Shift and an arrow, to move it.",
        )
      : gettext("Tap a card to raise it as bait. Drag it to move it.");
  }
  if (mustDraw(state)) {
    return state.raised === null
      ? gettext("They can see your finger. Glide over the cards, then pick one.")
      : gettext("One card is raised. Is it a gift or a trap?");
  }
  return amSource(state) ? gettext("They see only the backs. Keep a straight face!") : "";
}

/** @param {State} state */
function blindTip(state) {
  const { pairingTip, suspect, losingCard } = ruleset(state.rules);
  if (mustDraw(state)) return pairingTip;
  if (state.maids?.length && (state.move ?? 0) > 1) {
    return fill(gettext("Shh! You hold %(card)s. Hope that someone takes it."), { card: suspect });
  }
  if ((state.move ?? 0) > 2 * state.seats.length) return "";
  const aim = gettext("Pair off all your cards. Whoever is left with %(card)s loses.");
  return fill(aim, { card: losingCard });
}

/**
 * With nobody looking on, a player would simply tap, and leave nothing to watch later.
 * @param {State} state
 */
function isDrawnUnwatched(state) {
  const source = seatAt(state, state.source);
  if (!state.by_turns || !state.bluff || !mustDraw(state) || !source) return false;
  return !seatsHere(state).includes(source) && !isAttending(source);
}

/**
 * @param {State} state
 * @returns {string} Empty if there is nothing to explain.
 */
export function tipFor(state) {
  const me = mySeat(state);
  if (state.phase !== "playing") return "";
  if (state.hold === "waiting") return gettext("Waiting for everyone to come back");
  if (state.hold === "paused") return gettext("The organiser has paused the clock.");
  if (state.paused) return gettext("Paused: the clock and the bots are waiting.");
  // A duel has a coach.
  if (!me || state.duel) return "";
  if (me.cards === 0) return gettext("You are safe! Stay to see who loses.");
  if (me.away) return gettext("You are marked as away, so your turns are short.");
  if (awaitsAbsentee(state)) return "";
  if (!me.picture_help && isDrawnUnwatched(state)) {
    return gettext("Slide over the cards before you pick. They will see your finger wander!");
  }
  if (me.picture_help || recall(lesson(state))) return "";
  return (state.bluff && bluffTip(state)) || blindTip(state);
}

/** @param {State} state A match that the player has seen to its end. */
export function finishLesson(state) {
  remember(lesson(state), true);
}
