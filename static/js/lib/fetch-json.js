/**
 * For look-ups that a page can do without.
 * @template T
 * @param {string} url
 * @returns {Promise<T | null>} Null if the network or the server fails.
 */
export async function fetchJson(url) {
  try {
    const response = await fetch(url);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
