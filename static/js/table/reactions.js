// The preset reactions: the tray that sends one, and how the sender's seat shows it.

import { characterArt } from "../lib/art.js";
import { element, find, findAll, findAs, isShown } from "../lib/dom.js";
import { wear } from "../lib/face.js";
import { phrase } from "../lib/phrase.js";
import { recall, remember } from "../lib/storage.js";
import { addPopup } from "../lib/taps.js";
import { announce } from "./announcer.js";
import { faceAcross } from "./felt/across.js";
import { play } from "./sound.js";

/** @import { Reaction, Send, State } from "./protocol.js" */

const SHOWN_MS = 2600;
/** @type {Record<string, string>} */
export const SENTENCES = {
  gasp: gettext("%(name)s gasps."),
  laugh: gettext("%(name)s laughs."),
  smirk: gettext("%(name)s smirks."),
  think: gettext("%(name)s is thinking."),
  phew: gettext("%(name)s is relieved."),
  clap: gettext("%(name)s claps."),
};

export const areMuted = () => recall("reactions") === false;

/**
 * @param {Element} picker
 * @param {(emote: string | undefined) => void} react
 */
function setUpTray(picker, react) {
  const toggle = find("[aria-expanded]", picker);
  const tray = find(".reactions__tray", picker);
  /** @param {boolean} open */
  const setOpen = (open) => {
    if (!open && tray.contains(document.activeElement)) toggle.focus();
    tray.hidden = !open;
    toggle.setAttribute("aria-expanded", String(open));
  };
  toggle.addEventListener("click", () => setOpen(tray.hidden));
  for (const button of findAll("[data-emote]", tray)) {
    button.addEventListener("click", () => {
      setOpen(false);
      // Safari does not focus a button that is clicked.
      toggle.focus();
      react(button.dataset.emote);
    });
  }
  addEventListener("click", (event) => event.composedPath().includes(picker) || setOpen(false));
  addPopup({ element: tray, isOpen: () => isShown(tray), close: () => setOpen(false) });
}

/**
 * @param {Send} send
 * @param {() => void} backToPlay Moves the focus on from the tray, after a reaction.
 */
export function setUpReactions(send, backToPlay) {
  for (const picker of findAll(".reactions")) {
    setUpTray(picker, (emote) => {
      send({ type: "react", emote });
      backToPlay();
    });
  }
  const mute = findAs("#mute-reactions", HTMLInputElement);
  mute.checked = areMuted();
  mute.addEventListener("change", () => remember("reactions", !mute.checked));
}

/** @param {HTMLElement} face In a duel it may be giving an answer, which no reaction may hide. */
const isFree = ({ dataset: { look } }) => !look || look in SENTENCES;

let resting = 0;

/**
 * @param {HTMLElement} face
 * @param {string} emote
 */
function wearAWhile(face, emote) {
  wear(face, emote);
  clearTimeout(resting);
  resting = setTimeout(() => isFree(face) && wear(face, null), SHOWN_MS);
}

/**
 * @param {Element} portrait
 * @param {string} emote
 */
function showBubble(portrait, emote) {
  const bubble = element("span", "bubble", characterArt(`emote-${emote}`, "emote"));
  portrait.querySelector(".bubble")?.remove();
  portrait.append(bubble);
  setTimeout(() => bubble.remove(), SHOWN_MS);
}

/**
 * @param {Reaction} reaction
 * @param {State} state
 */
export function showReaction({ seat: number, emote, after }, state) {
  const seat = state.seats[number];
  const mine = number === state.you;
  if (!seat || !(emote in SENTENCES) || (areMuted() && !mine)) return;
  setTimeout(() => {
    const portraits = document.querySelectorAll(`.portrait[data-seat="${CSS.escape(seat.id)}"]`);
    const portrait = [...portraits].find(isShown);
    const face = faceAcross();
    if (face && portrait?.contains(face) && isFree(face)) wearAWhile(face, emote);
    else if (portrait) showBubble(portrait, emote);
    play("pop");
    if (!mine) announce(phrase(SENTENCES[emote], { name: seat }));
  }, after ?? 0);
}
