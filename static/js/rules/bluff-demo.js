/** The rules page's taste of bluff play: three cards, one raised, and one of them the Old Maid. */

import { fill, paragraph, write } from "../lib/phrase.js";

const BAIT_CHANCE = 0.5;
const TAUNTS = [
  // Translators: The Duchess, a sly and grand old lady, teases the player.
  gettext("Again? This one is perfectly safe. Probably."),
  gettext("I would never try the same trick twice. Or would I?"),
  gettext("Whatever you do, leave the one sticking up."),
  gettext("Oh, has one slipped up? How careless of me."),
];

/** @param {number} count */
const randomBelow = (count) => Math.floor(Math.random() * count);

/**
 * @param {boolean} caught Whether the visitor drew the Old Maid.
 * @param {boolean} tookRaised
 */
function verdict(caught, tookRaised) {
  if (caught) {
    return tookRaised
      ? gettext("The Old Maid! You took the bait, dear.")
      : gettext("The Old Maid! The raised card was safe all along.");
  }
  return tookRaised
    ? gettext("Safe. You called my bluff. How rude.")
    : gettext("Safe, bother it. I still have her.");
}

/** @param {Element} root */
function runDemo(root) {
  const cards = [...root.querySelectorAll("button")];
  const speech = /** @type {Element} */ (root.querySelector("[data-speech]"));
  const score = /** @type {HTMLElement} */ (root.querySelector("[data-score]"));
  const faces = /** @type {HTMLTemplateElement} */ (root.querySelector("[data-faces]"));
  const [maidFace, ...safeFaces] = faces.content.children;

  let raised = cards.findIndex((card) => card.classList.contains("is-raised"));
  let rounds = 0;
  let escapes = 0;

  /** @param {string} prompt */
  function showScore(prompt) {
    const points = { yours: escapes, hers: rounds - escapes };
    // Translators: The score, as in "You 2, Duchess 1."
    const tally = fill(gettext("You %(yours)s, Duchess %(hers)s."), points);
    write(score, paragraph(tally, prompt));
  }

  function hideMaid() {
    if (Math.random() < BAIT_CHANCE) return raised;
    return (raised + 1 + randomBelow(cards.length - 1)) % cards.length;
  }

  function offer() {
    raised = randomBelow(cards.length);
    root.classList.remove("is-revealed", "is-caught");
    cards.forEach((card, index) => {
      card.classList.remove("is-taken");
      card.classList.toggle("is-raised", index === raised);
      const label =
        index === raised ? gettext("Take card %(place)s, raised") : gettext("Take card %(place)s");
      card.setAttribute("aria-label", fill(label, { place: index + 1 }));
    });
    speech.textContent = TAUNTS[(rounds - 1) % TAUNTS.length];
    showScore(gettext("Pick a card."));
  }

  /** @param {number} taken */
  function reveal(taken) {
    const maid = hideMaid();
    const caught = taken === maid;
    const dealt = [...safeFaces];
    dealt.splice(maid, 0, maidFace);
    cards.forEach((card, index) => {
      card.querySelector(".demo__face")?.replaceChildren(dealt[index].cloneNode(true));
      const label =
        index === maid
          ? gettext("Card %(place)s, the Old Maid. Try again")
          : gettext("Card %(place)s, safe. Try again");
      card.setAttribute("aria-label", fill(label, { place: index + 1 }));
    });
    cards[taken].classList.add("is-taken");
    root.classList.add("is-revealed");
    root.classList.toggle("is-caught", caught);

    rounds += 1;
    if (!caught) escapes += 1;
    speech.textContent = verdict(caught, taken === raised);
    showScore(gettext("Tap a card to go again."));
  }

  cards.forEach((card, index) => {
    card.addEventListener("click", () =>
      root.classList.contains("is-revealed") ? offer() : reveal(index),
    );
  });
}

document.querySelectorAll("[data-bluff-demo]").forEach(runDemo);
