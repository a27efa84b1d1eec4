// Starts the service worker, for the installed app and for those who play by turns.

/** @returns {Promise<ServiceWorkerRegistration | null>} Null on plain HTTP, or if it is refused. */
export async function register() {
  try {
    // It changes with the edition and the language, so the browser's cache may answer.
    const address = document.documentElement.dataset.worker ?? "";
    return await navigator.serviceWorker.register(address, { updateViaCache: "all" });
  } catch {
    return null;
  }
}

/** A notice has done its job once its table is in front of its reader. */
function clearNotices() {
  // Optional: api.Notification
  if (document.hidden || window.Notification?.permission !== "granted") return;
  registration?.active?.postMessage(location.pathname);
}

/** @type {ServiceWorkerRegistration | null} */
let registration = null;

register().then((found) => {
  registration = found;
  clearNotices();
});
// A notice may come while its table is open, and then goes at the next tap.
for (const type of ["visibilitychange", "focus", "pointerdown"]) addEventListener(type, clearNotices);
