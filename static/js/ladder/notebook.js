// The notebook lies beside a result, and is a sheet to open during a match or a showdown.

import { element, find, findAll, findAs, onClick, setText, syncChildren } from "../lib/dom.js";
import { mustOffer } from "../table/state.js";
import { showNotebook, turnTo } from "./fans.js";
import { allMatches } from "./report.js";

/** @import { Scene } from "./duel.js" */

const notebook = find("#notebook");
const sheet = findAs("#notebook-sheet", HTMLDialogElement);
let offering = false;

/**
 * @param {Scene} scene
 * @param {boolean} inSheet
 */
export function drawNotebook({ state, report }, inSheet) {
  offering = mustOffer(state);
  const home = inSheet ? find(".sheet__body", sheet) : find("#notebook-panel");
  if (notebook.parentElement !== home) {
    sheet.close();
    home.append(notebook);
  }
  if (!report) return;
  for (const button of findAll("[data-open-notebook]")) button.hidden = !allMatches(report).length;
  setText(find("#speech"), report.line);
  syncChildren(find("#habits"), report.habits, String, (habit) => element("li", "", habit));
  find(".habits").hidden = !report.habits.length;
  showNotebook(report);
}

onClick("[data-open-notebook]", () => {
  turnTo(offering ? "yours" : "theirs");
  sheet.showModal();
});
