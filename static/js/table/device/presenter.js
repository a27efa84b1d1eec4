// Decides what a device shows when several people share it, or a child plays on it. States reach
// the page through here: with the cards taken out while nobody should see them, and not at all while
// a child is finding pairs. It is loaded only at a table that needs it.

import { forgetAnnouncements } from "../announcer.js";
import { finishMotion } from "../motion/flight.js";
import { amSeated, isShared, onTheClock, ownSeat } from "../state.js";
import { watchTable } from "../watchers.js";
import { dropCurtain, raiseCurtain } from "./curtain.js";
import { guide } from "./guide.js";
import { abandonHunt, hasPairsToFind, hunt } from "./hunt.js";

/** @import { Send, State } from "../protocol.js" */

/** Time to see what was drawn, before the curtain falls. */
const AFTER_DRAW_MS = 2200;
const AFTER_HUNT_MS = 900;

/**
 * The state with nobody's cards in it.
 * @param {State} state
 * @returns {State}
 */
function veiled(state) {
  const own = ownSeat(state);
  const you = state.phase === "playing" || !own ? null : state.seats.indexOf(own);
  const log = (state.log ?? []).map((draw) => ({ ...draw, card: null }));
  const cards = { hand: [], maids: [], discards: [], fan: null, reading: null };
  return { ...state, ...cards, you, log, last: log.at(-1) ?? null };
}

/**
 * @param {Send} send
 * @param {(state: State) => void} show
 * @returns {(state: State) => void}
 */
export function createPresenter(send, show) {
  /** @type {State} */
  let newest;
  /** Who has a shared device in their hands, and the last move that they were shown. */
  let holder = /** @type {{number: number, move: number | null} | null} */ (null);
  let hunting = false;
  let keptUntil = 0;
  let timer = 0;
  watchTable(guide);

  /** @param {State} state */
  function startHunt(state) {
    hunting = true;
    hunt(state, () => {
      hunting = false;
      keptUntil = performance.now() + AFTER_HUNT_MS;
      if (holder) holder.move = newest.move;
      present({ ...newest, told: true });
    });
    raiseCurtain();
  }

  /** @param {number} number */
  function handTo(number) {
    holder = { number, move: newest.move };
    present(newest);
    // A slow hand-over may have run the clock out twice.
    if (newest.seats[number].away) send({ type: "back" });
  }

  /**
   * The holder keeps the device until it is wanted by another, and they have seen their own draw.
   * @param {State} state
   * @param {number | null} next
   */
  function releaseIfDone(state, next) {
    if (!holder) return;
    if (state.move !== holder.move && state.last?.by === holder.number) {
      keptUntil = performance.now() + AFTER_DRAW_MS;
    }
    holder.move = state.move;
    if (next === null || next === holder.number) return;
    const left = keptUntil - performance.now();
    if (left > 0) timer = setTimeout(() => present(newest), left);
    else holder = null;
  }

  /** @param {State} state */
  function presentShared(state) {
    const actor = onTheClock(state);
    const next = actor !== null && state.yours.includes(actor) ? actor : null;
    releaseIfDone(state, next);
    show(holder?.number === state.you ? { ...state, reading: null } : veiled(state));
    if (state.phase !== "playing") holder = null;
    if (holder || next === null) return raiseCurtain();
    finishMotion();
    forgetAnnouncements();
    dropCurtain(state.seats[next], state, () => handTo(next));
  }

  /** @param {State} state */
  function present(state) {
    const isOver = state.match !== newest?.match || !amSeated(state);
    newest = { ...state, told: false };
    clearTimeout(timer);
    if (isOver || (holder && !state.yours.includes(holder.number))) {
      holder = null;
      hunting = false;
      abandonHunt();
    }
    if (hunting) return;
    // A new socket starts at its own seat, so this is also how a reconnection finds the holder.
    if (holder && holder.number !== state.you && state.phase === "playing") {
      return send({ type: "look", seat: holder.number });
    }
    const inHand = !isShared(state) || holder?.number === state.you;
    if (inHand && hasPairsToFind(state)) return startHunt(state);
    if (isShared(state)) return presentShared(state);
    show(state);
    raiseCurtain();
  }

  return present;
}
