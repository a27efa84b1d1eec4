// How the next match will start: by the host, by a public table's countdown, or with bots.

import { find, onClick, showIf } from "../../lib/dom.js";
import { counted, phrase, write } from "../../lib/phrase.js";
import { announce } from "../announcer.js";
import { onTick, secondsUntil, serverNow } from "../clock.js";
import { amHost, presentSeats, seatAt } from "../state.js";

/** @import { Phrase } from "../../lib/phrase.js" */
/** @import { Send, State } from "../protocol.js" */

const root = find("#start");

/** @param {State} state */
const isAlone = (state) => presentSeats(state).length < 2;

/** @param {State} state */
const hasWaitedLongEnough = ({ offer_bots_at: time }) => time !== null && serverNow() >= time;

/**
 * @param {State} state
 * @returns {Phrase}
 */
function describeWait(state) {
  const host = seatAt(state, state.host);
  if (state.starts_at) {
    return phrase`Dealing in ${counted(secondsUntil(state.starts_at), "second")}…`;
  }
  if (state.public && isAlone(state)) {
    return amHost(state) && hasWaitedLongEnough(state)
      ? phrase`Nobody has come yet. Play with bots?`
      : phrase`Waiting for someone to join…`;
  }
  if (!amHost(state)) return host ? phrase`Waiting for ${host} to start` : [];
  return isAlone(state)
    ? phrase`Invite a friend, or start with bots`
    : phrase`Start when everyone is here`;
}

/** @param {State} state */
function draw(state) {
  const host = amHost(state);
  const alone = isAlone(state);
  const first = state.phase === "lobby";
  const hasCompany = presentSeats(state).filter((seat) => !seat.bot).length > 1;
  // After a match the rematch button leads, and this keeps out of the way unless it has news.
  const leading = first || state.starts_at !== null || (host && alone);
  root.classList.toggle("start--leading", leading);
  write(find("#waiting"), describeWait(state));
  showIf(root, {
    leading,
    "can-fill": host && alone && (!state.public || hasWaitedLongEnough(state)),
    "can-start": host && !alone && first,
    "can-hurry": host && hasCompany && !first,
  });
}

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createStart(send) {
  /** @type {State | null} */
  let shown = null;
  onClick("#fill", () => send({ type: "start", fill: true }));
  onTick(() => shown && (shown.starts_at || shown.offer_bots_at) && draw(shown));
  return (state) => {
    if (state.starts_at && !shown?.starts_at) announce(describeWait(state));
    shown = state;
    draw(state);
  };
}
