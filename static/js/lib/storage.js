// Small things that this browser remembers. Where storage is refused, they last for the page.

const FORMAT = 1;
const PREFIX = "oldmaid.";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {unknown} Undefined if nothing readable is stored.
 */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    const stored = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return stored?.format === FORMAT ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Undefined forgets it.
 */
export function remember(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify({ format: FORMAT, value }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
