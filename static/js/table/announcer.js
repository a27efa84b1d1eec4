// Speaks each change once through the live region, and says in the tab's title when to act.

import { element, find } from "../lib/dom.js";
import { fill, phrase, write } from "../lib/phrase.js";
import {
  describeDeal,
  describeDraw,
  describeReading,
  describeResult,
  describeTurn,
} from "./sentences.js";
import { amHost, isNewToMe, justFinished, mustAct, mySeat, newDraws } from "./state.js";

/** @import { Phrase } from "../lib/phrase.js" */
/** @import { State } from "./protocol.js" */

const LINES_KEPT = 20;
const region = find("#announcements");
const plainTitle = document.title;
const urgentTitle = fill(gettext("Your turn! · %(title)s"), { title: plainTitle });

/** @param {Phrase} sentence */
export function announce(sentence) {
  region.append(write(element("p"), sentence));
  while (region.children.length > LINES_KEPT) region.children[0].remove();
}

/** It has named cards, and the device is going to someone else. */
export function forgetAnnouncements() {
  region.replaceChildren();
}

/**
 * @param {State} state
 * @param {State} previous
 * @returns {Generator<Phrase>}
 */
function* seatNews(state, previous) {
  for (const seat of state.seats) {
    const before = [...previous.seats, ...previous.resting].find(({ id }) => id === seat.id);
    const mine = seat === mySeat(state);
    if (!before) {
      yield phrase(gettext("%(name)s sat down."), { name: seat });
    } else if (state.phase === "playing" && before.cards && seat.cards === 0) {
      // Translators: A player is safe once they have no cards left.
      yield mine ? gettext("You are safe!") : phrase(gettext("%(name)s is safe."), { name: seat });
    } else if (seat.voted && !before.voted && !mine) {
      yield phrase(gettext("%(name)s wants a rematch."), { name: seat });
    } else if (seat.away && !before.away && mine) {
      yield gettext("You are marked as away, so your turns are short.");
    }
  }
  for (const seat of previous.seats) {
    const after = state.seats.find(({ id }) => id === seat.id);
    if (state.resting.some(({ id }) => id === seat.id)) {
      yield phrase(gettext("%(name)s is offline, and sits this match out."), { name: seat });
    } else if (!seat.left && (!after || after.left)) {
      yield phrase(gettext("%(name)s left the table."), { name: seat });
    }
  }
  if (amHost(state) && !amHost(previous)) yield gettext("You are the host now.");
}

/**
 * @param {State} state
 * @param {State | null} previous
 * @returns {Generator<Phrase>}
 */
function* news(state, previous) {
  const playing = state.phase === "playing";
  if (previous) {
    if (playing && state.match !== previous.match) yield describeDeal(state);
    // Whoever has skipped to the result is not kept from it by the draws that they skipped.
    const draws = newDraws(state, previous).slice(playing ? 0 : -1);
    for (const draw of draws) yield describeDraw(draw, state);
    yield* seatNews(state, previous);
    if (playing && !state.paused !== !previous.paused) {
      yield state.paused ? gettext("The clock is paused.") : gettext("The clock is running again.");
    }
    if (state.match === previous.match && playing && state.turn_seconds > previous.turn_seconds) {
      yield gettext("The table has a clock now.");
    }
  }
  if (justFinished(state, previous)) {
    yield describeResult(state);
    if (state.reading) yield describeReading(state);
  }
  if (mustAct(state) && isNewToMe(state, previous)) {
    yield describeTurn(state);
  }
}

/**
 * @param {State} state
 * @param {State | null} previous
 */
export function announceChanges(state, previous) {
  for (const sentence of news(state, previous)) announce(sentence);
  document.title = mustAct(state) ? urgentTitle : plainTitle;
}
