// Shows every state, in order. A state waits for the motion of the one before it, but only while
// that costs the player nothing.

import { mustAct } from "./state.js";

/** @import { State } from "./protocol.js" */

const LONGEST_BACKLOG = 3;

export class StateQueue {
  /** @type {State[]} */
  #waiting = [];
  /** @type {State | null} */
  #shown = null;
  /** @type {Promise<unknown> | null} */
  #motion = null;
  #show;

  /**
   * @param {(state: State, previous: State | null, animate: boolean) => Promise<unknown> | null} show
   *   Puts a state on the page at once, and returns its motion, if it has any.
   */
  constructor(show) {
    this.#show = show;
    // A hidden tab runs no animations, so nothing may wait for one.
    document.addEventListener("visibilitychange", () => this.#advance());
  }

  /** @param {State} state */
  push(state) {
    this.#waiting.push(state);
    this.#advance();
  }

  #mustHurry() {
    return document.hidden || this.#waiting.length > LONGEST_BACKLOG || this.#waiting.some(mustAct);
  }

  #advance() {
    const hurry = this.#mustHurry();
    while (hurry || !this.#motion) {
      const state = this.#waiting.shift();
      if (!state) return;
      const previous = this.#shown;
      const overtaken = hurry && this.#waiting.length > 0;
      this.#shown = state;
      const motion = this.#show(state, previous, !overtaken && !document.hidden);
      this.#motion = motion;
      motion?.finally(() => {
        if (this.#motion !== motion) return;
        this.#motion = null;
        this.#advance();
      });
    }
  }
}
