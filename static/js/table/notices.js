// Messages that float over the page: refusals, and the state of the connection.

import { find, findAll, setText } from "../lib/dom.js";
import { unmarked, write } from "../lib/phrase.js";
import { reload } from "../lib/reload.js";
import { TROUBLES } from "./link.js";
import { room } from "./page.js";

/** @import { Phrase } from "../lib/phrase.js" */
/** @import { Link } from "./connection.js" */

const TOAST_MS = 6000;
const RECONNECTED_MS = 2500;

const floating = find(".floating");
const toastBox = find("#toast");
const linkBox = find("#link");
let toastTimer = 0;
let linkTimer = 0;

/** @param {Phrase} message */
export function toast(message) {
  // Emptied first, so that a repeat is spoken again.
  toastBox.replaceChildren();
  write(toastBox, message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText(toastBox, ""), TOAST_MS);
}

/** Django's messages would lie under the table, which fills the screen. */
export function adoptMessages() {
  for (const messages of findAll(".messages")) {
    for (const name of findAll("bdi", messages)) name.replaceWith(`\u2068${name.innerText}\u2069`);
    toast(unmarked(messages.innerText));
    messages.remove();
  }
}

/** @param {Link} link */
export function showLink(link) {
  const wasLost = (room.dataset.link ?? "") in TROUBLES;
  room.dataset.link = link;
  clearTimeout(linkTimer);
  if (link === "ended") {
    reload();
  } else if (link !== "live") {
    setText(linkBox, TROUBLES[link]);
  } else if (wasLost) {
    setText(linkBox, gettext("Reconnected"));
    linkTimer = setTimeout(() => setText(linkBox, ""), RECONNECTED_MS);
  }
}

/**
 * Opens a dialog that fills the screen, with the notices still above it and in reach.
 * @param {HTMLDialogElement} dialog
 */
export function coverWith(dialog) {
  if (!dialog.open) dialog.showModal();
  if (floating.parentElement !== dialog) dialog.append(floating);
}

/** @param {HTMLDialogElement} dialog */
export function uncover(dialog) {
  dialog.close();
  if (floating.parentElement === dialog) room.append(floating);
}
