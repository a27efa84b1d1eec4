// What tests/js/test_scripts.py has had the server make.

import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

const path = process.env.OLDMAID_TEST_FROM_SERVER;
if (!path) throw new Error("Run these with `.venv/bin/python -m pytest tests/js`.");

export const fromServer = JSON.parse(readFileSync(path, "utf8"));

/** Defines `gettext` and `deck` as a page in that language does. */
export function speak(language) {
  delete globalThis.django;
  runInThisContext(fromServer.words[language]);
}

/**
 * A real state of Ana (the viewer and host), Ben and Cy, with these changes.
 * `seat` holds changes to seats, by number.
 */
function stateIn(phase, { seat = {}, ...changes }) {
  const state = structuredClone(fromServer.states[phase]);
  for (const [number, fields] of Object.entries(seat)) Object.assign(state.seats[number], fields);
  return { ...state, ...changes };
}

export const lobby = (changes = {}) => stateIn("lobby", changes);
/** Ana is to draw from Ben. */
export const playing = (changes = {}) => stateIn("playing", { turn: 0, source: 1, ...changes });
/** Ben has given up. */
export const finished = (changes = {}) => stateIn("finished", changes);

/** Ben was left with the Old Maid. */
export function playedOut(changes = {}) {
  const { result, reveal } = finished();
  return finished({
    result: { ...result, reason: "old_maid" },
    reveal: { ...reveal, card: "QS" },
    ...changes,
  });
}

export const asSeat = (number) => ({ you: number, yours: [number] });
export const WATCHER = { you: null, yours: [], hand: [], maids: [] };

/** Names are in brackets, to show that they will be written as names. */
export const read = (phrase) =>
  [phrase]
    .flat()
    .map((part) => (typeof part === "string" ? part : `[${part.name}]`))
    .join("");
