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

/** @param {(report: Report) => void} receive */
export function setUpGuess(receive) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const answer = await fetch(form.action, { method: "POST", body: new FormData(form) })
      .then((response) => response.json())
      .catch(() => ({ error: gettext("You are not connected. Try again in a moment.") }));
    setText(find("#guess-error"), answer.error ?? "");
    if (answer.error) return;
    receive(answer);
    find("#verdict").focus();
  });
}
