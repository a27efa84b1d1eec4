// The motion that tells what a new state means: the deal, a draw, a pair, the Old Maid's jolt.

import { cardFace } from "../../lib/art.js";
import { find } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";
import { seatElement } from "../felt/seats.js";
import { room } from "../page.js";
import { isPagesMove, mustDraw, newDraws, stepKey } from "../state.js";
import { animate, finishMotion, fly, hideFor, hold, placeOf } from "./flight.js";

/** @import { Place } from "../felt/fan-layout.js" */
/** @import { Felt } from "../felt/felt.js" */
/** @import { Draw, State } from "../protocol.js" */

const FLIGHT_MS = 360;
const LOOK_MS = 420;
/** Less than the time between the quickest bots' draws, so that the page never falls behind. */
const GLANCE_MS = 200;
const DEAL_MS = 700;
const CARDS_DEALT = 20;
const PAIRS_SHOWN = 4;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} number */
const atSeat = (number) => placeOf(find(".seat__holding", seatElement(number)), 24, 8);
const atPile = (angle = 0) => placeOf(find("#pile"), find("#pile").clientHeight / 1.4, angle);

function atStage() {
  const stage = find("#stage");
  return placeOf(stage, Math.min(132, Math.max(64, stage.clientHeight / 1.5)));
}

/**
 * Where each of the viewer's own cards is, in the hand or in the middle.
 * @param {Felt} felt
 */
function ownCards({ hand, ownFan }) {
  const fan = ownFan.keys.length ? ownFan : hand;
  const places = fan.places();
  return new Map(fan.keys.map((key, at) => [key, { place: places[at], item: fan.cards[at] }]));
}

/**
 * @param {Place} from
 * @param {number} at
 * @param {(SVGElement | null)[]} faces
 */
function dropPair(from, at, faces = [null, null]) {
  return faces.map((face, index) => {
    const side = index ? 1 : -1;
    const held = { ...from, x: from.x + side * from.width * 0.3, angle: side * 8, faceUp: !!face };
    const look = face ? LOOK_MS / 2 : 60;
    const landed = { ...atPile(side * 20), at: at + look + FLIGHT_MS };
    return fly([{ ...held, at }, { ...held, at: at + look }, landed], face);
  });
}

/**
 * @param {State} state
 * @param {Felt} felt
 */
function deal(state, felt) {
  const hand = placeOf(felt.hand.root, Math.min(90, felt.hand.root.clientHeight / 1.6));
  /** @param {number} number */
  const target = (number) => (number === state.you ? hand : atSeat(number));
  const deck = { ...atStage(), width: 64 };
  for (let index = 0; index < CARDS_DEALT; index++) {
    const at = (index * (DEAL_MS - 250)) / CARDS_DEALT;
    fly([
      { ...deck, at },
      { ...target(index % state.seats.length), at: at + 300 },
    ]);
  }
  felt.hand.cards.forEach((card, index) => hideFor(card, DEAL_MS - 300 + index * 25));
  for (const [number, seat] of state.seats.entries()) {
    for (let index = 0; index < Math.min(seat.pairs ?? 0, PAIRS_SHOWN); index++) {
      const mine = number === state.you ? state.discards?.slice(index * 2, index * 2 + 2) : null;
      const faces = mine?.map((card) => cardFace(card, state.rules));
      dropPair(target(number), DEAL_MS + index * 150, faces);
    }
  }
  hideFor(find(".pile"), DEAL_MS + FLIGHT_MS);
  if (!mustDraw(state)) hideFor(felt.sourceFan.root, DEAL_MS);
  return hold(DEAL_MS + FLIGHT_MS);
}

/** Only this player's screen shudders, and only for a card that they know to fear. */
function jolt() {
  const timing = { delay: FLIGHT_MS, duration: LOOK_MS };
  const shudder = { translate: ["0", "-9px", "8px", "-6px", "4px", "0"] };
  return [
    animate(find("#jolt"), { opacity: [0, 0.7, 0] }, timing),
    animate(find("#motion"), shudder, timing),
  ];
}

/**
 * The viewer's own draw: the card comes forward, turns over, and joins the hand or its partner.
 * @param {string} card
 * @param {Place} origin
 * @param {State} state
 * @param {Felt} felt
 * @param {ReturnType<typeof ownCards>} heldBefore
 */
function myDraw(card, origin, state, felt, heldBefore) {
  const face = cardFace(card, state.rules);
  const shown = { ...atStage(), faceUp: true };
  const [turned, seen, landed] = [FLIGHT_MS, FLIGHT_MS + LOOK_MS, 2 * FLIGHT_MS + LOOK_MS];
  /**
   * @param {Place & {faceUp?: boolean}} from
   * @param {Place & {faceUp?: boolean}} via
   * @param {Place & {faceUp?: boolean}} to
   */
  const route = (from, via, to) => [
    { ...from, at: 0 },
    { ...via, at: turned },
    { ...via, at: seen },
    { ...to, at: landed },
  ];
  // The viewer's own fan stays in view if they must arrange it.
  const behind = isPagesMove(state) && state.step === "offer" ? felt.ownFan : felt.sourceFan;
  const clear = hideFor(behind.root, seen);
  const kept = ownCards(felt).get(card);
  if (kept) {
    const flight = fly(route(origin, shown, { ...kept.place, faceUp: true }), face);
    return [
      clear,
      flight,
      hideFor(kept.item, landed),
      ...(state.maids?.includes(card) ? jolt() : []),
    ];
  }
  const partner = state.discards?.slice(-2).find((other) => other !== card) ?? card;
  const partnerFrom = { ...(heldBefore.get(partner)?.place ?? shown), faceUp: true };
  /** @param {number} side */
  const beside = (side) => ({ ...shown, x: shown.x + side * shown.width * 0.42, angle: side * 7 });
  return [
    clear,
    fly(route(partnerFrom, beside(-1), atPile(-20)), cardFace(partner, state.rules)),
    fly(route(origin, beside(1), atPile(20)), face),
  ];
}

/**
 * @param {Draw} draw
 * @param {Place} origin
 * @param {State} state
 */
function theirDraw({ by, card, paired }, origin, state) {
  const face = card ? cardFace(card, state.rules) : null;
  const flight = fly(
    [
      { ...origin, at: 0, faceUp: !!face },
      { ...atSeat(by), at: FLIGHT_MS },
    ],
    face,
  );
  return [flight, ...(paired ? dropPair({ ...atSeat(by), width: 34 }, FLIGHT_MS) : [])];
}

/**
 * The cards that were not taken go back to their owner.
 * @param {Place[]} places
 * @param {number} source
 */
function returnFan(places, source) {
  const home = { ...atSeat(source), at: FLIGHT_MS };
  return places.map((place) => fly([{ ...place, at: 0 }, home]));
}

/** @param {Felt} felt */
function revealFan({ sourceFan }) {
  for (const animation of sourceFan.root.getAnimations()) animation.finish();
}

/**
 * The source's cards open out in the middle. They can be tapped from the first frame.
 * @param {Felt} felt
 * @param {number} source
 */
function bringFan({ sourceFan }, source) {
  const seat = atSeat(source);
  const places = sourceFan.places();
  return sourceFan.cards.map((card, index) => {
    const translate = [`${seat.x - places[index].x}px ${seat.y - places[index].y}px`, "0 0"];
    return animate(
      card.children[0],
      { translate, scale: [0.3, 1] },
      { duration: 280, easing: "ease-out" },
    );
  });
}

/**
 * Notes where the cards lie before `state` is drawn.
 * @param {State} state
 * @param {State | null} previous
 * @param {Felt} felt
 * @returns {(() => Promise<unknown>) | null} To call once it is drawn; null if nothing moves. It
 *   resolves when the next state may be shown, which may be while cards are still in the air.
 */
export function prepareStory(state, previous, felt) {
  if (reducedMotion.matches || state.told) return null;
  const playing = state.phase === "playing";
  if (playing && state.match !== previous?.match) {
    if ((state.move ?? 0) > 1 || (!previous && recall("dealt") === state.match)) return null;
    remember("dealt", state.match);
    finishMotion();
    return () => deal(state, felt);
  }
  if (!previous || previous.match !== state.match || room.dataset.view !== "playing") return null;

  const draw = newDraws(state, previous).at(-1);
  const myTurn = mustDraw(state) && stepKey(state) !== stepKey(previous);
  if (!draw && !myTurn) return null;
  // Nothing left over from an earlier story may cover the cards that the player must choose from.
  if (myTurn) revealFan(felt);
  const held = ownCards(felt);
  const spread = felt.sourceFan.places();
  const mine = draw?.by === state.you && !myTurn;
  return () => {
    const motions = myTurn ? bringFan(felt, state.source ?? 0) : [];
    if (draw) {
      const inFan = previous.source === draw.from ? spread[draw.index] : undefined;
      const origin = held.get(draw.card ?? "")?.place ?? inFan ?? atSeat(draw.from);
      if (mine && draw.card) {
        const rest = spread.filter((place) => place !== origin);
        motions.push(...returnFan(rest, draw.from));
        motions.push(...myDraw(draw.card, origin, state, felt, held));
      } else {
        motions.push(...theirDraw(draw, origin, state));
      }
    }
    if (!playing) return Promise.all(motions);
    return hold(mine ? FLIGHT_MS + LOOK_MS : GLANCE_MS);
  };
}
