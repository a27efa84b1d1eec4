// The matches that each of two people has won at their table, shown with the result.

import { element, find, syncChildren } from "../../lib/dom.js";
import { hasRunningScore, presentSeats } from "../state.js";

/** @import { State } from "../protocol.js" */

const root = find("#running-score");

/** @param {State} state */
export function drawRunningScore(state) {
  root.hidden = !hasRunningScore(state);
  if (root.hidden) return;
  syncChildren(
    find("div", root),
    presentSeats(state).map(({ id, name, losses }) => ({ id, name, wins: state.matches - losses })),
    ({ id, name, wins }) => `${id}:${name}:${wins}`,
    ({ name, wins }) =>
      element("p", "", element("bdi", "", name), " ", element("b", "", `${wins}`)),
  );
}
