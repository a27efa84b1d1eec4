// How the script of whatever fills one of the room's slots follows the table.

/** @import { State } from "./protocol.js" */
/** @typedef {(state: State, view: State["phase"]) => void} Watcher */

/** @type {Watcher[]} */
const watchers = [];
let latest = /** @type {Parameters<Watcher> | null} */ (null);

/** @param {Watcher} watcher Called whenever the page draws itself, and at once if it already has. */
export function watchTable(watcher) {
  watchers.push(watcher);
  if (latest) watcher(...latest);
}

/** @type {Watcher} */
export function tellWatchers(state, view) {
  latest = [state, view];
  for (const watcher of watchers) watcher(state, view);
}
