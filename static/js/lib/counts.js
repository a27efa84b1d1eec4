// Counts that more than one page says.

import { fill } from "./phrase.js";

/** @param {number} count */
export function countPairs(count) {
  return fill(ngettext("%(count)s pair", "%(count)s pairs", count), { count });
}
