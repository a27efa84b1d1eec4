// What the server tells a duel's player beside the table's state. See docs/reference.md.

import { fetchJson } from "../lib/fetch.js";

/** @import { Duel, Look } from "../table/protocol.js" */

/**
 * @typedef {object} Fan
 * @property {number} size
 * @property {number | null} maid
 * @property {number | null} raised
 * @property {number} taken In a showdown, the card accused.
 * @property {(Look | null)[]} faces
 * @property {string[]} [cards] Only in a match.
 *
 * @typedef {{won: boolean, theirs: Fan[], yours: Fan[]}} Page
 * @typedef {{after: number, passed: boolean, fans: Fan[]}} ShowdownPage
 * @typedef {{matches: Page[], showdowns: ShowdownPage[]}} Try
 *
 * @typedef {object} Report
 * @property {Page[]} matches
 * @property {ShowdownPage[]} showdowns
 * @property {Try[]} earlier Against the same habits, oldest first.
 * @property {"face" | "place" | null} look_for
 * @property {string} line
 * @property {string[]} habits
 * @property {{label: string, url: string, post: boolean} | null} onward
 * @property {string} share
 */

const RETRY_MS = 2000;

/** @param {Report} report The matches of every try at these habits. */
export const allMatches = (report) => [...report.earlier, report].flatMap((each) => each.matches);

/**
 * The opponent's fans that held the Old Maid, and show something of the kind of tell to look for.
 * @param {Report} report
 */
export function evidenceIn(report) {
  const showdowns = [...report.earlier, report].flatMap((each) => each.showdowns);
  /** @param {Fan} fan */
  const pulledAFace = ({ faces }) => faces.some((look) => look && look !== "calm");
  return [
    ...allMatches(report).flatMap(({ theirs }) => theirs),
    ...showdowns.flatMap(({ fans }) => fans),
  ].filter((fan) => fan.maid !== null && (report.look_for !== "face" || pulledAFace(fan)));
}

/** @param {Duel} duel It changes whenever the report does. */
export const scoreKey = ({ won, lost, outcome }) => `${won}:${lost}:${outcome}`;

/**
 * Fetches the report anew whenever the score has changed, and when the player comes back to the
 * page: a new day may have begun.
 * @param {string} url
 * @param {(report: Report) => void} receive
 * @returns {(duel: Duel) => void}
 */
export function followReport(url, receive) {
  let asked = "";

  /** @param {string} key */
  async function ask(key) {
    /** @type {Report | null} */
    const report = await fetchJson(url);
    if (key !== asked) return;
    if (report) receive(report);
    else setTimeout(() => key === asked && ask(key), RETRY_MS);
  }

  document.addEventListener("visibilitychange", () => asked && !document.hidden && ask(asked));

  return (duel) => {
    if (scoreKey(duel) === asked) return;
    asked = scoreKey(duel);
    ask(asked);
  };
}
