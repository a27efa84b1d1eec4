// The loser in the bonnet, the card that did it, and the confetti.

import { cardBack, cardFace, characterArt } from "../../lib/art.js";
import { ruleset } from "../../lib/deck.js";
import { element, find, setProperties } from "../../lib/dom.js";
import { isPlayful, loserOf } from "../state.js";

/** @import { Reveal, State } from "../protocol.js" */

const CONFETTI = 28;

export function confetti() {
  return Array.from({ length: CONFETTI }, (_, index) => {
    const scrap = element("i");
    setProperties(scrap, { across: index / CONFETTI, chance: Math.random() });
    return scrap;
  });
}

/**
 * Sets the scene once for each match, so that its animation plays once.
 * @param {State} state
 * @param {Reveal} reveal
 * @param {boolean} won Whether the viewer has something to celebrate.
 */
export function unveil(state, { card, removed, rules }, won) {
  const loser = loserOf(state);
  /** @param {string} code */
  const turned = (code) => element("span", "reveal__card", cardBack(), cardFace(code, rules));
  // A loser who has gone leaves the bonnet behind.
  const face = loser ? characterArt(loser.avatar, "avatar") : "";
  find("#reveal").replaceChildren(
    element("span", "portrait portrait--bonnet", face, characterArt("bonnet", "portrait__bonnet")),
    ...(card ? [turned(card)] : []),
    ...(ruleset(rules).revealsRemoved && removed ? [turned(removed)] : []),
  );
  find("#reveal").classList.toggle("reveal--playful", isPlayful(state));
  find("#confetti").replaceChildren(...(card && (won || isPlayful(state)) ? confetti() : []));
}
