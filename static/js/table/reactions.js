// The preset reactions: the tray that sends one, and the bubble by the sender's seat.

import { characterArt } from "../lib/art.js";
import { element, find, findAs, isShown, onClick } from "../lib/dom.js";
import { phrase } from "../lib/phrase.js";
import { recall, remember } from "../lib/storage.js";
import { announce } from "./announcer.js";
import { play } from "./sound.js";

/** @import { Reaction, Send, State } from "./protocol.js" */

const BUBBLE_MS = 2600;
/** @type {Record<string, string>} */
const VERBS = {
  gasp: "gasps",
  laugh: "laughs",
  smirk: "smirks",
  think: "is thinking",
  phew: "is relieved",
  clap: "claps",
};

const areMuted = () => recall("reactions") === false;

/** @param {Element} picker */
function setUpTray(picker) {
  const toggle = find("[aria-expanded]", picker);
  const tray = find(".reactions__tray", picker);
  /** @param {boolean} open */
  const setOpen = (open) => {
    if (!open && tray.contains(document.activeElement)) toggle.focus();
    tray.hidden = !open;
    toggle.setAttribute("aria-expanded", String(open));
  };
  addEventListener("click", ({ target }) => {
    setOpen(target instanceof Node && toggle.contains(target) && tray.hidden);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
}

/** @param {Send} send */
export function setUpReactions(send) {
  document.querySelectorAll(".reactions").forEach(setUpTray);
  onClick("[data-emote]", ({ dataset }) => send({ type: "react", emote: dataset.emote }));
  const mute = findAs("#mute-reactions", HTMLInputElement);
  mute.checked = areMuted();
  mute.addEventListener("change", () => remember("reactions", !mute.checked));
}

/**
 * @param {Reaction} reaction
 * @param {State} state
 */
export function showReaction({ seat: number, emote, after }, state) {
  const seat = state.seats[number];
  const mine = number === state.you;
  if (!seat || !(emote in VERBS) || (areMuted() && !mine)) return;
  setTimeout(() => {
    const portraits = document.querySelectorAll(`.portrait[data-seat="${CSS.escape(seat.id)}"]`);
    const portrait = [...portraits].find(isShown);
    const bubble = element("span", "bubble", characterArt(`emote-${emote}`, "emote"));
    portrait?.querySelector(".bubble")?.remove();
    portrait?.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
    play("pop");
    if (!mine) announce(phrase`${seat} ${VERBS[emote]}.`);
  }, after ?? 0);
}
