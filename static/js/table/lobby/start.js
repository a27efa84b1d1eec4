// How the next match will start: by the host, by a public table's countdown, or with bots.

import { find, onClick, showIf } from "../../lib/dom.js";
import { phrase, write } from "../../lib/phrase.js";
import { announce } from "../announcer.js";
import { onTick, secondsUntil, serverNow } from "../clock.js";
import { amHost, amNewcomer, amSeated, mySeat, presentSeats, seatAt, viewOf } from "../state.js";

/** @import { Phrase } from "../../lib/phrase.js" */
/** @import { Send, State } from "../protocol.js" */

const root = find("#start");
const search = find("#search");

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
    const count = secondsUntil(state.starts_at);
    const sentence = ngettext(
      "Dealing in %(count)s second…",
      "Dealing in %(count)s seconds…",
      count,
    );
    return phrase(sentence, { count });
  }
  if (state.public && isAlone(state)) {
    return amHost(state) && hasWaitedLongEnough(state)
      ? gettext("Nobody has come yet. Play with bots?")
      : gettext("Waiting for someone to join…");
  }
  if (amNewcomer(state) && amSeated(state) && !isAlone(state)) {
    return mySeat(state)?.voted
      ? gettext("You are in. Waiting for the others…")
      : gettext("Ready for the next match?");
  }
  if (state.slow && amHost(state) && !isAlone(state)) {
    return gettext("Start when everyone has a seat");
  }
  if (!amHost(state)) return host ? phrase(gettext("Waiting for %(host)s to start"), { host }) : "";
  return isAlone(state)
    ? gettext("Invite a friend, or start with bots")
    : gettext("Start when everyone is here");
}

/** @param {State} state */
function draw(state) {
  // A table for two deals by itself.
  const host = amHost(state) && !state.for_two;
  const alone = isAlone(state);
  const first = state.phase === "lobby";
  const hasCompany = presentSeats(state).filter((seat) => !seat.bot).length > state.yours.length;
  const enoughOnline = presentSeats(state).filter((seat) => seat.connected).length > 1;
  const inLobby = viewOf(state) === "lobby";
  // At a public table the wait is the headline, so it is not said again by the buttons.
  search.hidden = !(state.public && !state.slow && inLobby && mySeat(state));
  showIf(search, { alone });
  // After a match the rematch button leads, and this keeps out of the way unless it has news.
  const leading = inLobby || state.starts_at !== null || (host && alone);
  write(find(search.hidden ? "#waiting" : "#search-status"), describeWait(state));
  const parts = {
    news: leading && search.hidden && !state.for_two,
    "can-fill": host && alone && (!state.public || hasWaitedLongEnough(state)),
    "can-start": host && !alone && first,
    "can-opt-in": amNewcomer(state) && amSeated(state) && !alone && !mySeat(state)?.voted,
    "can-hurry": host && hasCompany && (enoughOnline || state.slow) && !first,
  };
  showIf(root, parts);
  root.hidden = !Object.values(parts).some(Boolean);
  root.classList.toggle("start--leading", leading && !root.hidden);
}

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createStart(send) {
  /** @type {State | null} */
  let shown = null;
  onClick("#fill", () => send({ type: "start", fill: true }));
  onClick("#deal-me-in", () => send({ type: "rematch", match: shown?.match ?? null }));
  onTick(() => shown && (shown.starts_at || shown.offer_bots_at) && draw(shown));
  return (state) => {
    if (state.starts_at && !shown?.starts_at) announce(describeWait(state));
    shown = state;
    draw(state);
  };
}
