// The folded panel for a family: others on this device, the table's name and the order of the seats.

import { ruleset } from "../../lib/deck.js";
import {
  find,
  findAll,
  findAs,
  fromTemplate,
  onClick,
  setText,
  showIf,
  syncChildren,
} from "../../lib/dom.js";
import { fill, labelWithName, listOf, phrase, write } from "../../lib/phrase.js";
import { amHost, presentSeats } from "../state.js";

/** @import { Seat, Send, State } from "../protocol.js" */

const root = find("#family");
const suggested = find("#take-suggestion").dataset.rules ?? "";

/**
 * @param {string} selector A form that a frame stands in for. A masked table lacks some.
 * @param {(field: HTMLInputElement) => void} act
 */
function onSubmit(selector, act) {
  for (const form of findAll(selector)) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      act(findAs("input", HTMLInputElement, form));
    });
  }
}

/**
 * Never the order that there is already, which would look like a button that does nothing.
 * @param {string[]} ids
 * @returns {string[]}
 */
function shuffled(ids) {
  const lots = new Map(ids.map((id) => [id, Math.random()]));
  const order = [...ids].sort((a, b) => Number(lots.get(a)) - Number(lots.get(b)));
  return ids.length > 1 && String(order) === String(ids) ? shuffled(ids) : order;
}

/** @param {State} state */
function drawSuggestion(state) {
  const seats = presentSeats(state);
  const children = seats.filter((seat) => seat.picture_help);
  const suits = children.length > 0 && seats.length <= ruleset(suggested).maxSeats;
  const notice = find("#suggestion");
  notice.hidden = !suits || ruleset(state.rules).needsNoReading;
  const words = gettext("Picture cards would suit %(names)s: they have nothing to read.");
  write(find("p", notice), phrase(words, { names: listOf(children) }));
  find("#take-suggestion").hidden = !amHost(state);
}

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createFamily(send) {
  /** @type {string[]} */
  let order = [];
  /** @type {string | null | undefined} */
  let title;
  let onThisDevice = 0;

  onSubmit("#add-local", ({ value }) => send({ type: "add_local", name: value }));
  onSubmit("#name-table", ({ value }) => send({ type: "name_table", name: value }));
  onClick("#take-suggestion", () => send({ type: "configure", rules: suggested }));
  onClick("#shuffle-seats", () => send({ type: "reorder", order: shuffled(order) }));

  /** @param {Seat} seat */
  function createRow({ id }) {
    const row = fromTemplate("#order-template");
    for (const button of findAll("button", row)) {
      button.addEventListener("click", () => {
        const others = order.filter((each) => each !== id);
        others.splice(Math.max(0, order.indexOf(id) + Number(button.dataset.step)), 0, id);
        send({ type: "reorder", order: others });
      });
    }
    return row;
  }

  /** @param {Seat[]} seats */
  function drawOrder(seats) {
    order = seats.map(({ id }) => id);
    syncChildren(find("#order"), seats, ({ id }) => id, createRow).forEach((row, index) => {
      const name = seats[index];
      const [up, down] = findAll("button", row);
      setText(find("bdi", row), name.name);
      labelWithName(up, fill(gettext("Move %(name)s up"), { name }));
      labelWithName(down, fill(gettext("Move %(name)s down"), { name }));
    });
  }

  return (state) => {
    const seats = presentSeats(state);
    // What was typed stays until the table has taken it, so a refusal loses nothing.
    if (state.yours.length > onThisDevice) findAs("#add-local", HTMLFormElement).reset();
    onThisDevice = state.yours.length;
    const field = root.querySelector("#table-name");
    if (field instanceof HTMLInputElement && title !== state.title) field.value = state.title ?? "";
    title = state.title;
    drawOrder(seats);
    drawSuggestion(state);
    showIf(root, {
      private: !state.public,
      "can-name": amHost(state) && !state.public,
      "can-reorder": amHost(state) && seats.length > 2,
    });
  };
}
