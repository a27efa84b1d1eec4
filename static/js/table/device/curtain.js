// The curtain that hides the table while a shared device goes from one person to the next.

import { find, findAs, setText } from "../../lib/dom.js";
import { fill, phrase, write } from "../../lib/phrase.js";
import { onTick, secondsUntil } from "../clock.js";
import { describeTimeLeft } from "../felt/countdown.js";
import { coverWith, uncover } from "../notices.js";
import { room } from "../page.js";
import { drawPortrait } from "../portrait.js";
import { play } from "../sound.js";
import { hasChildHere } from "../state.js";
import { say } from "./voice.js";

/** @import { Seat, State } from "../protocol.js" */

const curtain = findAs("#curtain", HTMLDialogElement);
const button = find("#lift");
/** Who it is waiting for, and what to do when they have the device. */
let awaited = /** @type {{id: string, until: number | null, arrive: () => void} | null} */ (null);

function drawTimeLeft() {
  const until = awaited?.until;
  setText(find("#curtain-clock"), until ? describeTimeLeft(secondsUntil(until)) : "");
}

onTick(drawTimeLeft);
// Offline, the hand would appear later by itself, to whoever had the device by then.
button.addEventListener("click", () => room.dataset.link === "live" && awaited?.arrive());
// Escape closes a dialog, and there is nothing to play behind this one.
curtain.addEventListener("close", () => awaited && !curtain.open && curtain.showModal());

/**
 * @param {Seat} seat
 * @param {State} state
 * @param {() => void} arrive
 */
export function dropCurtain(seat, state, arrive) {
  const isNews = awaited?.id !== seat.id;
  awaited = { id: seat.id, until: state.slow ? null : state.deadline, arrive };
  drawPortrait(find(".portrait", curtain), seat);
  const title = gettext("Pass to %(name)s");
  write(find("#curtain-title"), phrase(title, { name: seat }));
  write(find("span", button), phrase(gettext("I am %(name)s"), { name: seat }));
  button.classList.toggle("is-to-be-tapped", seat.picture_help);
  coverWith(curtain);
  drawTimeLeft();
  if (!isNews) return;
  play("turn");
  if (hasChildHere(state)) say(fill(title, { name: seat }));
}

export function raiseCurtain() {
  awaited = null;
  uncover(curtain);
}
