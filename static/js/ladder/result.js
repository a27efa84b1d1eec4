// A duel's result, between matches and at its end. It leads with the next thing to do.

import { element, find, findAs, fromTemplate, isShown, onClick, setText, showIf } from "../lib/dom.js";
import { createFace, wear } from "../lib/face.js";
import { write } from "../lib/phrase.js";
import { announce } from "../table/announcer.js";
import { confetti } from "../table/lobby/reveal.js";
import { send } from "../table/main.js";
import { play } from "../table/sound.js";
import { describeScore, hasJustMissed, headline, isWorthCalling, nextStep } from "./outcome.js";
import { opponentOf } from "./pointing.js";
import { scoreKey } from "./report.js";
import { livesLeft } from "./score.js";
import { describeAccusation, SHOWDOWN_CARDS, turnedCard } from "./turned-fan.js";

/** @import { Accusation, State } from "../table/protocol.js" */
/** @import { Tune } from "../table/sound.js" */
/** @import { Scene } from "./duel.js" */
/** @import { Report } from "./report.js" */

/** @type {Tune} */
const FANFARE = ["triangle", 0.13, [523, 523, 523, 784, 659, 784, 1047, 988, 1047, 1319, 1568]];

const root = find("#result");
const title = find("#result-title");
const lastLife = findAs("#last-life", HTMLDialogElement);
/** The result on show. */
let shown = /** @type {Scene | null} */ (null);

/**
 * @param {Accusation} accusation
 * @param {State} state
 */
function missedFan(accusation, state) {
  const cards = Array.from({ length: SHOWDOWN_CARDS }, (_, at) => turnedCard(accusation, at, state));
  const fan = element("div", "missed-fan", ...cards);
  fan.setAttribute("role", "img");
  fan.setAttribute("aria-label", describeAccusation(accusation));
  return fan;
}

/** @param {Scene} scene One in which the duel is over. */
function finale({ state, duel }) {
  const face = createFace(opponentOf(state)?.avatar ?? "");
  const portrait = element("span", "finale", face);
  wear(face, duel.outcome === "won" ? "surprise" : "smile");
  if (duel.outcome !== "won") return [portrait];
  portrait.classList.add("portrait--bonnet");
  return [portrait, fromTemplate(duel.star ? "#prize-star" : "#prize-cup")];
}

/** @param {Scene} scene The table has already set the scene for an ordinary match. */
function setScene(scene) {
  const { state, duel } = scene;
  const won = duel.outcome === "won";
  const missed = hasJustMissed(duel) ? duel.accused : null;
  root.classList.toggle("result--victory", won);
  if (!missed && !duel.outcome) return;
  find("#reveal").replaceChildren(...(missed ? [missedFan(missed, state)] : finale(scene)));
  find("#confetti").replaceChildren(...(won ? [...confetti(), ...confetti(), ...confetti()] : []));
}

/** @param {Scene} scene */
function tellNews(scene) {
  const { duel } = scene;
  if (duel.outcome) announce(headline(scene));
  if (describeScore(duel)) announce(describeScore(duel));
  // After a match, the table's own tune comes first.
  if (duel.outcome === "won") play(FANFARE, duel.star ? 0 : 0.9);
  const focused = document.activeElement;
  if (!focused || focused === document.body || !isShown(focused)) title.focus();
}

/** @param {Report["onward"]} onward */
function drawOnward(onward) {
  const form = findAs("#onward-form", HTMLFormElement);
  const link = findAs("#onward-link", HTMLAnchorElement);
  const home = findAs("#duel-home", HTMLAnchorElement);
  form.hidden = !onward?.post;
  link.hidden = !onward || onward.post;
  if (!onward) return;
  form.action = link.href = onward.url;
  for (const control of [find("button", form), link]) setText(control, onward.label);
  home.hidden = !link.hidden && link.href === home.href;
}

/** @param {Scene} scene */
function drawChoices(scene) {
  const { duel, report } = scene;
  const leads = isWorthCalling(scene) && Boolean(report?.look_for);
  find("#call").classList.toggle("button--primary", leads);
  find("#rematch").classList.toggle("button--primary", !leads);
  setText(find("#next-step"), nextStep(scene));
  showIf(root, { "can-call": duel.can_call, share: Boolean(report?.share) });
  drawOnward(report?.onward ?? null);
  if (report?.share) findAs("#share-text", HTMLTextAreaElement).value = report.share;
}

/**
 * @param {Scene} scene
 * @param {boolean} visible
 */
export function drawResult(scene, visible) {
  const isNew = !shown || scoreKey(shown.duel) !== scoreKey(scene.duel);
  if (isNew || !visible) lastLife.close();
  shown = visible ? scene : null;
  if (!visible) return;
  write(title, headline(scene));
  setText(find("#result-detail"), describeScore(scene.duel));
  drawChoices(scene);
  if (isNew) setScene(scene);
  if (isNew && scene.hasPlayed) tellNews(scene);
}

function call() {
  if (shown) send({ type: "call", match: shown.state.match, lost: shown.duel.lost });
}

onClick("#call", () => (shown && livesLeft(shown.duel) === 1 ? lastLife.showModal() : call()));
onClick("#confirm-call", call);
