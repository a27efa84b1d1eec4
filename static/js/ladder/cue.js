// Until this browser has taken a card in a duel, a hand shows what to tap.

import { find, fromTemplate, onClick } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { felt } from "../table/main.js";
import { lookAt } from "./pointing.js";

/** @import { Duel } from "../table/protocol.js" */

const TAUGHT = "taught.pointing";

const hand = fromTemplate("#pointing-finger");
hand.classList.add("pointer--cue");

/** @param {Duel} duel One that has not been answered, or with no answers left, a calm one. */
function cardToTry({ faces, answers_left: left }) {
  const wanted = left ? null : "calm";
  const cards = felt.sourceFan.cards.filter((_, at) => lookAt(faces, at) === wanted);
  return cards[cards.length >> 1];
}

/**
 * @param {"card" | "button" | null} aim
 * @param {Duel} duel
 */
export function drawCue(aim, duel) {
  const target = aim === "card" ? cardToTry(duel) : find("#take");
  if (!aim || !target || recall(TAUGHT)) hand.remove();
  else if (!target.contains(hand)) target.append(hand);
}

onClick("#take", (button) => button.matches("[aria-disabled=false]") && remember(TAUGHT, true));
