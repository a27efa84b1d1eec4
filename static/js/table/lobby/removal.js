// Taking someone's seat away. Only a bot goes without a question.

import { find, findAs, onClick, showIf } from "../../lib/dom.js";
import { phrase, write } from "../../lib/phrase.js";
import { amHost, presentSeats, seatsHere } from "../state.js";

/** @import { Seat, Send, State } from "../protocol.js" */

const dialog = findAs("#removal", HTMLDialogElement);

/** @param {State} state */
function removable(state) {
  if (state.phase === "playing") return [];
  return amHost(state) ? [...presentSeats(state), ...state.waiting] : seatsHere(state);
}

/** @param {Send} send */
export function createRemoval(send) {
  /** @type {Seat["id"] | undefined} */
  let id;
  /** @type {State | null} */
  let shown = null;

  onClick("#confirm-removal", () => {
    const here = shown && seatsHere(shown).some((each) => each.id === id);
    send({ type: here ? "leave" : "remove", id });
  });

  return {
    /** @param {Seat["id"]} chosen A seat, or a place in the queue. */
    remove(chosen) {
      if (!shown) return;
      id = chosen;
      const seat = shown.seats.find((each) => each.id === id);
      if (seat?.bot) return send({ type: "remove", id });
      const name = removable(shown).find((each) => each.id === id);
      if (!name) return;
      write(find("#removal-title"), phrase(gettext("Remove %(name)s?"), { name }));
      showIf(dialog, { local: Boolean(seat?.local), barring: !seat?.local });
      dialog.showModal();
    },

    /** @param {State} state */
    draw(state) {
      shown = state;
      if (!removable(state).some((each) => each.id === id)) dialog.close();
    },
  };
}
