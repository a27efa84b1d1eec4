// The list of seats between matches, with the tally, the votes and the host's controls.

import { find, fromTemplate, onClick, setText, showIf, syncChildren } from "../../lib/dom.js";
import { counted } from "../../lib/phrase.js";
import { drawIdentity } from "../portrait.js";
import { amHost, isFull, presentSeats } from "../state.js";

/** @import { Seat, Send, State } from "../protocol.js" */

/**
 * @param {HTMLElement} row
 * @param {Seat} seat
 * @param {State} state
 */
function drawRow(row, seat, state) {
  const number = state.seats.indexOf(seat);
  drawIdentity(row, seat, number === state.you);
  showIf(row, {
    owner: number === state.owner,
    "stand-in": number === state.host && number !== state.owner,
    // In blind play every bot is as good as any other.
    novice: state.bluff && seat.level === "novice",
    sharp: state.bluff && seat.level === "sharp",
    voted: seat.voted,
    tally: state.matches > 0,
    removable: amHost(state) && number !== state.you && number !== state.owner,
  });
  setText(find(".roster__losses b", row), seat.losses);
  find(".roster__losses", row).setAttribute(
    "aria-label",
    `Old Maid ${counted(seat.losses, "time")}`,
  );
  find("button", row).setAttribute("aria-label", `Remove ${seat.name}`);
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

  /** @param {Seat} seat */
  function createRow({ id }) {
    const row = fromTemplate("#roster-template");
    find("button", row).addEventListener("click", () => remove(id));
    return row;
  }

  return (state) => {
    const seats = presentSeats(state);
    const canAdd = amHost(state) && !isFull(state);
    const rows = syncChildren(find("#roster"), seats, ({ id }) => id, createRow);
    rows.forEach((row, index) => drawRow(row, seats[index], state));
    setText(find("#seat-count"), `${seats.length} of ${state.max_seats}`);
    showIf(root, {
      "add-any": canAdd && !state.bluff,
      "add-level": canAdd && state.bluff,
      seated: state.you !== null,
      played: state.matches > 0,
      "can-readmit": amHost(state) && state.barred > 0,
    });
  };
}
