// The other seat of a table for two. Its face is drawn large, and watches the finger on the cards.

import { find } from "../../lib/dom.js";
import { createFace, watch } from "../../lib/face.js";
import { amSeated } from "../state.js";

/** @import { State } from "../protocol.js" */

/** On the narrowest phone. */
const TWO_ROWS_OF_CARDS = 14;

const felt = find("#felt");
const stage = find("#stage");

/** Null at a larger table, for a watcher, and until the felt has been drawn. */
export function faceAcross() {
  const face = felt.querySelector("#rivals .bust");
  return face instanceof HTMLElement ? face : null;
}

/** @param {State} state One whose seats have been drawn. */
export function drawAcross(state) {
  const forTwo = state.seats.length === 2 && amSeated(state);
  felt.classList.toggle("table--for-two", forTwo);
  const isCrowded = state.seats.some((seat) => (seat.cards ?? 0) > TWO_ROWS_OF_CARDS);
  felt.classList.toggle("table--crowded", isCrowded);
  if (!forTwo) return faceAcross()?.remove();
  if (faceAcross()) return;
  const portrait = find("#rivals .portrait");
  portrait.prepend(createFace(portrait.dataset.avatar ?? ""));
}

/** @param {EventTarget | null} target A card in the middle. At anything else the eyes look up. */
export function watchCard(target) {
  const face = faceAcross();
  if (!face) return;
  const cards = target instanceof Element ? [...(target.closest(".fan")?.children ?? [])] : [];
  const middles = cards.map((card) => {
    const { left, right } = card.getBoundingClientRect();
    return (left + right) / 2;
  });
  const middle = middles[cards.findIndex((card) => card === target)];
  if (middle === undefined) return watch(face, null);
  const [first, last] = [Math.min(...middles), Math.max(...middles)];
  watch(face, (2 * middle - first - last) / (last - first || 1));
}

/** @param {PointerEvent} event A touch keeps its first target, so look under it instead. */
const followFinger = (event) => watchCard(document.elementFromPoint(event.clientX, event.clientY));
stage.addEventListener("pointerdown", followFinger);
stage.addEventListener("pointermove", followFinger);
stage.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && watchCard(null));
stage.addEventListener("focusin", ({ target }) => watchCard(target));
