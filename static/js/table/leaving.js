// Giving up the seat. The player goes home once a state shows that it is gone.

import { onClick } from "../lib/dom.js";
import { homeUrl } from "./page.js";
import { mySeat } from "./state.js";

/** @import { ClientFrame, State } from "./protocol.js" */

/** @param {(frame: ClientFrame) => boolean} send Says whether there was a socket to take it. */
export function createLeaving(send) {
  let asked = false;
  onClick("[data-leave]", () => (asked ||= send({ type: "leave" })));

  return {
    /** @param {State} state */
    follow(state) {
      const me = mySeat(state);
      if (asked && (!me || me.left)) location.assign(homeUrl);
    },

    /** The request was refused or lost, so a seat that goes later was not given up. */
    cancel() {
      asked = false;
    },
  };
}
