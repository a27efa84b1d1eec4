// The browser's own voice, for a child who cannot read. Everyone in the room hears it, so it never
// names a card.

import { find } from "../../lib/dom.js";
import { isOn } from "../sound.js";

const { lang } = document.documentElement;
const RATE = 0.9;
// Optional: api.Window.speechSynthesis, api.SpeechSynthesis, api.SpeechSynthesisUtterance
const speech = "speechSynthesis" in window ? speechSynthesis : null;

/**
 * @param {string} text
 * @param {{aside?: boolean}} manner An aside is dropped if it would interrupt.
 */
export function say(text, { aside = false } = {}) {
  if (!speech || !isOn() || (aside && speech.speaking)) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang, rate: RATE });
  // One on the device, if there is one, so that names are not sent away to be read.
  const voice = speech.getVoices().find((each) => each.localService && each.lang.startsWith(lang));
  if (voice) utterance.voice = voice;
  speech.cancel();
  speech.speak(utterance);
}

// WebKit lets a page speak only once it has done so during a tap.
addEventListener("click", () => speech?.speak(new SpeechSynthesisUtterance("")), { once: true });
find("#sound").addEventListener("click", () => speech?.cancel());
