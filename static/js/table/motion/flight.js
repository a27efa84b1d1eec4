// Cards in flight. They are copies on a layer that takes no input, above a page that is already
// up to date, so a flight can be cut short at any moment and nothing is lost.

import { cardBack } from "../../lib/art.js";
import { element, find, setProperties } from "../../lib/dom.js";

/** @import { Place } from "../felt/fan-layout.js" */
/** @typedef {Place & {at: number, faceUp?: boolean}} Stop Where a card is, `at` ms from now. */

const EASING = "cubic-bezier(0.3, 0, 0.2, 1)";
const layer = find("#motion");
/** @type {Set<Animation>} */
const running = new Set();

/**
 * @param {Element} target
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} options
 */
export async function animate(target, keyframes, options) {
  const animation = target.animate(keyframes, options);
  running.add(animation);
  await animation.finished.catch(() => {});
  running.delete(animation);
}

/**
 * A wait that ends with the rest of the motion, if that is cut short.
 * @param {number} duration
 */
export function hold(duration) {
  return animate(layer, [], { duration });
}

export function finishMotion() {
  for (const animation of running) animation.finish();
}

/**
 * Keeps a real card out of sight until its copy lands.
 * @param {Element} target
 * @param {number} duration
 */
export function hideFor(target, duration) {
  return animate(target, { opacity: [0, 0] }, { duration });
}

/**
 * @param {Stop[]} stops The card appears at the first, and is gone after the last.
 * @param {SVGElement | null} face Null for a card that stays face down.
 */
export async function fly(stops, face = null) {
  const width = Math.max(...stops.map((stop) => stop.width));
  const card = element("div", "flier", cardBack(), ...(face ? [face] : []));
  setProperties(card, { width: `${width}px` });
  layer.append(card);
  const delay = stops[0].at;
  const duration = stops[stops.length - 1].at - delay;
  const keyframes = stops.map((stop) => ({
    offset: (stop.at - delay) / duration,
    easing: EASING,
    visibility: "visible",
    transform: `translate(${stop.x}px, ${stop.y}px) rotate(${stop.angle}deg)
      scale(${stop.width / width}) rotateY(${stop.faceUp ? 180 : 0}deg)`,
  }));
  await animate(card, keyframes, { delay, duration });
  card.remove();
}

/**
 * @param {Element} target
 * @param {number} width Of a card there.
 * @returns {Place}
 */
export function placeOf(target, width, angle = 0) {
  const box = target.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width, angle };
}
