// Taking someone's seat away. A person is barred by it, so the host is asked first.

import { find, findAs, onClick } from "../../lib/dom.js";
import { phrase, write } from "../../lib/phrase.js";
import { amHost, presentSeats } from "../state.js";

/** @import { Seat, Send, State } from "../protocol.js" */

const dialog = findAs("#removal", HTMLDialogElement);

/** @param {Send} send */
export function createRemoval(send) {
  /** @type {Seat["id"] | undefined} */
  let id;
  /** @type {Seat[]} */
  let seats = [];

  onClick("#confirm-removal", () => send({ type: "remove", id }));

  return {
    /** @param {Seat["id"]} chosen */
    remove(chosen) {
      const seat = seats.find((each) => each.id === chosen);
      if (!seat) return;
      id = chosen;
      if (seat.bot) return send({ type: "remove", id });
      write(find("#removal-title"), phrase(gettext("Remove %(name)s?"), { name: seat }));
      dialog.showModal();
    },

    /** @param {State} state */
    draw(state) {
      seats = amHost(state) && state.phase !== "playing" ? presentSeats(state) : [];
      if (!seats.some((seat) => seat.id === id)) dialog.close();
    },
  };
}
