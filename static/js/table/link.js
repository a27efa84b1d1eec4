// What a page says and does when its socket is in trouble.

import { recall, remember } from "../lib/storage.js";

const RELOAD_GAP_MS = 10_000;
export const TROUBLES = {
  lost: gettext("Connection lost. Reconnecting…"),
  blocked: gettext(
    "The site is up, but the game cannot connect. This network may be blocking WebSockets: try mobile data or another Wi-Fi network.",
  ),
};

/** Reloads, but never in a tight loop, should the page and the socket keep disagreeing. */
export function reload(path = location.pathname) {
  const recent = Math.abs(Date.now() - Number(recall("reloaded") ?? 0)) < RELOAD_GAP_MS;
  remember("reloaded", Date.now());
  setTimeout(() => location.replace(path), recent ? RELOAD_GAP_MS / 2 : 0);
}
