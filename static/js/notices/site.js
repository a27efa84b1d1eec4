// What the site knows of this browser's notices, and how to change it.

import { fetchFromSite } from "../lib/edition.js";
import { fetchJson } from "../lib/fetch.js";

/**
 * @typedef {object} Settings
 * @property {string} key The site's public key for push.
 * @property {boolean} push Whether this browser is subscribed as the player who now uses it.
 * @property {"on" | "off" | "unconfirmed" | "unavailable"} mail
 * @property {string} token For a POST.
 */

/** @returns {Promise<Settings | null>} Null if the site cannot be reached. */
export const fetchSettings = () => fetchJson("/notices/settings.json");

/**
 * Throws unless the site agrees.
 * @param {string} path
 * @param {Settings} settings
 * @param {BodyInit} [body]
 */
async function post(path, { token }, body) {
  const headers = { "X-CSRFToken": token };
  const answer = await fetchFromSite(path, { method: "POST", headers, body });
  if (!answer.ok) throw new Error(`${path} answered ${answer.status}`);
}

/** @type {(settings: Settings, subscription: PushSubscription) => Promise<void>} */
export const startPush = (settings, subscription) =>
  post(
    "/notices/push/",
    settings,
    new Blob([JSON.stringify(subscription)], { type: "application/json" }),
  );

/** @param {Settings} settings */
export const stopPush = (settings) => post("/notices/push/stop/", settings);

/** @type {(settings: Settings, on: boolean) => Promise<void>} */
export const setMail = (settings, on) =>
  post("/notices/mail/", settings, new URLSearchParams(on ? { on: "on" } : {}));
