// The switch for a child who cannot read, one for each seat on this device.

import { find, findAll, findAs, fromTemplate, syncChildren } from "../lib/dom.js";
import { phrase, write } from "../lib/phrase.js";
import { seatsHere } from "./state.js";

/** @import { Seat, Send, State } from "./protocol.js" */

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createPictureHelp(send) {
  /** @param {Seat} seat */
  function createSwitch({ id }) {
    const label = fromTemplate("#picture-help-template");
    const box = findAs("input", HTMLInputElement, label);
    box.addEventListener("change", () => send({ type: "picture_help", id, on: box.checked }));
    return label;
  }

  return (state) => {
    // One that was on before the table went public can still be turned off.
    const seats = seatsHere(state).filter((seat) => state.by_invitation || seat.picture_help);
    for (const section of findAll(".picture-help")) {
      section.hidden = seats.length === 0;
      const list = find(".picture-help__seats", section);
      syncChildren(list, seats, ({ id }) => id, createSwitch).forEach((label, index) => {
        const seat = seats[index];
        findAs("input", HTMLInputElement, label).checked = seat.picture_help;
        write(find("span", label), phrase(gettext("Picture help for %(name)s"), { name: seat }));
      });
    }
  };
}
