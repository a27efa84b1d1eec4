// What the table says about a match, in words.

import { describeCard, ruleset } from "../lib/deck.js";
import { phrase } from "../lib/phrase.js";
import { amSource, seatAt } from "./state.js";

/** @import { Phrase } from "../lib/phrase.js" */
/** @import { Draw, State } from "./protocol.js" */

/**
 * @param {State} state
 * @param {number | null} number
 * @param {string} you What to call the viewer.
 */
function who(state, number, you = "you") {
  return number === state.you ? you : (seatAt(state, number) ?? "someone");
}

/**
 * What is happening now.
 * @param {State} state
 * @returns {Phrase}
 */
export function describeTurn(state) {
  if (state.phase !== "playing") return phrase`That was the last draw…`;
  const mover = who(state, state.turn);
  const source = who(state, state.source);
  if (state.step === "offer") {
    return amSource(state)
      ? phrase`Arrange your cards for ${mover}`
      : phrase`${source} is arranging cards for ${mover}`;
  }
  return state.turn === state.you
    ? phrase`Your turn: take a card from ${source}`
    : phrase`${mover} is taking a card from ${source}`;
}

/**
 * @param {Draw} draw
 * @param {State} state
 */
export function describeDraw(draw, state) {
  const rules = state.reveal?.rules ?? state.rules;
  const card = draw.card ? describeCard(draw.card, rules).inSentence : "a card";
  const late = draw.auto ? "Time ran out. " : "";
  const ending = draw.paired ? " and made a pair." : ".";
  const mover = who(state, draw.by, "You");
  return phrase`${late}${mover} took ${card} from ${who(state, draw.from)}${ending}`;
}

/**
 * @param {State} state A finished one.
 * @returns {Phrase}
 */
export function describeResult(state) {
  if (!state.result || !state.reveal) return [];
  const mine = seatAt(state, state.you)?.id === state.reveal.loser_id;
  if (state.result.reason === "forfeit") return phrase`${mine ? "You" : state.result} gave up`;
  const title = ruleset(state.reveal.rules).losersTitle;
  return mine ? phrase`You are ${title}!` : phrase`${state.result} is ${title}!`;
}
