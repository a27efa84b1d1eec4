// The ring round whoever is on the clock, the seconds that they have left, and the offer of a clock
// to a table that has none and is kept waiting.

import { find, setProperties, setText } from "../../lib/dom.js";
import { fill } from "../../lib/phrase.js";
import { announce } from "../announcer.js";
import { onTick, serverNow } from "../clock.js";
import { room } from "../page.js";
import { play } from "../sound.js";
import { mustAct, mustDraw, onTheClock, seatAt } from "../state.js";
import { seatElement } from "./seats.js";

/** @import { State } from "../protocol.js" */

const URGENT_SECONDS = 5;

/** @param {number} count */
export function describeTimeLeft(count) {
  return fill(ngettext("%(count)s second left.", "%(count)s seconds left.", count), { count });
}

/**
 * Neither a bot nor a person with no clock is ever short of time, so their rings stay whole. So
 * does a slow table's, where the deadline is said in words.
 * @param {State} state
 */
function isTimed(state) {
  if (state.slow) return false;
  return Boolean(state.deadline ?? state.paused?.left) && !seatAt(state, onTheClock(state))?.bot;
}

/** @returns {(state: State) => void} */
export function createCountdown() {
  const timer = find("#timer");
  /** @type {State | null} */
  let state = null;
  let shownSeconds = 0;

  function tick() {
    find("#start-clock").hidden = !state?.offer_clock_at || serverNow() < state.offer_clock_at;
    const number = state && onTheClock(state);
    timer.hidden = !state || number === null || !isTimed(state);
    if (!state || number === null || room.dataset.view !== "playing") return;
    if (timer.hidden) return setProperties(seatElement(number), { left: 1 });
    const { deadline, clock_started: started, paused } = state;
    const whole = deadline && started ? deadline - started : state.turn_seconds * 1000;
    const left = Math.min(whole, Math.max(0, paused?.left ?? (deadline ?? 0) - serverNow()));
    const seconds = Math.ceil(left / 1000);
    const urgent = !paused && seconds <= URGENT_SECONDS;
    setProperties(seatElement(number), { left: left / whole });
    setText(find("#seconds"), seconds);
    setText(find("#seconds-in-words"), describeTimeLeft(seconds));
    timer.classList.toggle("is-urgent", urgent && mustAct(state));
    if (urgent && mustDraw(state) && seconds === shownSeconds - 1) {
      play("tick");
      if (seconds === URGENT_SECONDS) announce(describeTimeLeft(seconds));
    }
    shownSeconds = seconds;
  }

  onTick(tick);
  return (next) => {
    state = next;
    tick();
  };
}
