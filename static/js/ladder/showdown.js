// The showdown's stage: three fans, in each of which the player must point out the Old Maid.

import { cardBack } from "../lib/art.js";
import { element, find, findAll, setText } from "../lib/dom.js";
import { createFace, watch, wear } from "../lib/face.js";
import { fill } from "../lib/phrase.js";
import { announce } from "../table/announcer.js";
import { Fan, READABLE } from "../table/felt/fan.js";
import { send } from "../table/main.js";
import { play } from "../table/sound.js";
import { describeRaised, opponentOf, Pointing } from "./pointing.js";
import { describeAccusation, SHOWDOWN_CARDS, turnedCard } from "./turned-fan.js";

/** @import { Accusation, Duel, Showdown } from "../table/protocol.js" */
/** @import { Tune } from "../table/sound.js" */
/** @import { Scene } from "./duel.js" */

const FANS = 3;
const HIT_MS = 1300;
const MISS_MS = 2000;
/** @type {Tune} */
const DRUM_ROLL = ["triangle", 0.07, [147, 147, 165, 165, 196, 196, 220, 220, 294]];

const stage = find("#showdown");
const status = find("#showdown-status");
const button = find("#accuse");

/** @param {Duel} duel Names the fan on offer. A miss costs a life, so no two share a name. */
const fanKey = ({ showdown, lost }) => showdown && `${lost}:${showdown.found}`;

/**
 * @param {number} count
 * @param {string} key
 */
const cardKeys = (count, key) => Array.from({ length: count }, (_, at) => `${key}/${at}`);

/** @param {number} found */
function drawProgress(found) {
  const marks = find("#found");
  findAll("i", marks).forEach((mark, at) => mark.classList.toggle("is-found", at < found));
  const label = fill(gettext("Found: %(found)s of %(total)s"), { found, total: FANS });
  marks.setAttribute("aria-label", label);
}

/**
 * @param {() => void} redraw
 * @returns {(scene: Scene) => boolean} Whether the stage is on show.
 */
export function createShowdown(redraw) {
  const fan = new Fan(find("#showdown-fan"));
  let face = /** @type {HTMLElement | null} */ (null);
  /** The fan that is face down on the stage. */
  let laid = /** @type {{key: string, found: number} | null} */ (null);
  /** Whether cards are turning over. Whatever follows waits for them. */
  let turning = false;

  /** @param {number} index */
  const accuse = (index) => send({ type: "accuse", index, found: laid?.found });
  const pointing = new Pointing(fan, button, accuse, redraw);
  fan.enableArrows();
  stage.addEventListener("pointermove", ({ clientX }) => {
    const { left, width } = fan.root.getBoundingClientRect();
    if (face) watch(face, Math.max(-1, Math.min(1, (2 * (clientX - left)) / width - 1)));
  });

  /**
   * @param {Scene} scene
   * @param {Accusation} accusation
   * @param {number} found Before it.
   */
  function turnOver({ state }, accusation, found) {
    const hit = accusation.index === accusation.maid;
    const keys = cardKeys(SHOWDOWN_CARDS, "turned");
    laid = null;
    turning = true;
    pointing.draw(null);
    stage.focus({ preventScroll: true });
    fan.show(keys, (key) => turnedCard(accusation, keys.indexOf(key), state), READABLE);
    if (face) wear(face, hit ? "surprise" : "smile");
    drawProgress(found + Number(hit));
    setText(status, describeAccusation(accusation));
    announce(describeAccusation(accusation));
    play(hit ? "safe" : "lose");
    setTimeout(
      () => {
        turning = false;
        redraw();
      },
      hit ? HIT_MS : MISS_MS,
    );
  }

  /**
   * @param {Showdown} showdown
   * @param {string} key
   */
  function lay({ cards, raised, found }, key) {
    laid = { key, found };
    fan.show(cardKeys(cards, key), () => element("button", "fan__card", cardBack()), READABLE);
    fan.mark("is-raised", raised);
    fan.setTabStop(0);
    if (face) wear(face, null);
    drawProgress(found);
    const task = gettext("Fan %(number)s of %(total)s: where is the Old Maid?");
    setText(status, fill(task, { number: found + 1, total: FANS }));
    announce(status.textContent ?? "");
    if (raised !== null) announce(describeRaised(raised));
    play(found ? "deal" : DRUM_ROLL);
    fan.cards[0].focus({ preventScroll: true });
  }

  return (scene) => {
    const { state, duel, name } = scene;
    const key = fanKey(duel);
    if (laid && laid.key !== key && duel.accused) turnOver(scene, duel.accused, laid.found);
    if (turning) return true;
    stage.hidden = !key;
    if (!key || !duel.showdown) {
      laid = null;
      pointing.draw(null);
      return false;
    }
    face ??= find("#showdown-face").appendChild(createFace(opponentOf(state)?.avatar ?? ""));
    if (laid?.key !== key) lay(duel.showdown, key);
    pointing.draw({ key, duel, raised: duel.showdown.raised, name, face });
    setText(button, pointing.pointed === null ? gettext("Point first") : gettext("That’s her!"));
    return true;
  };
}
