// The bar along the top, and its menu: the log, the tally, the commitment and giving up.

import { ruleset } from "../lib/deck.js";
import {
  element,
  find,
  findAll,
  findAs,
  onClick,
  setText,
  showIf,
  syncChildren,
} from "../lib/dom.js";
import { fill, write } from "../lib/phrase.js";
import { describeDraw } from "./sentences.js";
import { canPause, mySeat, presentSeats } from "./state.js";

/** @import { Send, State } from "./protocol.js" */

const bar = find("#bar");
const menu = findAs("#menu", HTMLDialogElement);
const forfeit = findAs("#forfeit", HTMLDialogElement);

/** @param {State} state */
function drawLogs(state) {
  const newestFirst = [...(state.log ?? [])].reverse();
  for (const log of findAll(".ledger--log")) {
    syncChildren(
      log,
      newestFirst,
      (draw) => `${state.match}:${draw.move}`,
      (draw) => write(element("li"), describeDraw(draw, state)),
    );
  }
}

/** @param {State} state */
function drawTally(state) {
  const seats = presentSeats(state).sort((a, b) => b.losses - a.losses);
  for (const tally of findAll(".ledger--tally")) {
    syncChildren(
      tally,
      seats,
      ({ id, name, losses }) => `${id}:${name}:${losses}`,
      ({ name, losses }) =>
        element("li", "", element("bdi", "", name), " ", element("b", "", `${losses}`)),
    );
  }
}

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createMenu(send) {
  /** @type {string | null} */
  let match = null;

  onClick("#open-menu", () => menu.showModal());
  onClick("#ask-forfeit", () => {
    menu.close();
    forfeit.showModal();
  });
  onClick("#confirm-forfeit", () => send({ type: "forfeit", match }));
  for (const dialog of findAll("dialog.sheet")) {
    if (!(dialog instanceof HTMLDialogElement)) continue;
    // A click on the backdrop lands on the dialog itself.
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  }

  return (state) => {
    const me = mySeat(state);
    const playing = state.phase === "playing";
    const holding = playing && Boolean(me?.cards);
    if (!holding || state.match !== match) forfeit.close();
    match = state.match;

    const rules = ruleset(state.rules);
    const withBluff = fill(gettext("%(rules)s · bluff"), { rules: rules.name });
    setText(find("#bar-rules"), state.bluff ? withBluff : rules.name);
    for (const line of findAll("[data-rules-summary]")) setText(line, rules.summary);
    find("#menu-rules-link").setAttribute("href", rules.url);
    setText(find("#commitment"), state.commitment ?? "");
    setText(find("#seed"), state.reveal?.seed ?? "");
    drawLogs(state);
    drawTally(state);
    showIf(bar, { "can-pause": canPause(state) });
    for (const holder of [menu, find("#sidebar")]) {
      showIf(holder, { log: Boolean(state.log?.length), tally: state.matches > 0 });
    }
    for (const holder of [menu, forfeit]) {
      showIf(holder, { duel: Boolean(state.duel), "no-duel": !state.duel });
    }
    showIf(menu, {
      holding,
      "can-leave": Boolean(me) && !holding && !state.duel,
      commitment: Boolean(state.commitment),
      seed: Boolean(state.reveal),
    });
  };
}
