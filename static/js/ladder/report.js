// What the server tells a duel's player beside the table's state. See docs/reference.md.

/**
 * @typedef {object} Fan
 * @property {string[]} cards
 * @property {number | null} maid
 * @property {number | null} raised
 * @property {number} taken
 *
 * @typedef {{won: boolean, theirs: Fan[], yours: Fan[]}} Page
 *
 * @typedef {object} Report
 * @property {Page[]} matches
 * @property {string} line
 * @property {string[]} choices
 * @property {number | null} guess
 * @property {boolean} star
 * @property {string[]} habits
 * @property {string | null} next
 * @property {string} share
 */

import { fetchJson } from "../lib/fetch.js";

const RETRY_MS = 2000;

/** @param {Page[]} matches Whether the opponent has had the Old Maid to hide in any. */
export const showsTheTell = (matches) =>
  matches.some(({ theirs }) => theirs.some(({ maid }) => maid !== null));

/**
 * Fetches the report anew after each match.
 * @param {string} url
 * @param {(report: Report) => void} receive
 * @returns {(played: number) => void}
 */
export function followReport(url, receive) {
  let asked = -1;

  /** @param {number} played */
  async function ask(played) {
    /** @type {Report | null} */
    const report = await fetchJson(url);
    if (played !== asked) return;
    if (report) receive(report);
    else setTimeout(() => played === asked && ask(played), RETRY_MS);
  }

  return (played) => {
    if (played === asked) return;
    asked = played;
    ask(played);
  };
}
