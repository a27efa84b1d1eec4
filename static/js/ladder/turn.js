// The player's draw in a duel: pointing at the opponent's cards, and taking one.

import { find, findAll, setText } from "../lib/dom.js";
import { fill } from "../lib/phrase.js";
import { announce } from "../table/announcer.js";
import { faceAcross } from "../table/felt/across.js";
import { felt, send } from "../table/main.js";
import { isPagesMove, mustDraw, stepKey } from "../table/state.js";
import { describeRaised, opponentOf, Pointing } from "./pointing.js";

/** @import { Duel, State } from "../table/protocol.js" */

const controls = find("#taking");
const button = find("#take");

/** @param {number} count */
function drawAnswersLeft(count) {
  const eyes = find("#answers-left");
  findAll("i", eyes).forEach((eye, at) => eye.classList.toggle("is-spent", at >= count));
  const words = ngettext("%(count)s look left", "%(count)s looks left", count);
  setText(find("small", eyes), fill(words, { count }));
}

/** @param {() => void} redraw */
export function createTurn(redraw) {
  let shown = /** @type {State | null} */ (null);

  /** @param {number} index */
  function take(index) {
    // The button is about to go. From the stage, the table puts the focus on the next move.
    find("#stage").focus({ preventScroll: true });
    send({ type: "draw", match: shown?.match, move: shown?.move, index });
  }

  const pointing = new Pointing(felt.sourceFan, button, take, redraw);

  /**
   * @param {State} state
   * @param {Duel} duel
   */
  function draw(state, duel) {
    const key = stepKey(state);
    const { raised } = state;
    if (raised !== null && !isPagesMove(state) && (!shown || key !== stepKey(shown))) {
      // After the table has said whose turn it is.
      queueMicrotask(() => announce(describeRaised(raised)));
    }
    shown = state;
    const name = opponentOf(state)?.name ?? "";
    controls.hidden = !mustDraw(state);
    find("#felt").classList.toggle("table--pointing", mustDraw(state));
    pointing.draw(mustDraw(state) ? { key, duel, raised, name, face: faceAcross() } : null);
    const { pointed } = pointing;
    const label = pointed === null ? gettext("Point first") : gettext("Take card %(place)s");
    setText(find("span", button), fill(label, { place: (pointed ?? 0) + 1 }));
    drawAnswersLeft(duel.answers_left ?? 0);
    return pointing.look;
  }

  return draw;
}
