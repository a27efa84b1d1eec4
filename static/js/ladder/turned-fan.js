// A showdown's cards, turned over. Only the Old Maid has a picture, since ranks are noise.

import { cardBack, cardFace } from "../lib/art.js";
import { element } from "../lib/dom.js";
import { fill } from "../lib/phrase.js";
import { lookAt, markCard } from "./pointing.js";

/** @import { Accusation, State } from "../table/protocol.js" */

export const SHOWDOWN_CARDS = 7;

/**
 * On a hit only she turns over. On a miss they all do.
 * @param {Accusation} accusation
 * @param {number} at
 * @param {State} state Its last match was lost by whoever was left with her.
 */
export function turnedCard({ index, maid, raised, faces }, at, { reveal, rules }) {
  const card = element("span", "fan__card turned", cardBack());
  if (at === maid && reveal?.card) card.append(cardFace(reveal.card, rules));
  else card.append(element("span", "card turned__blank"));
  card.classList.toggle("is-over", at === maid || index !== maid);
  card.classList.toggle("is-maid", at === maid);
  card.classList.toggle("is-raised", at === raised);
  card.classList.toggle("is-wrong", at === index && index !== maid);
  markCard(card, lookAt(faces, at));
  return card;
}

/** @param {Accusation} accusation */
export function describeAccusation({ index, maid }) {
  const words =
    index === maid
      ? gettext("Found her! She was card %(maid)s.")
      : gettext("You chose card %(place)s, but she was card %(maid)s.");
  return fill(words, { place: index + 1, maid: maid + 1 });
}
