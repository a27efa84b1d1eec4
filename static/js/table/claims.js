// Asks whoever may answer it whether a seat is to move to another browser.

import { find, onClick } from "../lib/dom.js";
import { phrase, write } from "../lib/phrase.js";
import { announce } from "./announcer.js";
import { play } from "./sound.js";
import { amHost, amSeated, seatAt } from "./state.js";

/** @import { Claim, Send, State } from "./protocol.js" */

/**
 * Both screens show it, so that the right one of two people who say they are Ben gets his seat.
 * @param {Claim} claim
 */
export const numberOf = ({ id }) => 100 + (parseInt(id, 16) % 900);

/**
 * @param {Claim} claim
 * @param {State} state
 */
function mayAnswer(claim, state) {
  const hosts = [state.host, state.owner].map((number) => seatAt(state, number)?.id);
  return amHost(state) || (amSeated(state) && hosts.includes(claim.seat));
}

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createClaims(send) {
  /** @type {Claim | undefined} */
  let shown;
  onClick("#approve", () => send({ type: "approve", id: shown?.id }));
  onClick("#decline", () => send({ type: "decline", id: shown?.id }));

  return (state) => {
    const claim = state.claims.find((each) => mayAnswer(each, state));
    const isNews = claim?.id !== shown?.id;
    shown = claim;
    find("#claim").hidden = !claim;
    if (!claim) return;
    const question = phrase(
      gettext("Is this %(name)s, on another device? Their screen shows the number %(number)s."),
      { name: claim, number: numberOf(claim) },
    );
    write(find("#claim-words"), question);
    if (!isNews) return;
    announce(question);
    play("knock");
  };
}
