// Questions that several modules ask of a state.

/** @import { Draw, Seat, State } from "./protocol.js" */

/**
 * @param {State} state
 * @param {number | null} number
 * @returns {Seat | undefined}
 */
export const seatAt = (state, number) => (number === null ? undefined : state.seats[number]);

/** @param {State} state */
export const mySeat = (state) => seatAt(state, state.you);

/** @param {State} state */
export const amHost = (state) => state.you !== null && state.you === state.host;

/** @param {State} state */
export const amSource = (state) => state.phase === "playing" && state.you === state.source;

/** @param {State} state */
export const mustDraw = (state) => state.step === "draw" && state.you === state.turn;

/** @param {State} state */
export const mustOffer = (state) => state.step === "offer" && amSource(state);

/** @param {State} state */
export const mustAct = (state) => mustDraw(state) || mustOffer(state);

/**
 * The seat whose clock is running.
 * @param {State} state
 */
export const onTheClock = (state) => (state.step === "offer" ? state.source : state.turn);

/** @param {State} state */
export const canPause = (state) =>
  state.phase === "playing" &&
  amHost(state) &&
  state.turn_seconds > 0 &&
  !(state.public || state.duel || state.paused);

/** @param {State} state */
export const canSkip = (state) =>
  state.phase === "playing" &&
  state.you !== null &&
  state.seats.every((seat) => seat.bot || seat.left || !seat.cards);

/** @param {State} state */
export const presentSeats = (state) => state.seats.filter((seat) => !seat.left);

/** @param {State} state */
export const isFull = (state) => presentSeats(state).length >= state.max_seats;

/**
 * Whether the player sat down after the last match, whose result is then none of their business.
 * @param {State} state
 */
export const amNewcomer = (state) => state.phase === "finished" && mySeat(state)?.cards === null;

/** @param {State} state */
export const viewOf = (state) => (amNewcomer(state) ? "lobby" : state.phase);

/**
 * Names one step of one match.
 * @param {State} state
 */
export const stepKey = (state) => `${state.match}:${state.move}:${state.step}`;

/**
 * The draws made since `previous`, oldest first. There are several after a lost connection.
 * @param {State} state
 * @param {State | null} previous
 * @returns {Draw[]}
 */
export function newDraws(state, previous) {
  if (!previous) return [];
  const log = state.log ?? [];
  const seen = previous.match === state.match ? (previous.move ?? 0) : 0;
  return log.slice(Math.max(0, log.length - ((state.move ?? 0) - seen)));
}

/**
 * @param {State} state
 * @param {State | null} previous
 */
export function justFinished(state, previous) {
  if (!previous || state.phase !== "finished") return false;
  return previous.phase !== "finished" || previous.match !== state.match;
}
