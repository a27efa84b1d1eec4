// Reporting a player without leaving the table. It takes its markup and words from the report's own
// page, where the server has escaped every name.

import { find, findAll, findAs, setText, showIf } from "../lib/dom.js";
import { fetchPage } from "../lib/fetch.js";
import { toast } from "./notices.js";
import { room } from "./page.js";
import { onTheClock } from "./state.js";
import { watchTable } from "./watchers.js";

let sheet = /** @type {HTMLDialogElement | null} */ (null);
let yourTurn = false;

/**
 * Thanks and every refusal are laid out by notice.html. A proxy's error page is not.
 * @param {Document | null} page
 */
function noticeIn(page) {
  const heading = page?.querySelector(".empty-state > h1")?.textContent;
  const text = page?.querySelector(".empty-state > p")?.textContent;
  return heading && text ? { heading, text } : null;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLDialogElement} dialog
 */
async function send(form, dialog) {
  showIf(dialog, { unsent: false });
  const notice = noticeIn(await fetchPage(form.action, { method: "POST", body: new FormData(form) }));
  if (!notice) {
    showIf(dialog, { unsent: true });
    return find('[data-if="unsent"]', dialog).scrollIntoView({ block: "nearest" });
  }
  const answer = find("#report-answer", dialog);
  setText(find("h3", answer), notice.heading);
  setText(find("p", answer), notice.text);
  form.remove();
  answer.hidden = false;
  answer.focus();
}

/** @param {Document} page */
function sheetFrom(page) {
  const { content } = findAs("#report-sheet", HTMLTemplateElement, page);
  const dialog = findAs("dialog", HTMLDialogElement, document.importNode(content, true));
  const form = document.importNode(findAs("#report", HTMLFormElement, page), true);
  find("#report-answer", dialog).before(form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, dialog);
  });
  const closers = findAll("[data-close]", dialog);
  dialog.addEventListener("click", (event) => {
    const path = event.composedPath();
    if (event.target !== dialog && !closers.some((closer) => path.includes(closer))) return;
    event.preventDefault();
    dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  return dialog;
}

/**
 * Puts the sheet in the menu's place, unless the player has closed that and gone back to the game.
 * @param {string} url
 * @param {HTMLDialogElement} menu
 */
export async function openReport(url, menu) {
  const page = await fetchPage(url);
  const form = page?.querySelector("#report");
  if (!menu.open) return;
  menu.close();
  if (!page || !form) {
    return toast(noticeIn(page)?.text ?? gettext("You are not connected. Try again in a moment."));
  }
  sheet = room.appendChild(sheetFrom(page));
  showIf(sheet, { "your-turn": yourTurn });
  sheet.showModal();
}

// The sheet stays open for a turn. If it closed, a finger on its way to a reason would take a card.
watchTable((state) => {
  const running = state.phase === "playing" && !state.paused;
  yourTurn = running && state.yours.some((seat) => seat === onTheClock(state));
  if (sheet) showIf(sheet, { "your-turn": yourTurn });
});
