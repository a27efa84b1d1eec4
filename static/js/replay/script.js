// What the server writes into a replay's page. games/history/scenes.py describes the scenes.

import { find } from "../lib/dom.js";

/**
 * @typedef {object} Draw
 * @property {number} by
 * @property {number} source
 * @property {string[]} fan
 * @property {number | null} raised
 * @property {string} card
 * @property {string | null} partner
 *
 * @typedef {object} Scene
 * @property {"deal" | "discard" | "draw" | "end"} kind
 * @property {number} move
 * @property {string[][]} hands
 * @property {number[]} pairs
 * @property {Draw | null} draw
 *
 * @typedef {object} Deal
 * @property {string} seed
 * @property {string} commitment
 * @property {string[]} pack
 * @property {string[]} removable
 * @property {string[][]} hands
 *
 * @typedef {object} Script
 * @property {string} rules
 * @property {string} maid
 * @property {string} maidName What this rule set calls that card.
 * @property {Scene[]} scenes
 * @property {number[]} progress The playhead's place after each number of draws, in per cent.
 * @property {Deal} deal
 */

/** @returns {Script} */
export function readScript() {
  return JSON.parse(find("#replay-script").textContent ?? "");
}
