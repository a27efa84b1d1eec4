// What every page does first.

// Tells the server where the day starts, for today's stranger and for badges that count days.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `time_zone=${timeZone}; path=/; samesite=lax`;

const startApp = () => import("../app/start.js");
if (matchMedia("(display-mode: standalone)").matches || navigator.serviceWorker?.controller) {
  // A new worker that meets one of the page's requests has to wait until the old one is idle.
  addEventListener("load", startApp);
}
// Optional: api.Window.appinstalled_event
addEventListener("appinstalled", startApp);
