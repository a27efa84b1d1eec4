// Taking someone's seat away. A person is barred by it, so the host is asked first.

import { find, findAs, onClick } from "../../lib/dom.js";
import { phrase, write } from "../../lib/phrase.js";
import { amHost, presentSeats, seatsHere } from "../state.js";

/** @import { Seat, Send, State } from "../protocol.js" */

const dialog = findAs("#removal", HTMLDialogElement);

/** @param {State} state */
const removable = (state) =>
  amHost(state) && state.phase !== "playing" ? [...presentSeats(state), ...state.waiting] : [];

/** @param {Send} send */
export function createRemoval(send) {
  /** @type {Seat["id"] | undefined} */
  let id;
  /** @type {State | null} */
  let shown = null;

  onClick("#confirm-removal", () => send({ type: "remove", id }));

  return {
    /** @param {Seat["id"]} chosen A seat, or a place in the queue. */
    remove(chosen) {
      if (!shown) return;
      id = chosen;
      const seat = shown.seats.find((each) => each.id === id);
      if (seat && seatsHere(shown).includes(seat)) return send({ type: "leave", id });
      if (seat?.bot || seat?.local) return send({ type: "remove", id });
      const name = removable(shown).find((each) => each.id === id);
      if (!name) return;
      write(find("#removal-title"), phrase(gettext("Remove %(name)s?"), { name }));
      dialog.showModal();
    },

    /** @param {State} state */
    draw(state) {
      shown = state;
      if (!removable(state).some((each) => each.id === id)) dialog.close();
    },
  };
}
