// The server's time. The device's own clock may be wrong, so only its stopwatch is used.

const SAMPLES = 5;
const TICK_MS = 200;

/** @type {number[]} */
let offsets = [];

/** @param {number} now The server's time in a frame that has just arrived. */
export function setClock(now) {
  offsets = [...offsets, now - performance.now()].slice(-SAMPLES);
}

export function serverNow() {
  // A frame can only arrive late, so the greatest offset is the truest.
  return performance.now() + Math.max(...offsets);
}

/** @param {number} time */
export function secondsUntil(time) {
  return Math.max(0, Math.ceil((time - serverNow()) / 1000));
}

/** @param {() => void} tick Called several times a second. */
export function onTick(tick) {
  setInterval(tick, TICK_MS);
}
