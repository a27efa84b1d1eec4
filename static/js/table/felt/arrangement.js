// The order in which the player holds their cards in bluff play, and which one is raised.
// It is kept in the browser, so it outlasts a reload, and two tabs share it. The order also outlasts
// a turn, but a card is raised for one offer only: left up, it would be a tell that nobody chose.

import { recall, remember } from "../../lib/storage.js";
import { code } from "../page.js";

/** @import { State } from "../protocol.js" */
/** @typedef {Pick<State, "match" | "move"> & {order: string[], raised: string | null}} Arrangement */

const MOST_ON_A_DEVICE = 8;

/** @param {number} place Among the seats on this device. */
const keyAt = (place) => (place > 0 ? `fan.${code}.${place}` : `fan.${code}`);
/** @param {State} state */
const keyOf = ({ you, yours }) => keyAt(yours.indexOf(you ?? -1));

/**
 * @param {string[]} order
 * @param {string[]} cards
 */
function withEachAtRandom(order, cards) {
  const result = [...order];
  for (const card of cards) result.splice(Math.floor(Math.random() * (result.length + 1)), 0, card);
  return result;
}

/**
 * @param {State} state
 * @param {Arrangement} arrangement
 */
export function keep(state, arrangement) {
  remember(keyOf(state), arrangement);
  return arrangement;
}

export function forgetArrangement() {
  for (let place = 0; place < MOST_ON_A_DEVICE; place++) remember(keyAt(place), undefined);
}

/**
 * The kept arrangement, brought up to date with the hand. A new card goes in at a random place,
 * or the player it came from could follow it.
 * @param {State} state
 */
export function arrangementFor(state) {
  const { match, move, hand } = state;
  const stored = /** @type {Arrangement | undefined} */ (recall(keyOf(state)));
  const before = stored?.match === match && Array.isArray(stored.order) ? stored : null;
  const held = hand ?? [];
  const kept = [...new Set(before?.order)].filter((card) => held.includes(card));
  const order = withEachAtRandom(
    kept,
    held.filter((card) => !kept.includes(card)),
  );
  const raised = kept.find((card) => card === before?.raised && before.move === move) ?? null;
  return keep(state, { match, move, order, raised });
}

/** @param {Arrangement} arrangement */
export function shuffled(arrangement) {
  return { ...arrangement, order: withEachAtRandom([], arrangement.order) };
}

/**
 * @param {Arrangement} arrangement
 * @param {string} card
 * @param {number} index
 */
export function moved(arrangement, card, index) {
  const order = arrangement.order.filter((other) => other !== card);
  order.splice(Math.max(0, index), 0, card);
  return { ...arrangement, order };
}
