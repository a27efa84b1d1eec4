// This browser's subscription to push, and what stands in its way.
// Optional: api.Notification, api.PushManager, api.PushSubscription
// Optional: api.ServiceWorkerRegistration.pushManager

import { register } from "../app/start.js";
import { recall, remember } from "../lib/storage.js";
import { startPush, stopPush } from "./site.js";

/** @import { Settings } from "./site.js" */
/** @typedef {"on" | "off" | "failed" | "insecure" | "install" | "unsupported" | "blocked"} Push */

/** A browser that cannot reach its push service may never say so. */
const PATIENCE_MS = 20_000;

/** @returns {Push | null} */
function obstacle() {
  if (!isSecureContext) return "insecure";
  if (navigator.serviceWorker && "PushManager" in window && "Notification" in window) {
    return Notification.permission === "denied" ? "blocked" : null;
  }
  // An iPad calls itself a Macintosh.
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  return isApple && !matchMedia("(display-mode: standalone)").matches ? "install" : "unsupported";
}

async function currentSubscription() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

/** @param {Settings} settings */
async function subscribe(settings) {
  if (!(await register())) throw new Error("The service worker was refused");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may be dead, or be for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: settings.key };
  const subscription = await pushManager.subscribe(options);
  await startPush(settings, subscription);
  remember("push", settings.key + subscription.endpoint);
}

/**
 * @param {Settings} settings
 * @returns {Promise<Push>}
 */
function tryToSubscribe(settings) {
  return new Promise((resolve) => {
    setTimeout(() => resolve("failed"), PATIENCE_MS);
    subscribe(settings).then(
      () => resolve("on"),
      () => resolve("failed"),
    );
  });
}

/**
 * Mends a subscription that the browser has lost or changed, but only for the player who made it.
 * @param {Settings} settings
 * @returns {Promise<Push>}
 */
export async function check(settings) {
  const inTheWay = obstacle();
  if (inTheWay) return inTheWay;
  if (!settings.push || Notification.permission !== "granted") return "off";
  const current = await currentSubscription().catch(() => null);
  return recall("push") === settings.key + current?.endpoint ? "on" : tryToSubscribe(settings);
}

/**
 * Call it straight from a tap, or Safari and Firefox will not ask for permission.
 * @param {Settings} settings
 * @returns {Promise<Push>}
 */
export async function turnOn(settings) {
  if (!obstacle() && (await Notification.requestPermission()) === "granted") {
    return tryToSubscribe(settings);
  }
  return obstacle() ?? "off";
}

/**
 * @param {Settings} settings
 * @returns {Promise<Push>}
 */
export async function turnOff(settings) {
  await stopPush(settings);
  // The site has forgotten the address, so nothing more comes even if this fails.
  currentSubscription()
    .then((current) => current?.unsubscribe())
    .catch(() => {});
  return "off";
}
