// Making a table public hides what was typed at it for good, so the host is offered a new one.

import { findAs, onClick, showIf } from "../../lib/dom.js";
import { amHost, presentSeats } from "../state.js";

/** @import { Send, State } from "../protocol.js" */

const box = findAs("#option-public", HTMLInputElement);
const dialog = findAs("#listing", HTMLDialogElement);

/** @param {State} state */
const hasMuchToHide = (state) =>
  Boolean(state.title || state.matches) || presentSeats(state).filter(({ bot }) => !bot).length > 1;

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createListing(send) {
  let mustAsk = false;

  box.addEventListener("change", () => {
    if (!(box.checked && mustAsk)) return send({ type: "configure", public: box.checked });
    box.checked = false;
    return dialog.showModal();
  });
  onClick("#keep-private", () => dialog.close());
  onClick("#confirm-listing", () => {
    dialog.close();
    send({ type: "configure", public: true });
  });

  return (state) => {
    mustAsk = hasMuchToHide(state);
    findAs("#seek [name=accounts_only]", HTMLInputElement).disabled = !state.accounts_only;
    box.checked = state.public;
    if (state.public || state.phase === "playing" || !amHost(state)) dialog.close();
    showIf(dialog, { lasting: state.lasting, brief: !state.lasting });
    // A public table needs a clock, and with none named it gets the site's own.
    const seconds = state.turn_seconds || "";
    const alike = { rules: state.rules, bluff: state.bluff ? "on" : "", turn_seconds: seconds };
    for (const [name, value] of Object.entries(alike)) {
      findAs(`[name=${name}]`, HTMLInputElement, dialog).value = String(value);
    }
  };
}
