// The curtain that hides the table while a shared device goes from one person to the next.

import { find, findAs } from "../../lib/dom.js";
import { fill, phrase, write } from "../../lib/phrase.js";
import { drawPortrait } from "../portrait.js";
import { play } from "../sound.js";
import { hasChildHere } from "../state.js";
import { say } from "./voice.js";

/** @import { Seat, State } from "../protocol.js" */

const curtain = findAs("#curtain", HTMLDialogElement);
const button = find("#lift");
/** Who it is waiting for, and what to do when they have the device. */
let awaited = /** @type {{id: string, arrive: () => void} | null} */ (null);

button.addEventListener("click", () => awaited?.arrive());
// Escape closes a dialog, and there is nothing to play behind this one.
curtain.addEventListener("close", () => awaited && !curtain.open && curtain.showModal());

/**
 * @param {Seat} seat
 * @param {State} state
 * @param {() => void} arrive
 */
export function dropCurtain(seat, state, arrive) {
  const isNews = awaited?.id !== seat.id;
  awaited = { id: seat.id, arrive };
  drawPortrait(find(".portrait", curtain), seat);
  const title = gettext("Pass to %(name)s");
  write(find("#curtain-title"), phrase(title, { name: seat }));
  write(find("span", button), phrase(gettext("I am %(name)s"), { name: seat }));
  button.classList.toggle("is-to-be-tapped", seat.picture_help);
  if (!curtain.open) curtain.showModal();
  if (!isNews) return;
  play("turn");
  if (hasChildHere(state)) say(fill(title, { name: seat }));
}

export function raiseCurtain() {
  awaited = null;
  curtain.close();
}
