// What a duel has beside its matches: the result, the showdown and the notebook.

import { room } from "../table/page.js";
import { drawNotebook } from "./notebook.js";
import { drawResult } from "./result.js";
import { createShowdown } from "./showdown.js";

/** @import { Scene } from "./duel.js" */

/**
 * @param {() => void} redraw
 * @returns {(scene: Scene) => void}
 */
export function createBetween(redraw) {
  const drawShowdown = createShowdown(redraw);
  return (scene) => {
    const onStage = drawShowdown(scene);
    room.dataset.duel = onStage ? "showdown" : "result";
    drawNotebook(scene, scene.playing || onStage);
    drawResult(scene, !scene.playing && !onStage);
  };
}
