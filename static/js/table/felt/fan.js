// A spread of cards that fills its box, wrapping into rows when it must.

import { setProperties, syncChildren } from "../../lib/dom.js";
import { layOutFan } from "./fan-layout.js";

/** @import { Place, Shape } from "./fan-layout.js" */

/** @type {Shape} */
export const TAPPABLE = { widest: 124, narrowest: 44, exposed: 0.62, strip: 44, headroom: 0.22 };
/** @type {Shape} A duel's tells are read along one row, and each card has a mark to show. */
export const READABLE = { ...TAPPABLE, widest: 96, exposed: 0.88, mostRows: 1 };

/** @type {Record<string, (index: number, count: number) => number>} */
const KEY_STEPS = {
  ArrowLeft: (index) => Math.max(0, index - 1),
  ArrowRight: (index, count) => Math.min(count - 1, index + 1),
  Home: () => 0,
  End: (_, count) => count - 1,
};

/**
 * @param {HTMLElement} target
 * @param {Place} place
 */
function put(target, { x, y, width, angle }) {
  setProperties(target, { x: `${x}px`, y: `${y}px`, width: `${width}px`, angle: `${angle}deg` });
}

export class Fan {
  /** @type {HTMLElement[]} */
  cards = [];
  /** @type {string[]} */
  keys = [];
  /** @type {Place[]} */
  #places = [];
  #shape = TAPPABLE;
  #pointed = /** @type {number | null} */ (null);
  #finger;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement | null} finger Follows the card that is pointed at.
   */
  constructor(root, finger = null) {
    this.root = root;
    this.#finger = finger;
    new ResizeObserver(() => this.#layOut()).observe(root);
  }

  /**
   * @param {string[]} keys
   * @param {(key: string) => HTMLElement} create
   * @param {Shape} shape
   */
  show(keys, create, shape) {
    this.#shape = shape;
    // This refocuses a card that has moved, and whoever hears of it needs the keys to match the cards.
    this.cards = syncChildren(this.root, keys, String, create);
    this.keys = keys;
    this.#layOut();
  }

  /**
   * Gives a class to the chosen cards, and takes it from the rest.
   * @param {string} className
   * @param {...(string | number | null)} chosen Keys or positions.
   */
  mark(className, ...chosen) {
    this.cards.forEach((card, at) => {
      card.classList.toggle(className, chosen.includes(at) || chosen.includes(this.keys[at]));
    });
  }

  /** @param {number | null} index */
  pointAt(index) {
    this.#pointed = index;
    this.mark("is-pointed", index);
    if (!this.#finger || this.root.hidden) return;
    const place = this.#places[index ?? -1];
    this.#finger.hidden = !place;
    // The finger is the fan's sibling, and a fan that is only watched is set in from their parent.
    const { offsetLeft, offsetTop } = this.root;
    if (place) put(this.#finger, { ...place, x: place.x + offsetLeft, y: place.y + offsetTop });
  }

  /** @param {number} index The fan's one tab stop. */
  setTabStop(index) {
    this.cards.forEach((card, at) => (card.tabIndex = at === index ? 0 : -1));
  }

  /**
   * Has the arrow keys, Home and End move the focus along the fan.
   * @param {(index: number) => void} [moved]
   */
  enableArrows(moved) {
    this.root.addEventListener("focusin", ({ target }) => this.setTabStop(this.indexOf(target)));
    this.root.addEventListener("keydown", (event) => {
      const next = this.indexAfter(event);
      if (next === null) return;
      event.preventDefault();
      this.cards[next].focus();
      moved?.(next);
    });
  }

  /** @param {EventTarget | null} target */
  indexOf(target) {
    return this.cards.findIndex((card) => target instanceof Node && card.contains(target));
  }

  /**
   * Where an arrow, Home or End leads from the focused card; null for any other key.
   * @param {KeyboardEvent} event
   */
  indexAfter({ key, target }) {
    return KEY_STEPS[key]?.(this.indexOf(target), this.cards.length) ?? null;
  }

  /**
   * Where each card is, or is going, in the viewport.
   * @returns {Place[]}
   */
  places() {
    const { left, top } = this.root.getBoundingClientRect();
    return this.#places.map((place) => ({ ...place, x: place.x + left, y: place.y + top }));
  }

  #layOut() {
    const { clientWidth, clientHeight } = this.root;
    const { places, rowStep } = layOutFan(this.cards.length, clientWidth, clientHeight, this.#shape);
    this.#places = places;
    this.root.classList.toggle("fan--wrapped", rowStep > 0);
    setProperties(this.root, { "row-step": `${rowStep}px` });
    this.cards.forEach((card, index) => {
      put(card, this.#places[index]);
      // A new card starts in its place; only later changes slide.
      if (!card.classList.contains("is-placed")) {
        requestAnimationFrame(() => requestAnimationFrame(() => card.classList.add("is-placed")));
      }
    });
    this.pointAt(this.#pointed);
  }
}
