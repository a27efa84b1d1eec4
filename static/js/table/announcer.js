// Speaks each change once through the live region, and says in the tab's title when to act.

import { element, find } from "../lib/dom.js";
import { counted, phrase, write } from "../lib/phrase.js";
import { describeDraw, describeResult, describeTurn } from "./sentences.js";
import { amHost, justFinished, mustAct, mySeat, newDraws, stepKey } from "./state.js";

/** @import { Phrase } from "../lib/phrase.js" */
/** @import { State } from "./protocol.js" */

const LINES_KEPT = 20;
const region = find("#announcements");
const plainTitle = document.title;

/** @param {Phrase} sentence */
export function announce(sentence) {
  region.append(write(element("p"), sentence));
  while (region.children.length > LINES_KEPT) region.children[0].remove();
}

/**
 * @param {State} state
 * @param {State} previous
 * @returns {Generator<Phrase>}
 */
function* seatNews(state, previous) {
  for (const seat of state.seats) {
    const before = previous.seats.find(({ id }) => id === seat.id);
    const mine = seat === mySeat(state);
    if (!before) {
      yield phrase`${seat} sat down.`;
    } else if (state.phase === "playing" && before.cards && seat.cards === 0) {
      yield mine ? phrase`You are safe!` : phrase`${seat} is safe.`;
    } else if (seat.voted && !before.voted && !mine) {
      yield phrase`${seat} wants a rematch.`;
    } else if (seat.away && !before.away && mine) {
      yield phrase`You are marked as away, so your turns are short.`;
    }
  }
  for (const seat of previous.seats) {
    const after = state.seats.find(({ id }) => id === seat.id);
    if (!seat.left && (!after || after.left)) yield phrase`${seat} left the table.`;
  }
  if (amHost(state) && !amHost(previous)) yield phrase`You are the host now.`;
}

/**
 * @param {State} state
 * @param {State | null} previous
 * @returns {Generator<Phrase>}
 */
function* news(state, previous) {
  const playing = state.phase === "playing";
  if (previous) {
    if (playing && state.match !== previous.match) {
      const held =
        state.you === null ? "" : ` You hold ${counted(state.hand?.length ?? 0, "card")}.`;
      yield phrase`The cards are dealt.${held}`;
    }
    for (const draw of newDraws(state, previous)) yield describeDraw(draw, state);
    yield* seatNews(state, previous);
    if (playing && !state.paused !== !previous.paused) {
      yield phrase`The clock is ${state.paused ? "paused" : "running again"}.`;
    }
  }
  if (justFinished(state, previous)) yield describeResult(state);
  if (mustAct(state) && (!previous || stepKey(state) !== stepKey(previous))) {
    yield describeTurn(state);
  }
}

/**
 * @param {State} state
 * @param {State | null} previous
 */
export function announceChanges(state, previous) {
  for (const sentence of news(state, previous)) announce(sentence);
  document.title = mustAct(state) ? `Your turn! · ${plainTitle}` : plainTitle;
}
