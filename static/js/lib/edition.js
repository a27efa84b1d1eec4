// A page tells the site which edition of the scripts it runs. After an upgrade the site refuses
// it, and it loads itself again. See server/editions.py.

import { reload } from "./reload.js";

const OUT_OF_DATE = 412;
const edition = () => document.documentElement.dataset.edition ?? "";

/** @param {string} path */
export function socketAddress(path) {
  return `${location.origin.replace(/^http/, "ws")}${path}?edition=${edition()}`;
}

/**
 * @param {string} url
 * @param {RequestInit & {headers?: Record<string, string>}} [options]
 */
export async function fetchFromSite(url, options) {
  const headers = { ...options?.headers, "X-Edition": edition() };
  const response = await fetch(url, { ...options, headers });
  if (response.status === OUT_OF_DATE) reload();
  return response;
}
