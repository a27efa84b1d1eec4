// A tournament's table: all that it adds to the room page.

import { element, find, findAs, setText, syncChildren } from "../lib/dom.js";
import { write } from "../lib/phrase.js";
import { drawPortrait } from "../table/portrait.js";
import { describeArrivals } from "../table/sentences.js";
import { ownSeat } from "../table/state.js";
import { watchTable } from "../table/watchers.js";
import { moveOnAfterTheResult } from "./moving-on.js";

/** @import { State } from "../table/protocol.js" */

const tournamentUrl = findAs("#onwards", HTMLAnchorElement).href;
let wasSeated = false;

/** @param {State} state */
function drawArrivals(state) {
  const create = () => element("li", "", element("span", "portrait"), element("bdi"));
  syncChildren(find("#arriving"), state.seats, ({ id }) => id, create).forEach((item, index) => {
    drawPortrait(find(".portrait", item), state.seats[index]);
    setText(find("bdi", item), state.seats[index].name);
  });
  write(find("#arrivals-news"), describeArrivals(state));
}

watchTable((state, view) => {
  const me = ownSeat(state);
  // Removed by the organiser. The tournament's page says so.
  if (wasSeated && !me) location.replace(tournamentUrl);
  wasSeated = Boolean(me);
  if (view === "lobby") drawArrivals(state);
  find("#to-tournament").hidden = Boolean(me?.cards);
  document.querySelector("#to-controls")?.toggleAttribute("hidden", !me?.cards);
  moveOnAfterTheResult(tournamentUrl, state, view);
});
