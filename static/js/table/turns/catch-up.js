// Decides what the player has missed, and holds states back while the recap plays it, so that the
// page behind gives nothing away.

import { findAll, onClick } from "../../lib/dom.js";
import { code } from "../page.js";
import { areMuted } from "../reactions.js";
import { isShared, ownSeat } from "../state.js";
import { isPlaying, playRecap } from "./recap.js";
import { noteSeen, seenAt } from "./seen.js";
import { isInCompany } from "./waiting.js";

/** @import { Missed, State } from "../protocol.js" */

/** A phone that wakes is handed at once whatever came while it slept. */
const WAKING_MS = 1000;

/** @param {State} state */
const keyOf = (state) => `${code}:${ownSeat(state)?.id}`;

/**
 * All that may be played. Anyone could be holding a shared device, so it is shown no card.
 * @param {State} state
 * @returns {Missed[]}
 */
function playable(state) {
  const entries = state.recap.filter(({ type }) => type === "draw" || !areMuted());
  if (!isShared(state)) return entries;
  return entries.map((entry) => ({ ...entry, card: null, fan: null, maids: [] }));
}

/** @param {State} state */
function unseenIn(state) {
  const { version } = seenAt(keyOf(state));
  // A table that was restored from a backup has gone back in time.
  const since = version > state.version ? 0 : version;
  return playable(state).filter((entry) => entry.version > since);
}

/** @param {(state: State) => void} present */
export function createCatchUp(present) {
  /** @type {State} */
  let newest;
  /** The match whose result this browser first showed on this page. */
  let news = /** @type {string | null} */ (null);
  let wokeAt = -Infinity;
  /** Whether there may be something that was not seen as it happened. */
  let behind = false;

  function release(told = false) {
    const { version, match } = newest;
    const result = newest.result && match;
    if (newest.by_turns && ownSeat(newest)) {
      if (result !== seenAt(keyOf(newest)).result) news = result;
      if (!document.hidden) noteSeen(keyOf(newest), { version, result });
    }
    present({ ...newest, told, news: news !== null && news === match });
  }

  /** @param {Missed[]} entries */
  async function play(entries) {
    const played = newest;
    const skipped = await playRecap(entries, played);
    // Only now, or a page that is reloaded or on its way out would use it up unseen.
    noteSeen(keyOf(played), { version: played.version });
    if (!skipped && unseenIn(newest).length) return advance();
    behind = false;
    return release(entries.some(({ type }) => type === "draw"));
  }

  function advance() {
    if (isPlaying()) return;
    const unseen = behind ? unseenIn(newest) : [];
    if (document.hidden) {
      // The tab's title may call the player back, but no sound may tell them the result.
      if (!unseen.length || !newest.result) release();
    } else if (unseen.length) {
      play(unseen);
    } else {
      behind = false;
      release();
    }
  }

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    wokeAt = performance.now();
    if (behind) advance();
  });
  onClick("[data-rewatch]", async () => {
    const before = newest;
    await playRecap(playable(before), before);
    if (newest !== before) advance();
  });

  return {
    /**
     * @param {State} state
     * @param {boolean} first Whether it is its socket's first.
     */
    admit(state, first) {
      // A seat that has just been handed to this page has a past that the page has not shown.
      behind ||= first || keyOf(state) !== keyOf(newest ?? state);
      newest = state;
      behind ||= isPlaying() || document.hidden || performance.now() - wokeAt < WAKING_MS;
      advance();
    },

    /** @param {State} state */
    draw(state) {
      // People who are playing together have just seen it.
      const worthIt = !isInCompany(state);
      const hasDraw = playable(state).some(({ type }) => type === "draw");
      for (const button of findAll("[data-rewatch]")) button.hidden = !worthIt || !hasDraw;
    },
  };
}
