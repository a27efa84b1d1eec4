// Bluff play, for the source: its own cards face up in the middle, to arrange, offer and watch.

import { cardFace } from "../../lib/art.js";
import { describeCard } from "../../lib/deck.js";
import { element, find, onClick } from "../../lib/dom.js";
import { fill } from "../../lib/phrase.js";
import { announce } from "../announcer.js";
import { onTick, serverNow } from "../clock.js";
import { mustOffer, stepKey } from "../state.js";
import { arrangementFor, keep, moved, shuffled } from "./arrangement.js";
import { enableDragging } from "./drag.js";
import { Fan, READABLE, TAPPABLE } from "./fan.js";

/** @import { Send, State } from "../protocol.js" */
/** @import { Arrangement } from "./arrangement.js" */

/** How long before the deadline the page offers the fan as it stands. */
const LAST_MOMENT_MS = 1200;

export class OwnFan {
  fan = new Fan(find("#own-fan"), find("#finger"));
  /** The state in which the player is arranging; null at any other time. */
  #turn = /** @type {State | null} */ (null);
  #offeredStep = "";
  #refusedStep = "";
  /** The card last touched, which the arrow buttons move. */
  #current = "";
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const { fan } = this;
    enableDragging(fan, (card, index) => this.#move(card, index));
    fan.root.addEventListener("click", ({ target }) => this.#toggle(fan.keys[fan.indexOf(target)]));
    fan.root.addEventListener("focusin", ({ target }) =>
      this.#choose(fan.keys[fan.indexOf(target)]),
    );
    fan.root.addEventListener("keydown", (event) => {
      const next = fan.indexAfter(event);
      if (next === null) return;
      event.preventDefault();
      if (event.shiftKey) this.#nudge(next);
      else fan.cards[next].focus();
    });
    onClick("[data-nudge]", ({ dataset }) => {
      this.#nudge(fan.keys.indexOf(this.#current) + Number(dataset.nudge));
    });
    onClick("#shuffle", () => {
      this.#change(shuffled);
      announce(gettext("Shuffled."));
    });
    onClick("#offer", () => this.#offer(false));
    onTick(() => this.#offerIfLate());
  }

  /**
   * @param {State} state
   * @param {boolean} visible
   */
  draw(state, visible) {
    // In a duel only the Old Maid's place matters, so the arrows start on her.
    if (state.duel && !this.#turn) this.#current = state.maids?.[0] ?? "";
    this.#turn = mustOffer(state) ? state : null;
    this.fan.root.hidden = !visible;
    this.#drawOfferButton();
    if (this.#turn) return this.#drawArrangement(this.#turn);
    // Buttons and plain cards share their keys, so the one kind must go before the other comes.
    if (this.fan.root.querySelector("button")) this.fan.show([], () => element("span"), TAPPABLE);
    this.#spread(visible ? (state.fan ?? state.hand ?? []) : [], "span", state);
    this.fan.mark("is-raised", state.raised);
  }

  /** Lets the player offer again, by hand. */
  release() {
    this.#refusedStep = this.#offeredStep;
    this.#offeredStep = "";
  }

  #canOffer() {
    return this.#turn !== null && this.#offeredStep !== stepKey(this.#turn);
  }

  #drawOfferButton() {
    find("#offer").setAttribute("aria-disabled", String(!this.#canOffer()));
  }

  /**
   * @param {string[]} cards
   * @param {"button" | "span"} tag
   * @param {State} state
   */
  #spread(cards, tag, { rules, maids, duel }) {
    const shape = duel ? READABLE : TAPPABLE;
    this.fan.show(cards, (card) => element(tag, "fan__card", cardFace(card, rules)), shape);
    this.fan.mark("is-maid", ...(maids ?? []));
  }

  /** @param {State} state */
  #drawArrangement(state) {
    const { order, raised } = arrangementFor(state);
    if (this.fan.root.querySelector("span")) this.#spread([], "button", state);
    this.#spread(order, "button", state);
    this.fan.mark("is-raised", raised);
    this.fan.cards.forEach((button, index) => {
      const { name } = describeCard(order[index], state.rules);
      const values = { card: name, place: index + 1, total: order.length };
      // Translators: To raise a card is to make it stick up from the fan.
      const label = fill(gettext("Raise %(card)s, card %(place)s of %(total)s"), values);
      button.setAttribute("aria-label", label);
      button.setAttribute("aria-pressed", String(order[index] === raised));
    });
    this.#choose(order.includes(this.#current) ? this.#current : order[0]);
  }

  /** @param {string} card */
  #choose(card) {
    const { fan } = this;
    this.#current = card;
    fan.setTabStop(fan.keys.indexOf(card));
    fan.mark("is-current", card);
  }

  /** @param {(arrangement: Arrangement) => Arrangement} alter */
  #change(alter) {
    if (!this.#turn || !this.#canOffer()) return;
    keep(this.#turn, alter(arrangementFor(this.#turn)));
    this.#drawArrangement(this.#turn);
  }

  /** @param {string | undefined} card */
  #toggle(card) {
    if (!card) return;
    this.#current = card;
    this.#change((now) => ({ ...now, raised: now.raised === card ? null : card }));
  }

  /**
   * @param {string} card
   * @param {number} index
   */
  #move(card, index) {
    this.#current = card;
    this.#change((now) => moved(now, card, index));
  }

  /** @param {number} index */
  #nudge(index) {
    this.#move(this.#current, index);
    const { keys } = this.fan;
    const values = { place: keys.indexOf(this.#current) + 1, total: keys.length };
    announce(fill(gettext("Moved to place %(place)s of %(total)s."), values));
  }

  /** @param {boolean} auto Whether the page is offering for the player. */
  #offer(auto) {
    const state = this.#turn;
    if (!state || !this.#canOffer()) return;
    this.#offeredStep = stepKey(state);
    this.#drawOfferButton();
    const { order, raised } = arrangementFor(state);
    const position = raised ? order.indexOf(raised) : null;
    this.#send({
      type: "offer",
      match: state.match,
      move: state.move,
      order,
      raised: position,
      auto,
    });
  }

  #offerIfLate() {
    // A tab left open at a slow table must not play for someone who is not there.
    const state = this.#turn?.slow ? null : this.#turn;
    if (!state?.deadline || !state.clock_started || this.#refusedStep === stepKey(state)) return;
    const margin = Math.min(LAST_MOMENT_MS, (state.deadline - state.clock_started) / 2);
    if (serverNow() >= state.deadline - margin) this.#offer(true);
  }
}
