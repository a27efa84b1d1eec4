// What the page adds at a table played by turns. It is loaded only there.

import { watchTable } from "../watchers.js";
import { createCatchUp } from "./catch-up.js";
import { createMeanwhile } from "./meanwhile.js";
import { drawRunningScore } from "./running-score.js";

/** @import { Send, State } from "../protocol.js" */
/** @typedef {ReturnType<typeof createByTurns>} ByTurns */

/**
 * @param {Send} send
 * @param {(state: State) => void} present Takes each state once the player has caught up with it.
 * @param {() => void} redraw
 */
export function createByTurns(send, present, redraw) {
  const catchUp = createCatchUp(present);
  const meanwhile = createMeanwhile(send, redraw);
  watchTable((state, view) => {
    catchUp.draw(state);
    meanwhile.draw(state, view);
    if (view === "finished") drawRunningScore(state);
  });
  return { admit: catchUp.admit, noteReaction: meanwhile.noteReaction };
}
