// Keeps a phone from locking while its player waits for their turn.

import { mySeat } from "./state.js";

/** @import { State } from "./protocol.js" */

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

// The browser takes the lock back when the tab is hidden.
document.addEventListener("visibilitychange", () => document.hidden && (lock = null));

/** @param {State} state */
export function keepAwake(state) {
  const wanted = state.phase === "playing" && !state.paused && Boolean(mySeat(state)?.cards);
  if (wanted && !document.hidden) {
    // Plain http has no wake lock, and a phone that is saving power refuses it.
    lock ??= navigator.wakeLock?.request().catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
