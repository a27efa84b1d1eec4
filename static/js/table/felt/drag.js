// Dragging a card along its fan, by mouse, pen or finger.

import { setProperties } from "../../lib/dom.js";

/** @import { Fan } from "./fan.js" */

/** A press that travels less than this is a tap. */
const SLOP_PX = 8;

/**
 * @param {Fan} fan
 * @param {(key: string, index: number) => void} move Called whenever the card nears a new place.
 */
export function enableDragging(fan, move) {
  let dragged = false;
  // The click that ends a drag is not a tap.
  fan.root.addEventListener("click", (event) => dragged && event.stopImmediatePropagation(), true);

  fan.root.addEventListener("pointerdown", (press) => {
    const from = fan.indexOf(press.target);
    const card = fan.cards[from];
    if (!(card instanceof HTMLButtonElement) || !press.isPrimary || press.button !== 0) return;
    // On a busy phone, input can overtake the timer that ends the last drag.
    dragged = false;
    const key = fan.keys[from];
    const start = fan.places()[from];
    const listening = new AbortController();
    const { signal } = listening;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
      dragged ||= Math.hypot(dx, dy) > SLOP_PX;
      if (!dragged || event.pointerId !== press.pointerId || !card.isConnected) return;
      const [x, y] = [start.x + dx, start.y + dy];
      const { left, top } = fan.root.getBoundingClientRect();
      card.classList.add("is-dragged");
      setProperties(card, { "drag-x": `${x - left}px`, "drag-y": `${y - top}px` });
      const distances = fan.places().map((place) => Math.hypot(place.x - x, place.y - y));
      const nearest = distances.indexOf(Math.min(...distances));
      if (fan.keys[nearest] !== key) move(key, nearest);
    };
    const drop = () => {
      listening.abort();
      card.classList.remove("is-dragged");
      setTimeout(() => (dragged = false));
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", drop, { signal });
  });
}
