// Shows each push as a notice, opens its table at a tap, and clears it once that table is seen.
// Optional: api.ServiceWorkerRegistration, api.ServiceWorkerGlobalScope, api.Notification
// Optional: api.PushManager, api.PushMessageData, api.PushEvent, api.NotificationEvent

/**
 * @param {PushMessageData | null} data
 * @returns {Record<string, string | undefined>} Those of its fields that are text.
 */
function read(data) {
  try {
    return Object.fromEntries(Object.entries(data?.json()).filter(([, it]) => typeof it === "string"));
  } catch {
    return {};
  }
}

/** @param {string} address */
function onThisSite(address) {
  try {
    const url = new URL(address, location.origin);
    if (url.origin === location.origin) return url.href;
  } catch {
    // It is no address.
  }
  return new URL(site.home, location.origin).href;
}

/**
 * A browser ends the subscription of a site whose pushes show nothing.
 * @param {PushMessageData | null} data
 */
function show(data) {
  const { title, body, url, tag, lang, dir } = read(data);
  const address = onThisSite(url ?? site.home);
  /** @type {NotificationOptions & {renotify: boolean}} */
  const options = {
    body: body ?? site.news,
    data: address,
    tag: tag || address,
    // Or a new turn would silently replace a notice that was left on this device.
    renotify: true,
    lang,
    dir: dir === "rtl" || dir === "ltr" ? dir : "auto",
    icon: site.icon,
  };
  return worker.registration.showNotification(title || site.name, options);
}

/** @param {string} path Of the page that its reader is looking at. */
async function clear(path) {
  for (const notice of await worker.registration.getNotifications()) {
    if (new URL(notice.data).pathname === path) notice.close();
  }
}

/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();

/**
 * Chromium forgets a notice if the list is read while it is being shown, so jobs take turns.
 * @param {() => Promise<unknown>} job
 */
function inTurn(job) {
  lastJob = lastJob.then(job, job);
  return lastJob;
}

/** @param {string} address */
async function visit(address) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === new URL(address).pathname);
  const focused = await tab?.focus().catch(() => null);
  if (!focused) await worker.clients.openWindow(address);
}

/** The site says whether this browser's player still wants notices, so nobody else inherits them. */
async function renew() {
  const { push, key, token } = await (await fetch(site.noticeSettings)).json();
  if (!push) return;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await worker.registration.pushManager.subscribe(options);
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  await fetch(site.subscribe, { method: "POST", headers, body: JSON.stringify(subscription) });
}

worker.addEventListener("push", (event) => event.waitUntil(inTurn(() => show(event.data))));
worker.addEventListener("message", (event) => event.waitUntil(inTurn(() => clear(event.data))));
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(onThisSite(event.notification.data)));
});
