// Who is really at a table played by turns. A socket proves nothing, since a tab may be left open
// all night, so it takes a sign of life that this page has seen.

import { onTheClock, seatAt, seatsHere } from "./state.js";

/** @import { Seat, ServerFrame, State } from "./protocol.js" */

const ATTENTION_MS = 180_000;

/** @type {Map<Seat["id"], number>} */
const lastSigns = new Map();

/**
 * @param {Seat} seat
 * @param {State} state
 * @param {State} previous
 */
function hasStirred(seat, state, previous) {
  const number = state.seats.indexOf(seat);
  const before = previous.seats.find(({ id }) => id === seat.id);
  if (!before?.connected || (seat.voted && !before.voted)) return true;
  if (state.match !== previous.match) {
    return !state.slow || (previous.phase === "finished" && !before.voted);
  }
  const stepped = state.move !== previous.move || state.step !== previous.step;
  return stepped && onTheClock(previous) === number && !seat.misses;
}

/**
 * @param {ServerFrame} frame
 * @param {State | null} previous The last state on the same socket.
 */
export function noteSigns(frame, previous) {
  if (!previous) return;
  const gesture = frame.type === "point" || frame.type === "react";
  const stirred =
    frame.type === "state"
      ? frame.seats.filter((seat) => seat.connected && hasStirred(seat, frame, previous))
      : previous.seats.filter((_, number) => gesture && number === frame.seat);
  for (const { id } of stirred) lastSigns.set(id, performance.now());
}

/** @param {Seat} seat */
export const isAttending = ({ id, bot, connected }) =>
  bot || (connected && performance.now() - (lastSigns.get(id) ?? -Infinity) < ATTENTION_MS);

/**
 * Whether the match waits for someone else, who may be a long time coming.
 * @param {State} state
 */
export function awaitsAbsentee(state) {
  const awaited = seatAt(state, onTheClock(state));
  if (!state.by_turns || !awaited) return false;
  return !seatsHere(state).includes(awaited) && !isAttending(awaited);
}
