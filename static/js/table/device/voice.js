// The browser's own voice, for a child who cannot read. Everyone in the room hears it, so it never
// names a card. It does say names, so it is a voice on the device or none.

import { find } from "../../lib/dom.js";
import { isOn } from "../sound.js";

const RATE = 0.9;
// Optional: api.Window.speechSynthesis, api.SpeechSynthesis, api.SpeechSynthesisUtterance
const speech = "speechSynthesis" in window ? speechSynthesis : null;

/** @param {string} tag Browsers write `en-GB`, Android `en_GB`, and the page `en-gb`. */
const normalised = (tag) => tag.toLowerCase().replaceAll("_", "-");

/** One that speaks the page's language: in the reader's own accent, if there is a choice. */
function localVoice() {
  const lang = normalised(document.documentElement.lang);
  const voices = (speech?.getVoices() ?? []).filter(
    (each) => each.localService && normalised(each.lang).split("-")[0] === lang.split("-")[0],
  );
  const accents = [...navigator.languages.map(normalised), lang];
  const familiar = accents.flatMap((tag) => voices.filter((each) => normalised(each.lang) === tag));
  return voices.find((each) => each.default) ?? familiar[0] ?? voices[0];
}

/**
 * @param {string} text
 * @param {SpeechSynthesisVoice} voice Left to choose, a browser may send the text to a server.
 */
function speak(text, voice) {
  const manner = { voice, lang: voice.lang, rate: RATE };
  speech?.speak(Object.assign(new SpeechSynthesisUtterance(text), manner));
}

/**
 * @param {string} text
 * @param {{aside?: boolean}} manner An aside is dropped if it would interrupt.
 */
export function say(text, { aside = false } = {}) {
  const voice = localVoice();
  if (!speech || !voice || !isOn() || (aside && speech.speaking)) return;
  speech.cancel();
  speak(text, voice);
}

/** WebKit lets a page speak only once it has done so during a tap. */
function unlock() {
  const voice = localVoice();
  if (!voice) return;
  speak("", voice);
  removeEventListener("click", unlock);
}

// A browser starts to load its voices when it is first asked for them.
speech?.getVoices();
addEventListener("click", unlock);
find("#sound").addEventListener("click", () => speech?.cancel());
