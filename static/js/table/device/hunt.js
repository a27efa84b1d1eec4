// A child finds and taps their own pairs. The match has discarded them already: this only shows them
// in the hand a while longer.

import { cardBack, cardFace } from "../../lib/art.js";
import { ruleset } from "../../lib/deck.js";
import { element, find, findAs, onClick, setProperties, setText } from "../../lib/dom.js";
import { fill } from "../../lib/phrase.js";
import { recall, remember } from "../../lib/storage.js";
import { coverWith, uncover } from "../notices.js";
import { drawPortrait } from "../portrait.js";
import { play } from "../sound.js";
import { hasWatched, mySeat } from "../state.js";
import { say } from "./voice.js";

/** @import { State } from "../protocol.js" */
/** @typedef {{button: HTMLElement, group: number}} Card Those of one group pair with each other. */

const HINT_AFTER_MS = 8000;
/** With the sound off, the first hint is all that explains the game. */
const FIRST_HINT_AFTER_MS = 4000;
const CHEER_MS = 800;
const ASPECT = 1.4;
const GAP_PX = 8;

const dialog = findAs("#hunt", HTMLDialogElement);
const spread = find("#hunt-cards");
/** The cards that are still on show. */
let cards = /** @type {Card[]} */ ([]);
/** The group of each pair that is still to be found. */
let wanted = /** @type {number[]} */ ([]);
let chosen = /** @type {Card | null} */ (null);
let finish = /** @type {(() => void) | null} */ (null);
let timer = 0;
let patience = FIRST_HINT_AFTER_MS;

/**
 * How many of its discards each seat has put down in this match.
 * @param {State} state
 * @returns {Record<string, number>}
 */
function putDown({ match }) {
  const stored = /** @type {{match?: string, seats?: {}} | undefined} */ (recall("found"));
  return (stored?.match === match && stored.seats) || {};
}

/**
 * @param {State} state
 * @param {string} seat
 * @param {number} count
 */
function notePutDown(state, seat, count) {
  remember("found", { match: state.match, seats: { ...putDown(state), [seat]: count } });
}

/** @param {State} state */
function toFind(state) {
  const me = mySeat(state);
  const inPlay = state.phase === "playing" || hasWatched(state);
  if (!me?.picture_help || !inPlay) return [];
  const discards = state.discards ?? [];
  // After the first round, a seat that is new here has put its pairs down somewhere else.
  const begun = (state.move ?? 0) >= state.seats.length;
  if (!(me.id in putDown(state))) notePutDown(state, me.id, begun ? discards.length : 0);
  return discards.slice(putDown(state)[me.id]);
}

/** @param {State} state */
export const hasPairsToFind = (state) => toFind(state).length > 0;

/** The largest cards that all fit, side by side. */
function fit() {
  const { clientWidth, clientHeight, childElementCount: count } = spread;
  const widths = Array.from({ length: count }, (_, index) => {
    const rows = Math.ceil(count / (index + 1));
    return Math.min(clientWidth / (index + 1) - GAP_PX, (clientHeight / rows - GAP_PX) / ASPECT);
  });
  setProperties(spread, { "card-width": `${Math.floor(Math.max(0, ...widths))}px` });
}

function hint() {
  const group = chosen && wanted.includes(chosen.group) ? chosen.group : wanted[0];
  const next = cards.find((card) => card.group === group && card !== chosen);
  for (const card of cards) card.button.classList.toggle("is-to-be-tapped", card === next);
}

function hintLater() {
  clearTimeout(timer);
  for (const { button } of cards) button.classList.remove("is-to-be-tapped");
  timer = setTimeout(() => {
    hint();
    say(gettext("Look where the hand is pointing."));
  }, patience);
}

/** @param {Card | null} card */
function choose(card) {
  chosen = card;
  for (const each of cards) each.button.setAttribute("aria-pressed", String(each === card));
}

function drawProgress() {
  const count = wanted.length;
  const task = ngettext("Find %(count)s pair", "Find %(count)s pairs", count);
  setText(find("#hunt-title"), count ? fill(task, { count }) : gettext("Well done!"));
  const pairs = wanted.map(() => element("i", "", cardBack(), cardBack()));
  find("#hunt-pairs").replaceChildren(...pairs);
}

/** @param {Card[]} pair */
function found(pair) {
  wanted.splice(wanted.indexOf(pair[0].group), 1);
  choose(null);
  patience = HINT_AFTER_MS;
  hintLater();
  cards = cards.filter((card) => !pair.includes(card));
  for (const { button } of pair) {
    button.classList.add("is-found");
    button.toggleAttribute("disabled", true);
  }
  cards[0]?.button.focus({ preventScroll: true });
  drawProgress();
  play(wanted.length ? "pair" : "safe");
  say(wanted.length ? gettext("A pair!") : gettext("Well done!"));
  if (wanted.length) return;
  clearTimeout(timer);
  timer = setTimeout(() => finish?.(), CHEER_MS);
}

/** @param {Card} card */
function tap(card) {
  // A second tap on the chosen card keeps it: small fingers tap twice.
  if (!wanted.length || card === chosen) return;
  if (chosen?.group === card.group && wanted.includes(card.group)) return found([chosen, card]);
  const wasHinting = spread.querySelector(".is-to-be-tapped");
  choose(card);
  play("pop");
  if (wasHinting) hint();
}

export function abandonHunt() {
  finish = null;
  clearTimeout(timer);
  uncover(dialog);
  spread.replaceChildren();
}

/**
 * @param {State} state One in which `hasPairsToFind`.
 * @param {() => void} done
 */
export function hunt(state, done) {
  const me = mySeat(state);
  if (!me) return;
  const { matching, loner } = ruleset(state.rules);
  /** @param {string} code */
  const groupOf = (code) => (code === loner ? -1 : matching.findIndex((g) => g.includes(code)));
  const paired = toFind(state);
  const drawn = state.last?.by === state.you ? state.last.card : null;
  const lots = [...(state.hand ?? []), ...paired].map((code) => ({ code, lot: Math.random() }));
  cards = lots
    .sort((a, b) => a.lot - b.lot)
    .map(({ code }) => {
      const button = element("button", "hunt__card", cardFace(code, state.rules));
      const card = { button, group: groupOf(code) };
      button.classList.toggle("is-new", code === drawn);
      button.addEventListener("click", () => tap(card));
      return card;
    });
  wanted = paired.filter((_, index) => index % 2).map(groupOf);
  finish = () => {
    notePutDown(state, me.id, state.discards?.length ?? 0);
    abandonHunt();
    done();
  };
  spread.replaceChildren(...cards.map(({ button }) => button));
  drawPortrait(find(".portrait", dialog), me);
  choose(null);
  drawProgress();
  coverWith(dialog);
  fit();
  hintLater();
  say(fill(gettext("%(name)s, find two that match, and tap them."), { name: me }));
}

// Not a ResizeObserver: the cards can bring a scrollbar, which would resize them again.
addEventListener("resize", fit);
onClick("#skip-hunt", () => finish?.());
// By Escape. The event comes late, when another hunt may have begun.
dialog.addEventListener("close", () => dialog.open || finish?.());
