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
import { openReport } from "./report.js";
import { describeDraw, describeQueue } from "./sentences.js";
import { callers, canLeave, canPause, mySeat, presentSeats } from "./state.js";

/** @import { Seat, Send, State } from "./protocol.js" */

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
      (draw) => `${state.match}:${draw.move}:${state.you}`,
      (draw) => write(element("li"), describeDraw(draw, state)),
    );
  }
}

/**
 * @param {Seat} seat
 * @param {State} state
 */
function describeLosses({ losses, evening_losses: tonight }, { seats, slow }) {
  if (slow || seats.every((seat) => seat.losses === seat.evening_losses)) return String(losses);
  // Translators: Losses this evening, and at this table in all.
  return fill(gettext("%(tonight)s (%(losses)s in all)"), { tonight, losses });
}

/** @param {State} state */
function drawTally(state) {
  const seats = presentSeats(state).sort((a, b) => b.losses - a.losses);
  for (const tally of findAll(".ledger--tally")) {
    syncChildren(
      tally,
      seats,
      (seat) => `${seat.id}:${seat.name}:${describeLosses(seat, state)}`,
      (seat) => {
        const losses = element("b", "", describeLosses(seat, state));
        return element("li", "", element("bdi", "", seat.name), " ", losses);
      },
    );
  }
}

/** @param {State} state */
function drawQueue(state) {
  for (const queue of findAll(".ledger--queue")) {
    syncChildren(
      queue,
      state.waiting,
      ({ id, name }) => `${id}:${name}`,
      ({ name }) => element("li", "", element("bdi", "", name)),
    );
  }
  const busy = state.phase === "playing" && callers(state).length > 0;
  write(find("#bar-waiting"), describeQueue(state)).hidden = !busy;
  find("#bar-rules").hidden = busy;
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
  onClick("#ask-report", ({ dataset }) => openReport(dataset.url ?? "", menu));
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
    drawQueue(state);
    setText(find("[data-table-title]"), state.title ?? "");
    showIf(bar, { "can-pause": canPause(state), titled: !!state.title, untitled: !state.title });
    for (const holder of [menu, find("#sidebar")]) {
      showIf(holder, {
        log: Boolean(state.log?.length),
        tally: state.matches > 0,
        queue: state.waiting.length > 0,
      });
    }
    for (const holder of [menu, forfeit]) {
      showIf(holder, { duel: Boolean(state.duel), "no-duel": !state.duel });
    }
    showIf(menu, {
      holding,
      "can-leave": canLeave(state) && !state.reserved,
      commitment: Boolean(state.commitment),
      seed: Boolean(state.reveal),
    });
  };
}
