// The list of seats between matches, with the tally, the votes and the host's controls.

import { find, fromTemplate, onClick, setText, showIf, syncChildren } from "../../lib/dom.js";
import { fill, labelWithName } from "../../lib/phrase.js";
import { drawIdentity } from "../portrait.js";
import {
  amHost,
  amSeated,
  canArrange,
  isFull,
  isSlowWithStrangers,
  presentSeats,
} from "../state.js";
import { describePlace } from "./places.js";

/** @import { Seat, Send, State } from "../protocol.js" */

/**
 * @param {HTMLElement} row
 * @param {Seat} seat
 * @param {State} state
 */
function drawRow(row, seat, state) {
  const number = state.seats.indexOf(seat);
  const place = describePlace(seat, state);
  const here = state.yours.includes(number);
  drawIdentity(row, seat, here && !seat.local, state);
  setText(find(".roster__place", row), place);
  showIf(row, {
    placed: Boolean(place),
    "beside-you": seat.local && here,
    "beside-another": seat.local && !here,
    owner: number === state.owner && !isSlowWithStrangers(state),
    "stand-in": number === state.host && number !== state.owner,
    // In blind play every bot is as good as any other.
    novice: state.bluff && seat.level === "novice",
    sharp: state.bluff && seat.level === "sharp",
    voted: seat.voted,
    tally: state.matches > 0,
    removable: here ? seat.local : canArrange(state) && number !== state.owner,
  });
  const count = seat.losses;
  // Translators: How often a player has lost at this table.
  const losses = ngettext("Old Maid %(count)s time", "Old Maid %(count)s times", count);
  setText(find(".roster__losses b", row), count);
  find(".roster__losses", row).setAttribute("aria-label", fill(losses, { count }));
  labelWithName(find("button", row), fill(gettext("Remove %(name)s"), { name: seat }));
}

/**
 * @param {Send} send
 * @param {(id: Seat["id"]) => void} remove
 * @returns {(state: State) => void}
 */
export function createRoster(send, remove) {
  const root = find("#seats");
  onClick("[data-add-bot]", ({ dataset }) =>
    send({ type: "add_bot", level: dataset.addBot || undefined }),
  );
  onClick("[data-bot]", ({ dataset }) => send({ type: "add_bot", bot: dataset.bot }));

  /** @param {Seat} seat */
  function createRow({ id }) {
    const row = fromTemplate("#roster-template");
    find("button", row).addEventListener("click", () => remove(id));
    return row;
  }

  return (state) => {
    const seats = presentSeats(state);
    const canAdd = canArrange(state) && !isFull(state) && !state.for_two;
    const rows = syncChildren(find("#roster"), seats, ({ id }) => id, createRow);
    rows.forEach((row, index) => drawRow(row, seats[index], state));
    const counts = { taken: seats.length, total: state.max_seats };
    // Translators: Seats at a table, as in "3 of 4".
    setText(find("#seat-count"), fill(gettext("%(taken)s of %(total)s"), counts));
    showIf(root, {
      "add-any": canAdd && !state.bluff,
      "add-level": canAdd && state.bluff,
      "add-chosen": canAdd,
      "levels-differ": state.bluff,
      seated: amSeated(state),
      played: state.matches > 0,
      "can-readmit": amHost(state) && state.barred > 0,
    });
  };
}
