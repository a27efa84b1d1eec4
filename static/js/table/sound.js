// Short synthesised sounds, and the switch that mutes them.
// Drawing the Old Maid sounds like any other draw: the other players may be on the same sofa.

import { find, showIf } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import {
  isNewToMe,
  isPlayful,
  isShared,
  justFinished,
  mustAct,
  mySeat,
  newDraws,
} from "./state.js";

/** @import { State } from "./protocol.js" */

/**
 * A wave, the seconds from note to note, and the notes in hertz.
 * @typedef {readonly [OscillatorType, number, readonly number[]]} Tune
 */

const SOUNDS = /** @type {const} */ ({
  deal: ["triangle", 0.06, [330, 294, 349, 311, 370, 330, 392, 349]],
  draw: ["triangle", 0.04, [294, 392]],
  pair: ["sine", 0.08, [659, 880]],
  turn: ["sine", 0.12, [784, 1047]],
  tick: ["triangle", 0.03, [988]],
  pop: ["sine", 0.04, [440, 740]],
  knock: ["triangle", 0.13, [196, 196]],
  safe: ["triangle", 0.09, [523, 659, 784]],
  win: ["triangle", 0.12, [523, 659, 784, 1047, 784, 1047]],
  giggle: ["sine", 0.07, [880, 1175, 880, 1245, 932, 1319, 988, 1568]],
  lose: ["triangle", 0.26, [392, 370, 349, 262]],
});
const VOLUME = 0.12;

/** @type {AudioContext | null} */
let audio = null;

export const isOn = () => recall("sound") !== false;

/**
 * @param {keyof typeof SOUNDS | Tune} sound
 * @param {number} delay In seconds.
 */
export function play(sound, delay = 0) {
  if (audio?.state !== "running" || !isOn()) return;
  const [type, gap, notes] = typeof sound === "string" ? SOUNDS[sound] : sound;
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + delay + index * gap;
    const end = start + gap * 2.5;
    const tone = new OscillatorNode(audio, { type, frequency });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(VOLUME, start + 0.008);
    envelope.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

/**
 * @param {State} state
 * @param {State | null} previous
 */
export function playChanges(state, previous) {
  if (!previous) return;
  const me = mySeat(state);
  const draw = newDraws(state, previous).at(-1);
  if (draw) play("draw");
  if (draw?.paired) play("pair", 0.45);
  if (justFinished(state, previous)) {
    const lost = me?.id === state.reveal?.loser_id && !isShared(state);
    play(isPlayful(state) ? "giggle" : lost ? "lose" : "win", draw ? 1.2 : 0);
  } else if (state.match !== previous.match) {
    play("deal");
  } else if (me?.cards === 0 && state.you === previous.you && mySeat(previous)?.cards) {
    play("safe", 0.7);
  } else if (state.seats.length > previous.seats.length) {
    play("pop");
  }
  if (mustAct(state) && isNewToMe(state, previous)) play("turn", 0.2);
}

/** Browsers allow sound only after a gesture, and suspend it again when a phone sleeps. */
function unlock() {
  // Optional: api.Navigator.userActivation, api.UserActivation
  if (!isOn() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function showSwitch() {
  const button = find("#sound");
  button.setAttribute("aria-pressed", String(isOn()));
  showIf(button, { on: isOn(), off: !isOn() });
}

export function setUpSound() {
  find("#sound").addEventListener("click", () => {
    remember("sound", !isOn());
    showSwitch();
    play("pop");
  });
  addEventListener("click", unlock);
  addEventListener("keyup", unlock);
  addEventListener("storage", showSwitch);
  showSwitch();
}
