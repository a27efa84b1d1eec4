import { fetchFromSite } from "./edition.js";

/**
 * For look-ups that a page can do without.
 * @template T
 * @param {string} url
 * @returns {Promise<T | null>} Null if the network or the server fails.
 */
export async function fetchJson(url) {
  try {
    const response = await fetchFromSite(url);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} url
 * @param {Parameters<typeof fetchFromSite>[1]} [options]
 * @returns {Promise<Document | null>} Null if the network fails.
 */
export async function fetchPage(url, options) {
  try {
    const response = await fetchFromSite(url, options);
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}
