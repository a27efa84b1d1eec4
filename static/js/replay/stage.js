// Draws one scene: every hand, the fan that was drawn from, the caption and the journey's playhead.

import { cardFace } from "../lib/art.js";
import { element, find, findAll, findAs, setText, showIf, syncChildren } from "../lib/dom.js";
import { fill } from "../lib/phrase.js";

/** @import { Scene, Script } from "./script.js" */

const FLIGHT = { duration: 450, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  #script;
  #root = find("#stage");
  #places = findAll(".place");
  #spotlight = find("#spotlight");
  #captions = findAll("#captions > li");

  /** @param {Script} script */
  constructor(script) {
    this.#script = script;
    // Unseen copies keep room for the longest caption, so that the buttons never move.
    find("#caption").after(
      ...this.#captions.map((caption) => element("p", "", ...copyOf(caption))),
    );
    this.#root.hidden = false;
  }

  /**
   * @param {number} step
   * @param {boolean} onward Whether it follows the step that was shown before.
   */
  show(step, onward) {
    const scene = this.#script.scenes[step];
    const { draw } = scene;
    const start = draw && onward && this.#slotOf(draw.source, draw.card)?.getBoundingClientRect();

    this.#root.dataset.scene = scene.kind;
    this.#places.forEach((place, seat) => this.#drawPlace(place, seat, scene));
    this.#drawSpotlight(scene);
    find("#caption").replaceChildren(...copyOf(this.#captions[step]));
    this.#movePlayhead(scene.move);

    if (start && !stillness.matches) {
      fly(this.#slotOf(draw.by, draw.card) ?? find(".is-taken", this.#spotlight), start);
    }
  }

  /**
   * @param {HTMLElement} place
   * @param {number} seat
   * @param {Scene} scene
   */
  #drawPlace(place, seat, { hands, pairs, draw }) {
    const hand = hands[seat];
    const slots = syncChildren(find(".spread", place), hand, String, (card) => this.#slot(card));
    slots.forEach((slot, index) => slot.classList.toggle("is-new", hand[index] === draw?.card));
    place.classList.toggle("place--mover", seat === draw?.by);
    place.classList.toggle("place--source", seat === draw?.source);
    const inWords = ngettext("%(count)s pair", "%(count)s pairs", pairs[seat]);
    setText(find(".place__pairs", place), fill(inWords, { count: pairs[seat] }));
    showIf(place, { safe: hand.length === 0 });
  }

  /** @param {Scene} scene */
  #drawSpotlight({ draw }) {
    const slots = (draw?.fan ?? [this.#script.maid]).map((card) => this.#slot(card));
    if (draw) {
      if (draw.raised !== null) mark(slots[draw.raised], "is-raised", pgettext("card", "raised"));
      mark(slots[draw.fan.indexOf(draw.card)], "is-taken", pgettext("card", "taken"));
    }
    const label = draw ? gettext("The fan drawn from") : this.#script.maidName;
    this.#spotlight.setAttribute("aria-label", label);
    this.#spotlight.replaceChildren(...slots);
  }

  /** @param {number} move */
  #movePlayhead(move) {
    const playhead = findAs("#playhead", SVGLineElement);
    for (const end of ["x1", "x2"]) playhead.setAttribute(end, `${this.#script.progress[move]}%`);
  }

  /** @param {string} card */
  #slot(card) {
    const slot = element("span", "slot", cardFace(card, this.#script.rules));
    slot.dataset.card = card;
    slot.classList.toggle("is-maid", card === this.#script.maid);
    return slot;
  }

  /**
   * @param {number} seat
   * @param {string} card
   */
  #slotOf(seat, card) {
    return this.#places[seat].querySelector(`[data-card="${card}"]`);
  }
}

/** @param {HTMLElement} caption */
function copyOf(caption) {
  return caption.cloneNode(true).childNodes;
}

/**
 * @param {HTMLElement} slot
 * @param {string} className
 * @param {string} word For those who cannot see the mark.
 */
function mark(slot, className, word) {
  slot.classList.add(className);
  slot.append(element("span", "visually-hidden", word));
}

/**
 * @param {Element} slot
 * @param {DOMRect} start
 */
function fly(slot, start) {
  const end = slot.getBoundingClientRect();
  const from = `${start.left - end.left}px ${start.top - end.top}px`;
  slot.animate({ translate: [from, "0 0"], zIndex: [3, 3] }, FLIGHT);
}
