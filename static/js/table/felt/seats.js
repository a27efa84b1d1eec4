// The seats round the felt. The viewer sits at the bottom, and play runs clockwise from there.

import { cardBack } from "../../lib/art.js";
import {
  element,
  find,
  fromTemplate,
  setProperties,
  setText,
  showIf,
  syncChildren,
} from "../../lib/dom.js";
import { fill } from "../../lib/phrase.js";
import { drawIdentity } from "../portrait.js";
import { onTheClock } from "../state.js";

/** @import { Seat, State } from "../protocol.js" */

const MOST_BACKS = 4;
const LONG_NAME = 14;

const rivals = find("#rivals");
const near = find("#near-seat");

/**
 * Gives a seat its cell in a horseshoe, for narrow screens, and its point on an arc, for wide ones.
 * @param {HTMLElement} item
 * @param {number} index
 * @param {number} count
 */
function place(item, index, count) {
  const side = Math.floor(count / 2);
  const fromEnd = Math.min(index, count - 1 - index);
  const column = fromEnd === side ? 2 : index < side ? 1 : 3;
  const rows = count === 3 ? 2 : Math.max(1, side);
  const spread = Math.min(0.98, 0.2 + count * 0.19);
  const angle = count === 1 ? 0 : (index / (count - 1) - 0.5) * Math.PI * spread;
  setProperties(item, {
    column,
    row: column === 2 ? 1 : rows - fromEnd,
    across: (1 + Math.sin(angle)) / 2,
    down: (1 - Math.cos(angle)) ** 1.8,
  });
}

/**
 * @param {HTMLElement} item
 * @param {Seat} seat
 * @param {State} state
 */
function drawSeat(item, seat, state) {
  const number = state.seats.indexOf(seat);
  const cards = seat.cards ?? 0;
  drawIdentity(item, seat, number === state.you, state);
  item.dataset.number = String(number);
  item.classList.toggle("seat--long-name", seat.name.length > LONG_NAME);
  item.classList.toggle("seat--active", number === onTheClock(state));
  item.classList.toggle("seat--source", number === state.source);
  showIf(item, { safe: cards === 0, holding: cards > 0 });
  const inWords = ngettext("%(count)s card", "%(count)s cards", cards);
  setText(find(".seat__count", item), cards);
  setText(find(".seat__tally .visually-hidden", item), fill(inWords, { count: cards }));
  const backs = Array.from({ length: Math.min(cards, MOST_BACKS) }, (_, index) => index);
  syncChildren(find(".seat__backs", item), backs, String, () => element("i", "", cardBack()));
}

/** @param {State} state */
export function drawSeats(state) {
  const first = state.you ?? 0;
  const [nearest, ...others] = [...state.seats.slice(first), ...state.seats.slice(0, first)];
  /**
   * @param {HTMLElement} list
   * @param {Seat[]} seats
   */
  const drawList = (list, seats) => {
    const items = syncChildren(
      list,
      seats,
      ({ id }) => id,
      () => fromTemplate("#seat-template"),
    );
    items.forEach((item, index) => drawSeat(item, seats[index], state));
    return items;
  };
  drawList(near, [nearest]);
  drawList(rivals, others).forEach((item, index) => place(item, index, others.length));
  find("#felt").dataset.rivals = String(others.length);
}

/** @param {number} number */
export function seatElement(number) {
  return find(`.seat[data-number="${number}"]`);
}
