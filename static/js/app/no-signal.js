// The service worker shows this page at the address that was asked for, so a reload goes back.

const PAUSE_MS = 3000;
const PROBE_MS = 8000;

const retry = /** @type {HTMLElement} */ (document.getElementById("retry"));
const { probe = "", self: ownAddress, home = "" } = retry.dataset;
let leaving = false;

function leave() {
  leaving = true;
  if (location.pathname === ownAddress) location.replace(home);
  else location.reload();
}

async function siteAnswers() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PROBE_MS);
  try {
    const answer = await fetch(probe, { method: "HEAD", cache: "no-store", signal: giveUp.signal });
    // A proxy answers 502 while the site starts, and that page would not try again.
    return answer.status < 500;
  } catch {
    return false;
  }
}

async function leaveIfBack() {
  if (leaving || document.hidden || location.pathname === ownAddress) return;
  if ((await siteAnswers()) && !leaving) leave();
}

retry.addEventListener("click", leave);
addEventListener("online", leaveIfBack);
addEventListener("visibilitychange", leaveIfBack);
setInterval(leaveIfBack, PAUSE_MS);
