// Small things that this browser remembers. Where storage is refused, they last for the page.

const FORMAT = 1;
const PREFIX = "oldmaid.";

/** @typedef {"localStorage" | "sessionStorage"} Area The second lasts as long as the tab. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @param {Area} area
 * @returns {unknown} Undefined if nothing readable is stored.
 */
export function recall(key, area = "localStorage") {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    const stored = JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
    return stored?.format === FORMAT ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Undefined forgets it.
 * @param {Area} area
 */
export function remember(key, value, area = "localStorage") {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify({ format: FORMAT, value }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
