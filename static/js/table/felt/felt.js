// The match in play: puts the seats, the fans, the hand, the pile and the sentence on the felt.

import { cardBack, cardFace } from "../../lib/art.js";
import {
  element,
  find,
  findAll,
  isShown,
  onClick,
  setProperties,
  setText,
  showIf,
  syncChildren,
} from "../../lib/dom.js";
import { fill, write } from "../../lib/phrase.js";
import { describeDraw, describeTurn } from "../sentences.js";
import {
  amHost,
  amSeated,
  amSource,
  canSkip,
  isNewToMe,
  mustAct,
  mustDraw,
  mustOffer,
  mySeat,
  onTheClock,
  seatAt,
  stepKey,
} from "../state.js";
import { drawAcross, watchCard } from "./across.js";
import { arrangementFor } from "./arrangement.js";
import { createCountdown } from "./countdown.js";
import { Fan } from "./fan.js";
import { OwnFan } from "./own-fan.js";
import { drawSeats } from "./seats.js";
import { SourceFan } from "./source-fan.js";
import { tipFor } from "./tips.js";

/** @import { Point, Send, State } from "../protocol.js" */
/** @typedef {ReturnType<typeof createFelt>} Felt */

const HELD = { widest: 108, narrowest: 30, exposed: 0.32, strip: 0, headroom: 0 };
const MOST_IN_PILE = 10;
const EARLIER_DRAWS = 2;

const root = find("#felt");
const stage = find("#stage");

/**
 * @param {Fan} hand
 * @param {string[]} cards
 * @param {State} state
 */
function drawHand(hand, cards, { rules, maids, last, you }) {
  hand.show(cards, (card) => element("li", "fan__card", cardFace(card, rules)), HELD);
  hand.mark("is-maid", ...(maids ?? []));
  hand.mark("is-new", last?.by === you ? last.card : null);
}

/** @param {State} state */
function drawPile(state) {
  const count = state.seats.reduce((sum, seat) => sum + (seat.pairs ?? 0), 0);
  const layers = Array.from({ length: Math.min(count, MOST_IN_PILE) }, (_, index) => index);
  syncChildren(find("#pile"), layers, String, (index) => {
    const card = element("i", "", cardBack());
    setProperties(card, { angle: `${((index * 47) % 70) - 35}deg` });
    return card;
  });
  const brief = ngettext("%(count)s pair", "%(count)s pairs", count);
  const inWords = ngettext("%(count)s pair discarded", "%(count)s pairs discarded", count);
  setText(find("#pile-count"), fill(brief, { count }));
  setText(find("#pile-in-words"), fill(inWords, { count }));
}

/**
 * Bots draw faster than anyone reads, so the lines before the latest stay a while.
 * @param {State} state
 */
function drawLatest(state) {
  write(find("#latest"), state.last ? describeDraw(state.last, state) : "");
  syncChildren(
    find("#earlier"),
    (state.log ?? []).slice(-1 - EARLIER_DRAWS, -1),
    (draw) => `${state.match}:${draw.move}:${state.you}`,
    (draw) => write(element("li"), describeDraw(draw, state)),
  );
}

/** Whether the player's turn may take the focus: never from a control that they are using. */
function focusIsIdle() {
  const focused = document.activeElement;
  return !focused || focused === document.body || stage.contains(focused) || !isShown(focused);
}

/** @param {Send} send */
export function createFelt(send) {
  const source = new SourceFan(send);
  const own = new OwnFan(send);
  const hand = new Fan(find("#hand"));
  const drawCountdown = createCountdown();
  /** @type {State | null} */
  let shown = null;
  /** It may belong to a move that is still in the queue. */
  let finger = /** @type {{step: string, index: number | null} | null} */ (null);
  /** A focused card is a pointed finger, so only a player at the keyboard is put on one. */
  let byKeyboard = false;
  addEventListener("keydown", () => (byKeyboard = true), true);
  addEventListener("pointerdown", () => (byKeyboard = false), true);
  onClick("#skip", () => send({ type: "skip", match: shown?.match }));
  onClick("[data-hurry]", () =>
    send({ type: "hurry", match: shown?.match, move: shown?.move, step: shown?.step }),
  );

  function drawFinger() {
    const current = shown && finger?.step === stepKey(shown) && !mustDraw(shown);
    find("#finger").hidden = true;
    for (const { fan } of [source, own]) fan.pointAt(current ? (finger?.index ?? null) : null);
  }

  /** Puts the focus on the player's move, or else where their next one will come. */
  function focus() {
    const control = shown && mustDraw(shown) ? source.fan.cards[0] : find("#offer");
    (byKeyboard && isShown(control) ? control : stage).focus({ preventScroll: true });
  }

  /** @param {State} state */
  function draw(state) {
    const newStep = isNewToMe(state, shown);
    const me = mySeat(state);
    const faceUp = state.bluff && amSource(state);
    const held = state.bluff && me ? arrangementFor(state).order : (state.hand ?? []);
    const tip = tipFor(state);
    shown = state;

    root.classList.toggle("table--acting", mustAct(state));
    root.classList.toggle("table--watching", !me);
    root.classList.toggle("table--showing", faceUp);
    root.classList.toggle("table--teaching", Boolean(tip));
    root.classList.toggle("table--timed-out", !!state.last?.auto && !state.paused && !state.duel);
    showIf(root, {
      seated: Boolean(me),
      arranging: mustOffer(state),
      paused: Boolean(state.paused && amSeated(state) && state.run_by_players),
      "me-away": Boolean(me?.away && me.cards),
      "can-skip": canSkip(state),
      "can-hurry":
        !state.by_turns && amHost(state) && seatAt(state, onTheClock(state))?.connected === false,
      tip: Boolean(tip),
    });
    const hurry =
      state.step === "offer" ? gettext("Offer for them now") : gettext("Draw for them now");
    for (const button of findAll("[data-hurry]")) setText(button, hurry);
    write(find("#status"), describeTurn(state));
    setText(find("#tip"), tip);
    drawLatest(state);
    drawSeats(state);
    drawAcross(state);
    if (newStep) watchCard(null);
    drawPile(state);
    drawHand(hand, faceUp ? [] : held, state);
    own.draw(state, faceUp);
    source.draw(state, !faceUp);
    drawFinger();
    drawCountdown(state);
    if (newStep && mustAct(state) && focusIsIdle()) focus();
  }

  return {
    draw,
    focus,
    hand,
    sourceFan: source.fan,
    ownFan: own.fan,

    /**
     * @param {Point} point
     * @param {State} newest
     */
    point({ move, index, after }, newest) {
      const step = stepKey({ ...newest, move, step: "draw" });
      setTimeout(() => {
        if (shown?.match === newest.match && move < (shown.move ?? 0)) return;
        finger = { step, index };
        drawFinger();
        if (shown && amSource(shown)) watchCard(stage.querySelector(".is-pointed"));
      }, after ?? 0);
    },

    refused() {
      source.release();
      own.release();
    },
  };
}
