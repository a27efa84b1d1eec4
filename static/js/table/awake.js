// Keeps a phone from locking while its player waits for their turn, and a big screen from dimming.

let wanted = false;
let asking = false;
/** @type {WakeLockSentinel | null} */
let lock = null;

async function ask() {
  // Plain http has no wake lock, and nor has Safari before 16.4.
  // Optional: api.Navigator.wakeLock, api.WakeLock, api.WakeLockSentinel
  if (!wanted || asking || lock?.released === false || !("wakeLock" in navigator)) return;
  asking = true;
  lock = await navigator.wakeLock.request().catch(() => null);
  asking = false;
  if (!wanted) lock?.release();
}

// WebKit grants the lock only during a tap, and every browser takes it back from a hidden tab.
addEventListener("click", ask);
addEventListener("keyup", ask);
document.addEventListener("visibilitychange", () => document.hidden || ask());

/** @param {boolean} awake */
export function keepAwake(awake) {
  wanted = awake;
  if (wanted) ask();
  else lock?.release();
}
