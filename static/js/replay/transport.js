// The replay's buttons, slider and keys, and the timer that plays it.

import { find, findAs, onClick, setText, showIf } from "../lib/dom.js";
import { fill } from "../lib/phrase.js";

/** @import { Scene } from "./script.js" */

const STEP_MS = 1700;
const LABELS = {
  deal: gettext("The deal"),
  discard: gettext("First pairs"),
  // Translators: A draw is the taking of one card.
  draw: gettext("Draw %(move)s of %(total)s"),
  end: gettext("The end"),
};

export class Transport {
  #scenes;
  #show;
  #slider = findAs("#slider", HTMLInputElement);
  #step = 0;
  #timer = 0;

  /**
   * @param {Scene[]} scenes
   * @param {(step: number, onward: boolean) => void} show
   */
  constructor(scenes, show) {
    this.#scenes = scenes;
    this.#show = show;
    onClick("#first", () => this.#seek(0));
    onClick("#previous", () => this.#seek(this.#step - 1));
    onClick("#next", () => this.#seek(this.#step + 1));
    onClick("#last", () => this.#seek(this.#last));
    onClick("#play", () => this.#toggle());
    this.#slider.addEventListener("input", () => this.#seek(this.#slider.valueAsNumber));
    document.addEventListener("keydown", (event) => this.#onKey(event));
    this.#go(0);
  }

  get #last() {
    return this.#scenes.length - 1;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowLeft: this.#step - 1, ArrowRight: this.#step + 1 };
    // Elsewhere on the page, Home and End still scroll.
    if (find("#stage").contains(document.activeElement)) {
      Object.assign(steps, { Home: 0, End: this.#last });
    }
    const step = steps[event.key];
    if (step !== undefined) this.#seek(step);
    else if (event.key === " " && event.target === this.#slider) this.#toggle();
    else return;
    event.preventDefault();
  }

  /** @param {number} step */
  #seek(step) {
    this.#setPlaying(false);
    if (step >= 0 && step <= this.#last) this.#go(step);
  }

  #toggle() {
    this.#setPlaying(!this.#timer);
    if (this.#timer) this.#advance();
  }

  #advance() {
    this.#go((this.#step + 1) % this.#scenes.length);
    if (this.#step === this.#last) this.#setPlaying(false);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearInterval(this.#timer);
    this.#timer = playing ? setInterval(() => this.#advance(), STEP_MS) : 0;
    showIf(find("#play"), { playing, paused: !playing });
  }

  /** @param {number} step */
  #go(step) {
    const onward = step === this.#step + 1;
    const { kind, move } = this.#scenes[step];
    const label = fill(LABELS[kind], { move, total: this.#scenes[this.#last].move });
    this.#step = this.#slider.valueAsNumber = step;
    this.#slider.setAttribute("aria-valuetext", label);
    setText(find("#position"), label);
    // Not `disabled`, which would drop the focus.
    const spent = { first: 0, previous: 0, next: this.#last, last: this.#last };
    for (const [id, at] of Object.entries(spent)) {
      find(`#${id}`).setAttribute("aria-disabled", String(step === at));
    }
    this.#show(step, onward);
  }
}
