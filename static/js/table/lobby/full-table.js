// Offers the host of a full table a way to make room: quietly, until someone asks for a seat.

import { ruleset } from "../../lib/deck.js";
import { find, isShown, onClick, showIf } from "../../lib/dom.js";
import { phrase, write } from "../../lib/phrase.js";
import { announce } from "../announcer.js";
import { play } from "../sound.js";
import { amHost, isFull } from "../state.js";

/** @import { Knock, Send, State } from "../protocol.js" */

const root = find("#room-for-more");
const roomiest = find("#widen").dataset.rules ?? "";

/**
 * @param {State} state
 * @param {Knock | null} knocker
 */
function describeLimit({ rules, max_seats: count }, knocker) {
  const sentence = knocker
    ? ngettext(
        "%(name)s would like to join, but %(rules)s seats %(count)s.",
        "%(name)s would like to join, but %(rules)s seats %(count)s.",
        count,
      )
    : ngettext(
        "More friends coming? %(rules)s seats %(count)s.",
        "More friends coming? %(rules)s seats %(count)s.",
        count,
      );
  return phrase(sentence, { name: knocker ?? "", rules: ruleset(rules).name, count });
}

/** @param {Send} send */
export function createFullTable(send) {
  /** @type {State | null} */
  let shown = null;
  /** @type {Knock | null} */
  let knocker = null;

  const lastBot = () => shown?.seats.filter((seat) => seat.bot).at(-1);
  onClick("#widen", () => send({ type: "configure", rules: roomiest }));
  onClick("#free-bot", () => send({ type: "remove", id: lastBot()?.id }));

  /** @param {State} state */
  function draw(state) {
    if (!isFull(state) || state.match !== shown?.match) knocker = null;
    shown = state;
    const canWiden = state.max_seats < ruleset(roomiest).maxSeats;
    root.hidden = !amHost(state) || !isFull(state) || !(canWiden || knocker);
    root.classList.toggle("notice", Boolean(knocker));
    write(find("p", root), describeLimit(state, knocker));
    showIf(root, { "can-widen": canWiden, "can-free-bot": Boolean(knocker && lastBot()) });
  }

  return {
    draw,

    /** @param {Knock} knock */
    knock(knock) {
      if (!shown) return;
      // Asking again and again must not keep moving the host's page.
      const isNews = knocker === null;
      knocker = knock;
      draw(shown);
      if (!isNews || !isShown(root)) return;
      root.scrollIntoView({ block: "nearest" });
      announce(
        phrase(gettext("%(name)s would like to join, but the table is full."), { name: knock }),
      );
      play("knock");
    },
  };
}
