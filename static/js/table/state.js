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

/**
 * Everyone who plays on this device. `mySeat` is the one whose hand is on show.
 * @param {State} state
 */
export const seatsHere = (state) => state.yours.map((number) => state.seats[number]);

/** @param {State} state The seat of the player whose browser this is. */
export const ownSeat = (state) => seatsHere(state).find((seat) => !seat.local);

/** @param {State} state */
export const amSeated = (state) => state.yours.length > 0;

/** @param {State} state */
export const isShared = (state) => state.yours.length > 1;

/** @param {State} state */
export const hasChildHere = (state) => seatsHere(state).some((seat) => seat.picture_help);

/** @param {State} state */
export const amHost = (state) => state.host !== null && state.yours.includes(state.host);

/**
 * Whether it is an open seat, or began as one. Nothing there can be changed.
 * @param {State} state
 */
export const isSlowWithStrangers = (state) => state.slow && state.public;

/** @param {State} state */
export const canArrange = (state) => amHost(state) && !isSlowWithStrangers(state);

/**
 * Whether its people are expected to come and go, so that nobody is marked as offline.
 * @param {State} state
 */
export const isPlayedApart = (state) => state.slow || (state.by_turns && state.seats.length === 2);

/** @param {State} state */
export const loserOf = (state) => state.seats.find(({ id }) => id === state.reveal?.loser_id);

/**
 * Whether a child has lost, or is looking on. The result is then only a joke.
 * @param {State} state
 */
export const isPlayful = (state) =>
  Boolean(state.reveal?.card) && (Boolean(loserOf(state)?.picture_help) || hasChildHere(state));

/** @param {State} state */
export const amSource = (state) => state.phase === "playing" && state.you === state.source;

/**
 * The seat whose clock is running.
 * @param {State} state
 */
export const onTheClock = (state) => (state.step === "offer" ? state.source : state.turn);

/** @param {State} state */
const isMyStep = (state) => state.phase === "playing" && state.you === onTheClock(state);

/**
 * In a duel the page makes the moves that cannot matter: an offer without the Old Maid, and a draw
 * while holding her.
 * @param {State} state
 */
export const isPagesMove = (state) =>
  Boolean(state.duel) && isMyStep(state) && (state.step === "draw") === !!state.maids?.length;

/** @param {State} state */
export const mustAct = (state) => isMyStep(state) && !isPagesMove(state);

/** @param {State} state */
export const mustDraw = (state) => state.step === "draw" && mustAct(state);

/** @param {State} state */
export const mustOffer = (state) => state.step === "offer" && mustAct(state);

/** @param {State} state */
export const canPause = (state) =>
  state.phase === "playing" &&
  amHost(state) &&
  state.turn_seconds > 0 &&
  !state.slow &&
  state.by_invitation &&
  !state.paused;

/** @param {State} state */
export const canLeave = (state) =>
  amSeated(state) && !(state.phase === "playing" && seatsHere(state).some(({ cards }) => cards));

/** @param {State} state */
export const canSkip = (state) =>
  state.phase === "playing" &&
  amSeated(state) &&
  state.seats.every((seat) => seat.bot || seat.left || !seat.cards);

/** @param {State} state */
export const presentSeats = (state) => state.seats.filter((seat) => !seat.left);

/**
 * Once a third player has lost here, one's losses are no longer the other's wins.
 * @param {State} state
 */
export function hasRunningScore(state) {
  const seats = presentSeats(state);
  return state.by_turns && seats.length === 2 && seats[0].losses + seats[1].losses === state.matches;
}

/**
 * Those in the queue who are there to ask. Someone whose seat was given away may be far off.
 * @param {State} state
 */
export const callers = (state) => state.waiting.filter((each) => each.connected);

/** @param {State} state */
export const isFull = (state) => presentSeats(state).length >= state.max_seats;

/** The latest match that this page has shown under way. */
let watched = /** @type {string | null} */ (null);

/** @param {State} state */
export function noteWatched({ phase, match }) {
  if (phase === "playing") watched = match;
}

/** @param {State} state */
export const hasWatched = (state) => state.match === watched;

/**
 * Whether the last result is an old one. A duel or a slow table always goes on from its result.
 * @param {State} state
 */
export const isFromAnotherEvening = ({ score, duel, slow, news }) =>
  !duel && !slow && !news && score?.evening_matches === 0 && score.recent.length > 0;

/**
 * Whether the last result is no news to the viewer, who has sat down since or has slept on it.
 * @param {State} state
 */
export const amNewcomer = (state) =>
  state.phase === "finished" &&
  (isFromAnotherEvening(state) || (ownSeat(state)?.cards === null && !hasWatched(state)));

/** @param {State} state */
export const viewOf = (state) => (amNewcomer(state) ? "lobby" : state.phase);

/**
 * Names one step of one match.
 * @param {State} state
 */
export const stepKey = (state) => `${state.match}:${state.move}:${state.step}`;

/**
 * Whether a step has just come to the viewer, or the device has just come to them.
 * @param {State} state
 * @param {State | null} previous
 */
export const isNewToMe = (state, previous) =>
  !previous || stepKey(state) !== stepKey(previous) || state.you !== previous.you;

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
