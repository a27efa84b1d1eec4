// Offers the host of a full table a way to make room: quietly, until someone is waiting for a seat.

import { ruleset } from "../../lib/deck.js";
import { find, onClick, showIf } from "../../lib/dom.js";
import { phrase, write } from "../../lib/phrase.js";
import { amHost, callers, isFull, presentSeats } from "../state.js";

/** @import { Send, State } from "../protocol.js" */

const root = find("#room-for-more");
const roomiest = find("#widen").dataset.rules ?? "";

/** @param {State} state */
function describeLimit(state) {
  const { rules, max_seats: count } = state;
  const waiting = callers(state);
  const bots = presentSeats(state).filter((seat) => seat.bot).length;
  const values = { name: waiting[bots] ?? "", rules: ruleset(rules).name, count };
  if (waiting.length > bots) {
    const sentence = ngettext(
      "%(name)s would like to join, but %(rules)s seats %(count)s.",
      "%(name)s would like to join, but %(rules)s seats %(count)s.",
      count,
    );
    return phrase(sentence, values);
  }
  if (waiting.length) return gettext("At the next deal, bots give up their seats to the queue.");
  const sentence = ngettext(
    "More friends coming? %(rules)s seats %(count)s.",
    "More friends coming? %(rules)s seats %(count)s.",
    count,
  );
  return phrase(sentence, values);
}

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createFullTable(send) {
  onClick("#widen", () => send({ type: "configure", rules: roomiest }));

  return (state) => {
    const asked = callers(state).length > 0;
    const canWiden = state.max_seats < ruleset(roomiest).maxSeats;
    root.hidden = !amHost(state) || state.for_two || !isFull(state) || !(canWiden || asked);
    root.classList.toggle("notice", asked);
    write(find("p", root), describeLimit(state));
    showIf(root, { "can-widen": canWiden });
  };
}
