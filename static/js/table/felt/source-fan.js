// The source's cards, face down in the middle. On the player's turn they are large, and buttons.

import { cardBack } from "../../lib/art.js";
import { element, find } from "../../lib/dom.js";
import { fill, labelWithName } from "../../lib/phrase.js";
import { mustDraw, seatAt, stepKey } from "../state.js";
import { Fan, READABLE, TAPPABLE } from "./fan.js";

/** @import { Send, State } from "../protocol.js" */

/** The big screen has a larger rem. */
const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
const WATCHED = { widest: 4.75 * rem, narrowest: 24, exposed: 0.2, strip: 0, headroom: 0.25 };
const POINT_GAP_MS = 90;

/**
 * @param {string} name
 * @param {number} count
 * @param {number | null} raised
 */
function describeFan(name, count, raised) {
  if (raised === null) {
    const label = ngettext("%(name)s’s %(count)s card", "%(name)s’s %(count)s cards", count);
    return fill(label, { name, count });
  }
  const label = ngettext(
    "%(name)s’s %(count)s card, with card %(place)s raised",
    "%(name)s’s %(count)s cards, with card %(place)s raised",
    count,
  );
  return fill(label, { name, count, place: raised + 1 });
}

export class SourceFan {
  fan = new Fan(find("#source-fan"), find("#finger"));
  /** The state in which a tap takes a card; null at any other time. */
  #turn = /** @type {State | null} */ (null);
  #taken = false;
  #pointed = /** @type {number | null} */ (null);
  #told = /** @type {number | null} */ (null);
  #throttled = false;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const { fan } = this;
    fan.root.addEventListener("click", ({ target }) => this.#take(fan.indexOf(target)));
    /** @param {PointerEvent} event A touch keeps its first target, so look under it instead. */
    const follow = (event) => {
      this.#point(fan.indexOf(document.elementFromPoint(event.clientX, event.clientY)));
    };
    fan.root.addEventListener("pointerdown", follow);
    fan.root.addEventListener("pointermove", follow);
    fan.root.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.#point(-1);
    });
    fan.enableArrows((index) => this.#point(index));
    fan.root.addEventListener("focusin", ({ target }) => {
      if (fan.root.querySelector(":focus-visible")) this.#point(fan.indexOf(target));
    });
  }

  /**
   * @param {State} state
   * @param {boolean} visible
   */
  draw(state, visible) {
    const source = seatAt(state, state.source);
    const count = visible ? (source?.cards ?? 0) : 0;
    const mine = mustDraw(state);
    if (!this.#turn || stepKey(state) !== stepKey(this.#turn)) {
      this.#pointed = this.#told = null;
      this.#taken = false;
    }
    // In a duel a tap only points, which the app that runs it sees to.
    this.#turn = mine && !state.duel ? state : null;

    const { fan } = this;
    const keys = Array.from({ length: count }, (_, index) => `${mine && stepKey(state)}:${index}`);
    const create = () => element(mine ? "button" : "span", "fan__card", cardBack());
    fan.root.hidden = count === 0;
    fan.root.setAttribute("role", mine ? "group" : "img");
    fan.show(keys, create, mine ? (state.duel ? READABLE : TAPPABLE) : WATCHED);
    fan.mark("is-raised", state.raised);
    fan.root.classList.toggle("is-shuffling", state.step === "offer");
    labelWithName(fan.root, describeFan(source?.name ?? "", count, state.raised));
    if (mine) fan.setTabStop(Math.max(0, fan.indexOf(document.activeElement)));
    if (!this.#turn) return;
    fan.cards.forEach((card, index) => {
      const label =
        index === state.raised
          ? gettext("Take card %(place)s of %(total)s, raised")
          : gettext("Take card %(place)s of %(total)s");
      card.setAttribute("translate", "yes");
      card.setAttribute("aria-label", fill(label, { place: index + 1, total: count }));
    });
  }

  /** Lets the player choose again. */
  release() {
    this.#taken = false;
    this.fan.mark("is-taken");
  }

  /** @param {number} index */
  #take(index) {
    if (!this.#turn || this.#taken || index < 0) return;
    this.#taken = true;
    this.fan.mark("is-taken", index);
    this.#send({ type: "draw", match: this.#turn.match, move: this.#turn.move, index });
  }

  /** @param {number} index Negative for no card. */
  #point(index) {
    if (!this.#turn || this.#taken) return;
    this.#pointed = index < 0 ? null : index;
    this.fan.mark("is-hovered", index);
    this.#tell();
  }

  /** Sends at most one position in each gap, and always the last. */
  #tell() {
    if (this.#throttled || !this.#turn || this.#taken || this.#told === this.#pointed) return;
    this.#told = this.#pointed;
    this.#send({ type: "point", index: this.#told });
    this.#throttled = true;
    setTimeout(() => {
      this.#throttled = false;
      this.#tell();
    }, POINT_GAP_MS);
  }
}
