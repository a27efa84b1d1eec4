// "Name the tell": four descriptions, and one guess.

import { element, find, findAs, setText, showIf, syncChildren } from "../lib/dom.js";
import { isMatchPoint } from "./score.js";

/** @import { Duel } from "../table/protocol.js" */
/** @import { Report } from "./report.js" */

const form = findAs("#guess", HTMLFormElement);

/** @param {[number, string]} choice */
function option([index, words]) {
  const radio = Object.assign(element("input"), { type: "radio", name: "choice", value: index });
  radio.toggleAttribute("required", true);
  return element("label", "", radio, words);
}

/**
 * @param {Report} report
 * @param {Duel} duel
 */
export function drawGuess({ choices, guess, star }, duel) {
  syncChildren(find("#choices"), [...choices.entries()], String, option);
  setText(find("#guessed"), guess === null ? "" : (choices[guess] ?? ""));
  showIf(find("#notebook"), {
    "can-guess": guess === null && !duel.outcome,
    "last-chance": isMatchPoint(duel),
    guessed: guess !== null,
    star,
    "no-star": !star,
  });
}

/**
 * @param {string} reportUrl
 * @returns {Promise<Report & {error?: string}>}
 */
async function sendGuess(reportUrl) {
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
  // Another tab has guessed, or has ended the duel: show what came of that.
  return (response.status === 409 ? await fetch(reportUrl) : response).json();
}

/**
 * @param {string} reportUrl
 * @param {(report: Report) => void} receive
 */
export function setUpGuess(reportUrl, receive) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const answer = await sendGuess(reportUrl).catch(() => null);
    const failed = gettext("Your guess did not go through. Reload the page, and try again.");
    setText(find("#guess-error"), answer ? (answer.error ?? "") : failed);
    if (!answer || answer.error) return;
    receive(answer);
    find("#verdict").focus();
  });
}
