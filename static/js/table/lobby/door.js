// What a visitor without a seat is told and offered. The server writes it first; states keep it true.

import { find, setText, showIf } from "../../lib/dom.js";
import { managed, signedIn } from "../page.js";
import { isFull } from "../state.js";

/** @import { State } from "../protocol.js" */

const MESSAGES = {
  open: gettext("There is a seat for you."),
  full: gettext("This table is full. Ask for a seat, and the host can make room."),
  under_way: gettext("A match is under way. Watch it, and join the next one."),
  barred: gettext("The host has removed you from this table."),
  not_allowed: gettext("The seats here are reserved. You can watch."),
  accounts_only: gettext("This table is for accounts only. Sign in to join it."),
};

/**
 * @param {State} state
 * @param {boolean} barred
 * @returns {keyof typeof MESSAGES}
 */
function doorCode(state, barred) {
  if (barred) return "barred";
  if (managed) return "not_allowed";
  if (state.accounts_only && !signedIn) return "accounts_only";
  if (state.phase === "playing") return "under_way";
  return isFull(state) ? "full" : "open";
}

/** The answer to asking for a seat stays on the door: as a passing toast it looks like a fault. */
function keepAnswer() {
  const answer = document.querySelector(".messages .notice--warning");
  if (!answer) return;
  setText(find("#door-message"), answer.textContent ?? "");
  find("#door-message").classList.add("notice");
  setText(find("#door span[data-if=full]"), gettext("Ask again"));
  answer.remove();
}

/** @returns {(state: State) => void} */
export function createDoor() {
  const door = find("#door");
  let barred = door.dataset.code === "barred";
  /** @type {State | null} */
  let previous = null;
  if (door.dataset.code === "full") keepAnswer();

  return (state) => {
    const unseated = previous !== null && previous.you !== null && state.you === null;
    barred = state.barred > 0 && (barred || (unseated && state.barred > (previous?.barred ?? 0)));
    previous = state;
    const code = doorCode(state, barred);
    door.hidden = state.you !== null;
    if (door.hidden || code === door.dataset.code) return;
    door.dataset.code = code;
    setText(find("#door-message"), MESSAGES[code]);
    find("#door-message").classList.remove("notice");
    showIf(door, {
      "can-ask": code === "open" || code === "full",
      open: code === "open",
      full: code === "full",
      "must-sign-in": code === "accounts_only",
      "shut-out": code !== "open" && code !== "under_way",
    });
  };
}
