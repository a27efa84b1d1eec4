// What the felt says in a duel. The first rung teaches pointing, and the first four say what to
// look for. The notebook is mentioned only when it shows what the coach says that it does.

import { fill } from "../lib/phrase.js";
import { mustDraw, mustOffer } from "../table/state.js";
import { allMatches, evidenceIn } from "./report.js";

/** @import { State } from "../table/protocol.js" */
/** @import { Shown } from "./pointing.js" */
/** @import { Report } from "./report.js" */

/** @typedef {{name: string, firstRung: boolean, look: Shown}} Rival The opponent, as it looks now. */
/** @typedef {{words: string, aim: "card" | "button" | null}} Advice The aim is what to tap next. */

/**
 * The first opponent is calm over every card but the Old Maid. A player who took the first calm
 * card might never see its tell, so they are sent on looking until they have.
 * @param {State} state
 * @param {Report} report
 * @param {Shown} look
 * @returns {Advice}
 */
function pointingLesson({ duel }, report, look) {
  /** @param {string} words */
  const tryACard = (words) => ({ words, aim: /** @type {const} */ ("card") });
  if (!look) return tryACard(gettext("%(name)s has the Old Maid. Tap a card, and watch that face!"));
  if (look === "poker") return tryACard(gettext("Only three looks a turn. Take a calm card."));
  if (look !== "calm") return tryACard(gettext("That face! It must be her. Try another card."));
  const hasSeenTell = evidenceIn(report).length || duel?.faces.some((it) => it.look !== "calm");
  return hasSeenTell || !duel?.answers_left
    ? { words: gettext("%(name)s stays calm. Take this card!"), aim: "button" }
    : tryACard(gettext("Calm, so that one is safe. Can you find the Old Maid?"));
}

/** @param {Report} report */
function drawingHint(report) {
  const hasEvidence = evidenceIn(report).length > 0;
  if (report.look_for === "face") {
    return hasEvidence
      ? gettext("Watch %(name)s’s face. Your notebook has the faces so far.")
      : gettext("Tap a card, and watch %(name)s’s face.");
  }
  return hasEvidence
    ? gettext("Your notebook shows where %(name)s hides the Old Maid. Keep away from there!")
    : gettext("%(name)s’s tell is where the Old Maid goes, not the face. Guess for now.");
}

/** @param {Report} report */
function offeringHint(report) {
  return allMatches(report).some(({ yours }) => yours.length)
    ? gettext("Your notebook shows which card %(name)s takes. Put the Old Maid there!")
    : gettext("You hold the Old Maid! Drag her anywhere, or tap a card to raise it.");
}

/**
 * @param {State} state
 * @param {Report} report
 */
function hint(state, report) {
  if (!report.look_for) {
    const isOpening = state.phase === "playing" && !report.matches.length && (state.move ?? 0) < 2;
    return isOpening ? gettext("%(name)s: “%(line)s”") : "";
  }
  if (mustOffer(state)) return offeringHint(report);
  return mustDraw(state) ? drawingHint(report) : "";
}

/**
 * @param {State} state
 * @param {Report} report
 * @param {Rival} rival
 * @returns {Advice} Its words are empty if there is nothing to say.
 */
export function advise(state, report, { name, firstRung, look }) {
  const plainAim = look ? "button" : "card";
  /** @type {Advice} */
  const { words, aim } =
    mustDraw(state) && firstRung && report.look_for === "face"
      ? pointingLesson(state, report, look)
      : { words: hint(state, report), aim: mustDraw(state) ? plainAim : null };
  return { words: fill(words, { name, line: report.line }), aim };
}
