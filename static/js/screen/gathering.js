// The big screen between matches: who is here, who lost, and what happens next.

import { find, fromTemplate, setText, showIf, syncChildren } from "../lib/dom.js";
import { listOf, phrase, write } from "../lib/phrase.js";
import { describePlace } from "../table/lobby/places.js";
import { unveil } from "../table/lobby/reveal.js";
import { drawIdentity } from "../table/portrait.js";
import { describeArrivals, describeResult } from "../table/sentences.js";
import { presentSeats, seatAt } from "../table/state.js";

/** @import { State } from "../table/protocol.js" */

const root = find("#gathering");
let unveiled = /** @type {string | null} */ (null);

/** @param {State} state */
function describeNext(state) {
  if (!state.run_by_players) return describeArrivals(state);
  const host = seatAt(state, state.host);
  if (!host) return gettext("The first to sit down is the host.");
  if (state.starts_at) return gettext("Dealing in a moment…");
  if (state.for_two && presentSeats(state).length < 2) {
    return gettext("Waiting for someone to join…");
  }
  if (state.phase === "lobby") return phrase(gettext("Waiting for %(host)s to start"), { host });
  const voters = presentSeats(state).filter((it) => !it.bot && (it.connected || state.slow));
  const undecided = voters.filter((it) => !it.voted);
  if (!undecided.length) return "";
  return phrase(gettext("Another match? Waiting for %(names)s"), { names: listOf(undecided) });
}

/**
 * @param {State} state
 * @param {State["phase"]} view
 */
export function drawGathering(state, view) {
  const reveal = view === "finished" ? state.reveal : null;
  if (reveal && unveiled !== state.match) {
    unveiled = state.match;
    unveil(state, reveal, true);
  }
  showIf(root, { result: Boolean(reveal), "no-result": !reveal });
  const welcome = state.reserved ? gettext("Take your seats!") : gettext("Grab a phone and join in!");
  write(find("#headline"), reveal ? describeResult(state) : welcome);
  write(find("#next"), describeNext(state));
  const seats = presentSeats(state);
  const create = () => fromTemplate("#company-template");
  syncChildren(find("#company"), seats, ({ id }) => id, create).forEach((item, index) => {
    const seat = seats[index];
    const place = describePlace(seat, state);
    drawIdentity(item, seat, false, state);
    setText(find(".screen__place", item), place);
    showIf(item, { placed: Boolean(place), voted: seat.voted });
  });
}
