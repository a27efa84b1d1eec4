// Answers a navigation that cannot reach the site with a page of our own.
// Only that page and its files are ever stored.

/** Addresses that a proxy wants a password for, and that the browser is about to ask for again. */
const locked = new Set();

const olderCaches = async () => (await caches.keys()).filter((name) => name !== site.cache);

// Only a new edition takes over: workers of one share a cache, so a new language has no need to.
// With a debugger attached, as in the tests, a navigation that meets `skipWaiting` hangs in Chromium.
async function storeOfflinePage() {
  const cache = await caches.open(site.cache);
  await cache.addAll([site.offlinePage, ...site.offlineFiles]);
  if ((await olderCaches()).length) await worker.skipWaiting();
}

async function takeOver() {
  // The request then starts while the worker wakes.
  await worker.registration.navigationPreload?.enable();
  await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} address */
async function stored(address) {
  const found = await caches.match(address, { cacheName: site.cache, ignoreVary: true });
  return found ?? Response.error();
}

/** @param {FetchEvent} event */
async function navigate({ request, preloadResponse }) {
  try {
    // Asking again would lose a message that the site shows only once.
    const answer = (await preloadResponse) ?? (await fetch(request));
    // Firefox gives a preload that has failed as an answer.
    if (answer.type === "error") return stored(site.offlinePage);
    if (answer.status !== 401) return answer;
    // Not every browser asks for a password when a worker hands it the refusal.
    locked.add(request.url);
    return Response.redirect(request.url);
  } catch {
    return stored(site.offlinePage);
  }
}

worker.addEventListener("install", (event) => event.waitUntil(storeOfflinePage()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    if (!locked.delete(request.url)) event.respondWith(navigate(event));
  } else if (site.offlineFiles.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => stored(request.url)));
  }
});
