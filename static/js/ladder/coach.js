// What the felt says in a duel. The first rung teaches pointing, and the first four say what to
// look for. The notebook is mentioned only when it shows what the coach says that it does.

import { fill } from "../lib/phrase.js";
import { mustDraw, mustOffer } from "../table/state.js";
import { allMatches, evidenceIn } from "./report.js";

/** @import { State } from "../table/protocol.js" */
/** @import { Shown } from "./pointing.js" */
/** @import { Report } from "./report.js" */

/**
 * The first opponent is calm over every card but the Old Maid.
 * @param {Shown} look
 * @param {boolean} answersLeft
 */
function pointingLesson(look, answersLeft) {
  if (!look) return gettext("Tap a card, and watch %(name)s’s face.");
  if (look === "poker") return gettext("%(name)s answers only three cards a turn. Now take one.");
  if (look !== "calm") return gettext("Look at that face! Is it the Old Maid? Try another card.");
  return answersLeft
    ? gettext("%(name)s stays calm. Take this card, or tap another.")
    : gettext("%(name)s stays calm. Take this card!");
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
 * @param {{firstRung: boolean, look: Shown}} scene
 */
function advice(state, report, { firstRung, look }) {
  if (!report.look_for) {
    const isOpening = !report.matches.length && (state.move ?? 0) < 2;
    return isOpening ? gettext("%(name)s: “%(line)s”") : "";
  }
  if (mustOffer(state)) return offeringHint(report);
  if (!mustDraw(state)) return "";
  return firstRung && report.look_for === "face"
    ? pointingLesson(look, Boolean(state.duel?.answers_left))
    : drawingHint(report);
}

/**
 * @param {State} state
 * @param {Report} report
 * @param {{name: string, firstRung: boolean, look: Shown}} scene The opponent, as it looks now.
 * @returns {string} Empty if there is nothing to say.
 */
export function coachLine(state, report, scene) {
  if (state.phase !== "playing") return "";
  return fill(advice(state, report, scene), { name: scene.name, line: report.line });
}
