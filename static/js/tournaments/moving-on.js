// A tournament's table has one match. Its result stays for a moment, and the page moves on.

import { hasWatched } from "../table/state.js";

/** @import { State } from "../table/protocol.js" */

const RESULT_MS = 5000;
let timer = 0;

/**
 * @param {string} address
 * @param {State} state
 * @param {State["phase"]} view
 */
export function moveOnAfterTheResult(address, state, view) {
  if (view !== "finished" || timer) return;
  timer = setTimeout(() => location.replace(address), hasWatched(state) ? RESULT_MS : 0);
}
