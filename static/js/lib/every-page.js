// What every page does first. These share a file because each request adds to a first visit.

// Tells the server where the day starts, for today's stranger and for badges that count days.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `time_zone=${timeZone}; path=/; samesite=lax`;

// Without a signal the import may fail, and the next page tries again.
const startApp = () => import("../app/start.js").catch(() => {});
if (matchMedia("(display-mode: standalone)").matches || navigator.serviceWorker?.controller) {
  startApp();
}
// Optional: api.Window.appinstalled_event
addEventListener("appinstalled", startApp);

// A part that few people see names its script in `data-module`, to be fetched when it shows.
for (const part of document.querySelectorAll("[data-module]")) {
  const load = () => import(part.getAttribute("data-module") ?? "");
  // The part is still empty, so it is the box around it that gains a size.
  const box = part.parentElement ?? part;
  new ResizeObserver(() => box.clientHeight && load()).observe(box);
}
