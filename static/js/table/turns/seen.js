// How far this browser has watched each table played by turns, so that nothing is played twice.

import { recall, remember } from "../../lib/storage.js";

/** @typedef {{key: string, version: number, result: string | null}} Seen */

const STORED_AS = "seen";
const MOST_TABLES = 50;

/** @returns {Seen[]} */
function stored() {
  const all = recall(STORED_AS);
  return Array.isArray(all) ? all : [];
}

/**
 * @param {string} key Names a seat at a table.
 * @returns {Seen}
 */
export const seenAt = (key) =>
  stored().find((each) => each.key === key) ?? { key, version: 0, result: null };

/**
 * @param {string} key
 * @param {Partial<Seen>} progress
 */
export function noteSeen(key, progress) {
  const others = stored().filter((each) => each.key !== key);
  const seen = { ...seenAt(key), ...progress };
  remember(STORED_AS, [seen, ...others].slice(0, MOST_TABLES));
}
