// Reading a fan, in a match or a showdown. A tap or Enter on a card only points at it, and the
// opponent's face answers. A separate button acts on that card, so no double tap can. Hovering and
// arrow keys ask nothing, because a match has only three answers a turn.

import { element, fromTemplate } from "../lib/dom.js";
import { lookIcon, lookInWords, wear } from "../lib/face.js";
import { fill, labelWithName } from "../lib/phrase.js";
import { announce } from "../table/announcer.js";
import { send } from "../table/main.js";
import { play } from "../table/sound.js";

/** @import { Fan } from "../table/felt/fan.js" */
/** @import { Answer, Duel, Look, State } from "../table/protocol.js" */
/** @typedef {Look | "poker" | null} Shown Null until a card has been answered. */

/**
 * @typedef {object} Offer
 * @property {string} key Names this fan.
 * @property {Duel} duel
 * @property {number | null} raised
 * @property {string} name The opponent's.
 * @property {HTMLElement | null} face
 */

/** @param {State} state */
export const opponentOf = (state) => state.seats.find((seat) => seat.bot);

/**
 * @param {Answer[]} faces
 * @param {number | null} index
 */
export const lookAt = (faces, index) => faces.find((each) => each.index === index)?.look ?? null;

/**
 * @param {HTMLElement} card
 * @param {Look | null} look
 */
export function markCard(card, look) {
  if (look && !card.querySelector(".look-mark")) {
    card.append(element("span", "look-mark", lookIcon(look)));
  }
}

/** @param {number} index */
export const describeRaised = (index) =>
  fill(gettext("Card %(place)s is raised."), { place: index + 1 });

export class Pointing {
  #offer = /** @type {Offer | null} */ (null);
  #pointed = /** @type {number | null} */ (null);
  /** The answer on the face. */
  #worn = "";
  #hasActed = false;
  #finger = fromTemplate("#pointing-finger");
  #fan;
  #button;

  /**
   * @param {Fan} fan
   * @param {HTMLElement} button Acts on the card that is pointed at.
   * @param {(index: number) => void} act
   * @param {() => void} redraw Leads to `draw`.
   */
  constructor(fan, button, act, redraw) {
    this.#fan = fan;
    this.#button = button;
    fan.root.addEventListener("click", ({ target }) => {
      const index = fan.indexOf(target);
      if (!this.#offer || index < 0) return;
      this.#pointed = index;
      this.#worn = "";
      this.#hasActed = false;
      fan.mark("is-taken");
      redraw();
    });
    button.addEventListener("click", () => {
      if (!this.#offer || this.#pointed === null) return;
      this.#hasActed = true;
      fan.mark("is-taken", this.#pointed);
      act(this.#pointed);
    });
  }

  get pointed() {
    return this.#pointed;
  }

  /** @returns {Shown} */
  get look() {
    if (!this.#offer || this.#pointed === null) return null;
    const { faces, answers_left: left } = this.#offer.duel;
    return lookAt(faces, this.#pointed) ?? (left === 0 ? "poker" : null);
  }

  /** @param {Offer | null} offer Null when there is nothing to point at. */
  draw(offer) {
    if (offer?.key !== this.#offer?.key) {
      if (this.#offer?.face) wear(this.#offer.face, null);
      this.#pointed = offer?.duel.faces.at(-1)?.index ?? null;
      this.#worn = "";
      this.#hasActed = false;
      this.#finger.remove();
    }
    this.#offer = offer;
    this.#button.setAttribute("aria-disabled", String(this.#pointed === null));
    if (!offer) return;
    this.#drawCards(offer);
    if (this.#pointed === null) return;
    // Asked again with every state, so a question that was lost with the socket is still answered.
    // Once the button is pressed, it would reach the next fan.
    if (!this.look && !this.#hasActed) send({ type: "point", index: this.#pointed });
    this.#wearAnswer(offer, this.#pointed);
  }

  /** @param {Offer} offer */
  #drawCards({ duel, raised, name }) {
    const { cards } = this.#fan;
    this.#fan.mark("is-chosen", this.#pointed);
    cards.forEach((card, index) => {
      const look = lookAt(duel.faces, index);
      const label =
        index === raised
          ? gettext("Point at card %(place)s of %(total)s, raised.")
          : gettext("Point at card %(place)s of %(total)s.");
      const place = fill(label, { place: index + 1, total: cards.length });
      labelWithName(card, look ? `${place} ${lookInWords(look, name)}` : place);
      card.setAttribute("aria-current", String(index === this.#pointed));
      markCard(card, look);
      if (index === this.#pointed && !card.contains(this.#finger)) card.append(this.#finger);
    });
  }

  /**
   * @param {Offer} offer
   * @param {number} index
   */
  #wearAnswer({ face, name }, index) {
    const { look } = this;
    if (this.#worn === `${index}:${look}`) return;
    this.#worn = `${index}:${look}`;
    if (face) wear(face, look);
    if (!look) return;
    play(look === "poker" ? "knock" : "pop");
    const words =
      look === "poker"
        ? fill(gettext("%(name)s gives no more away this turn."), { name })
        : lookInWords(look, name);
    const values = { place: index + 1, look: words };
    // Translators: The look is a whole sentence, such as "Pip smiles."
    announce(fill(gettext("Card %(place)s: %(look)s"), values));
  }
}
