// Plays out what a player has missed: the other's face, their finger, and the card that they took.

import { cardBack, cardFace, characterArt } from "../../lib/art.js";
import { element, find, findAs, onClick, setText } from "../../lib/dom.js";
import { phrase, write } from "../../lib/phrase.js";
import { Fan, TAPPABLE } from "../felt/fan.js";
import { coverWith, uncover } from "../notices.js";
import { drawPortrait } from "../portrait.js";
import { SENTENCES } from "../reactions.js";
import { describeDraw } from "../sentences.js";
import { play } from "../sound.js";
import { isShared, mustAct } from "../state.js";
import { remarkOn } from "./recap-words.js";

/** @import { Phrase } from "../../lib/phrase.js" */
/** @import { Missed, MissedDraw, MissedReaction, Seat, State } from "../protocol.js" */
/** @typedef {Generator<number, void>} Scene Changes the page, and yields each wait in ms. */
/**
 * @typedef {object} Showing
 * @property {Missed[]} entries
 * @property {State} state
 * @property {boolean} ended
 * @property {(skipped: boolean) => void} close
 */

const OPENING_MS = 700;
/** Long enough for the finger to get there. */
const SHORTEST_STOP_MS = 200;
const LAST_STOP_MS = 700;
/** Shared among the draws. Longer trails are played faster. */
const ALL_TRAILS_MS = 7000;
const READING_MS = 1300;
const SHAPE = { ...TAPPABLE, strip: 20, exposed: 0.5 };

const dialog = findAs("#recap", HTMLDialogElement);
const portrait = find(".portrait", dialog);
const taken = find("#recap-taken");
const lines = find("#recap-lines");
const done = find("#recap-done");
const fan = new Fan(find("#recap-fan"), find("#recap-finger"));
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let showing = /** @type {Showing | null} */ (null);
let timer = 0;

/**
 * @param {Phrase} sentence
 * @param {string} className
 */
function say(sentence, className = "") {
  if (!sentence.length) return;
  lines.append(write(element("p", className), sentence));
  lines.scrollTop = lines.scrollHeight;
}

/** @param {Seat} seat */
function showFace(seat) {
  if (portrait.dataset.seat !== seat.id) taken.replaceChildren();
  // After the last draw, the bonnet would give the result away.
  drawPortrait(portrait, { ...seat, connected: true, bonnet: false });
  portrait.querySelector(".bubble")?.remove();
  setText(find(".recap__who bdi"), seat.name);
}

/**
 * @param {MissedDraw} draw
 * @param {number} allowed In ms.
 * @returns {Scene}
 */
function* wander({ trail, index }, allowed) {
  const whole = trail.reduce((sum, [, ms]) => sum + ms, 0);
  for (const [place, ms] of trail) {
    if (place !== null) {
      fan.pointAt(place);
      fan.cards[place]?.classList.add("is-touched");
    }
    yield Math.max(SHORTEST_STOP_MS, ms * Math.min(1, allowed / (whole || 1)));
  }
  fan.pointAt(index);
  yield LAST_STOP_MS;
}

/**
 * The card flies from its place in the fan to its new owner.
 * @param {MissedDraw} draw
 * @param {string} rules
 */
function take({ index, card, paired, maids }, rules) {
  const held = element("i", "", card ? cardFace(card, rules) : cardBack());
  held.classList.toggle("is-maid", !paired && maids.includes(card ?? ""));
  taken.replaceChildren(...(paired ? [element("i", "recap__partner", cardBack())] : []), held);
  fan.cards[index].classList.add("is-gone");
  fan.pointAt(null);
  if (reducedMotion.matches) return;
  const from = fan.places()[index];
  const to = held.getBoundingClientRect();
  const start = `${from.x - to.x - to.width / 2}px ${from.y - to.y - to.height / 2}px`;
  const flight = { translate: [start, "0 0"], scale: [from.width / to.width, 1] };
  held.animate(flight, { duration: 550, easing: "ease-in-out" });
  play("draw");
  if (paired) play("pair", 0.6);
}

/**
 * @param {MissedDraw} draw
 * @param {State} state
 * @param {number} allowed
 * @returns {Scene}
 */
function* drawScene(draw, state, allowed) {
  const rules = state.reveal?.rules ?? state.rules;
  const faces = draw.fan ?? [];
  const keys = faces.length ? faces : Array.from({ length: draw.size }, (_, at) => `back:${at}`);
  /** @param {string} key */
  const create = (key) =>
    element("span", "fan__card", draw.fan ? cardFace(key, rules) : cardBack());
  showFace(state.seats[draw.by]);
  taken.replaceChildren();
  fan.pointAt(null);
  fan.show([], create, SHAPE);
  fan.show(keys, create, SHAPE);
  fan.mark("is-raised", draw.raised);
  fan.mark("is-maid", ...draw.maids);
  yield OPENING_MS;
  if (!draw.auto) yield* wander(draw, allowed);
  take(draw, rules);
  say(describeDraw(draw, state));
  yield READING_MS / 2;
  say(remarkOn(draw, state), "recap__remark");
  yield READING_MS / 2;
}

/**
 * @param {MissedReaction} reaction
 * @param {State} state
 * @returns {Scene}
 */
function* reactionScene({ seat, emote }, state) {
  showFace(state.seats[seat]);
  portrait.append(element("span", "bubble", characterArt(`emote-${emote}`, "emote")));
  say(phrase(SENTENCES[emote], { name: state.seats[seat] }));
  play("pop");
  yield READING_MS;
}

/**
 * @param {Missed[]} entries
 * @param {State} state
 * @returns {Scene}
 */
function* story(entries, state) {
  const draws = entries.filter(({ type }) => type === "draw").length;
  dialog.classList.toggle("recap--faces", draws === 0);
  lines.replaceChildren();
  taken.replaceChildren();
  fan.show([], () => element("span"), SHAPE);
  for (const entry of entries) {
    if (entry.type === "draw") yield* drawScene(entry, state, ALL_TRAILS_MS / draws);
    else yield* reactionScene(entry, state);
  }
}

/** @param {State} state */
function wayOn(state) {
  if (state.phase === "finished") return gettext("See who won");
  return mustAct(state) && !isShared(state) ? gettext("Take my turn") : gettext("Go to the table");
}

/** @param {boolean} ended */
function setEnded(ended) {
  if (!showing) return;
  showing.ended = ended;
  setText(done, ended ? wayOn(showing.state) : gettext("Skip"));
  done.classList.toggle("button--primary", ended);
  dialog.classList.toggle("recap--ended", ended);
}

/** @param {boolean} still Whether to go straight to the last picture, with every sentence. */
function start(still) {
  if (!showing) return;
  const steps = story(showing.entries, showing.state);
  function step() {
    let next = steps.next();
    while (still && !next.done) next = steps.next();
    if (next.done) setEnded(true);
    else timer = setTimeout(step, next.value);
  }
  clearTimeout(timer);
  setEnded(false);
  step();
}

function close() {
  const closing = showing;
  showing = null;
  clearTimeout(timer);
  uncover(dialog);
  // They name cards, and the device may be going to someone else.
  for (const part of [lines, taken, fan.root]) part.replaceChildren();
  closing?.close(!closing.ended);
}

onClick("#recap-done", close);
onClick("#recap-again", () => {
  done.focus();
  start(false);
});
dialog.addEventListener("close", () => dialog.open || close());

export const isPlaying = () => showing !== null;

/**
 * @param {Missed[]} entries
 * @param {State} state
 * @returns {Promise<boolean>} Once the player has closed it: whether they cut it short.
 */
export function playRecap(entries, state) {
  return new Promise((resolve) => {
    showing = { entries, state, ended: false, close: resolve };
    coverWith(dialog);
    start(reducedMotion.matches);
  });
}
