// Giving up the seat. The player goes home once a state shows that it is gone.

import { onClick } from "../lib/dom.js";
import { homeUrl } from "./page.js";
import { ownSeat } from "./state.js";

/** @import { ClientFrame, State } from "./protocol.js" */

/** @param {(frame: ClientFrame) => boolean} send Says whether there was a socket to take it. */
export function createLeaving(send) {
  let asked = false;
  /** @type {string | undefined} */
  let id;
  onClick("[data-leave]", () => (asked ||= send({ type: "leave", id })));

  return {
    /** @param {State} state */
    follow(state) {
      const me = ownSeat(state);
      id = me?.id;
      if (asked && (!me || me.left)) location.assign(homeUrl);
    },

    /** The request was refused or lost, so a seat that goes later was not given up. */
    cancel() {
      asked = false;
    },
  };
}
