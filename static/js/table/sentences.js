// What the table says about a match, in words.

import { theCard } from "../lib/cards.js";
import { phrase } from "../lib/phrase.js";
import { amSource, seatAt } from "./state.js";

/** @import { Phrase } from "../lib/phrase.js" */
/** @import { Draw, State } from "./protocol.js" */

/** @type {Record<string, string>} */
const LOSING_CARDS = {
  classic: "the last queen",
  babanuki: "the joker",
  jijinuki: "the odd card",
  black_peter: "Black Peter",
};

/** @param {string} rules */
export const losingCard = (rules) => LOSING_CARDS[rules] ?? "the Old Maid";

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
  const card = draw.card ? theCard(draw.card, state.reveal?.rules ?? state.rules) : "a card";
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
  const title = state.reveal.rules === "black_peter" ? "Black Peter" : "the Old Maid";
  return mine ? phrase`You are ${title}!` : phrase`${state.result} is ${title}!`;
}
