// A page that speaks of today's stranger is loaded again once the date has changed.

const CHECK_MS = 30_000;
const loadedOn = new Date().toDateString();

function reloadOnANewDay() {
  if (!document.hidden && new Date().toDateString() !== loadedOn) location.reload();
}

document.addEventListener("visibilitychange", reloadOnANewDay);
setInterval(reloadOnANewDay, CHECK_MS);
