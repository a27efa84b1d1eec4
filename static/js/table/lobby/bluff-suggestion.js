// After a few blind matches, one result suggests bluff play to the host, who alone can switch.

import { find, onClick, showIf } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";
import { code } from "../page.js";
import { amHost, presentSeats, viewOf } from "../state.js";

/** @import { Send, State } from "../protocol.js" */
/** @typedef {{code: string, match: string | null}} Settled No match if they bluffed unasked. */

const AFTER_MATCHES = 3;
const STORED_AS = "bluff-suggested";
const SEEN_AS = "luck-matches";
const MOST_TABLES = 20;

/**
 * Strangers sat down for the kind of play that was listed, and luck suits a small child.
 * @param {State} state
 */
const suitsTable = (state) =>
  state.by_invitation && !presentSeats(state).some((seat) => seat.picture_help);

/**
 * How many results this browser has shown, up to the few that matter. Some people start a new
 * table for every match.
 * @param {State} state
 */
function matchesAtAnyTable({ match }) {
  const stored = recall(SEEN_AS);
  const seen = [...new Set([match, ...(Array.isArray(stored) ? stored : [])])];
  remember(SEEN_AS, seen.slice(0, AFTER_MATCHES));
  return seen.length;
}

/**
 * The one match of this table whose result has the suggestion, if there has been such a match.
 * @param {State} state
 */
function matchToSuggestAfter(state) {
  const stored = recall(STORED_AS);
  /** @type {Settled[]} */
  const tables = Array.isArray(stored) ? stored : [];
  const settled = tables.find((table) => table.code === code);
  if (settled) return settled.match;
  const played = Math.max(state.matches, tables.length ? 0 : matchesAtAnyTable(state));
  if (!state.bluff && played < AFTER_MATCHES) return null;
  const match = state.bluff ? null : state.match;
  remember(STORED_AS, [{ code, match }, ...tables].slice(0, MOST_TABLES));
  return match;
}

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createBluffSuggestion(send) {
  const root = find("#bluff-suggestion");
  onClick("#try-bluff", () => {
    send({ type: "configure", bluff: true });
    // The button is about to go.
    find("#result-title").focus({ preventScroll: true });
  });

  return (state) => {
    const mayAsk = viewOf(state) === "finished" && amHost(state) && suitsTable(state);
    root.hidden = !(mayAsk && matchToSuggestAfter(state) === state.match);
    showIf(root, { blind: !state.bluff, bluff: state.bluff });
  };
}
