// Giving up the seat. At a private table the player is asked first. They go home once a state
// shows that it is gone.

import { findAs, onClick, showIf } from "../lib/dom.js";
import { homeUrl } from "./page.js";
import { canLeave, isShared, ownSeat, presentSeats, seatAt } from "./state.js";

/** @import { ClientFrame, State } from "./protocol.js" */

const dialog = findAs("#leaving", HTMLDialogElement);

/** @param {(frame: ClientFrame) => boolean} send Says whether there was a socket to take it. */
export function createLeaving(send) {
  let asked = false;
  let amongStrangers = false;
  /** @type {string | undefined} */
  let id;
  const leave = () => (asked ||= send({ type: "leave", id }));
  onClick("#confirm-leave", leave);
  onClick("[data-leave]", (button) => {
    if (amongStrangers) return leave();
    button.closest("dialog")?.close();
    return dialog.showModal();
  });

  return {
    /** @param {State} state */
    follow(state) {
      const me = ownSeat(state);
      id = me?.id;
      amongStrangers = state.public;
      if (asked && (!me || me.left)) location.assign(homeUrl);
      if (!canLeave(state)) dialog.close();
      const heir = presentSeats(state).some((seat) => seat !== me && !seat.bot && !seat.local);
      showIf(dialog, {
        lasting: state.lasting,
        brief: !state.lasting,
        hosting: heir && me === seatAt(state, state.owner),
        sharing: isShared(state),
      });
    },

    /** The request was refused or lost, so a seat that goes later was not given up. */
    cancel() {
      asked = false;
    },
  };
}
