// Makes the moves that cannot matter, after a moment in which the player can see them coming.

import { isPagesMove } from "../table/state.js";

/** @import { ClientFrame, State } from "../table/protocol.js" */

const PAUSE_MS = 600;

let timer = 0;

/** @param {State} state */
function frameFor({ match, move, step, hand }) {
  if (step === "draw") return { type: "hurry", match, move, step };
  const order = hand ?? [];
  // Some weaknesses show only beside a raised card, and others only without one.
  const raised = Math.random() < 0.5 ? Math.floor(Math.random() * order.length) : null;
  return { type: "offer", match, move, order, raised, auto: true };
}

/**
 * A move that is lost with the socket is made again, since a new socket brings a state. One that
 * another tab has made first is stale, which the table does not mention.
 * @param {State} state The one on show.
 * @param {(frame: ClientFrame, quietly: boolean) => void} send
 */
export function makePagesMove(state, send) {
  clearTimeout(timer);
  if (isPagesMove(state)) timer = setTimeout(() => send(frameFor(state), true), PAUSE_MS);
}
