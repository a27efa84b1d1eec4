/** The home page's taste of bluff play: three cards, one raised, and one of them the Old Maid. */

const BAIT_CHANCE = 0.5;
const TAUNTS = [
  "Again? This one is perfectly safe. Probably.",
  "I would never try the same trick twice. Or would I?",
  "Whatever you do, leave the one sticking up.",
  "Oh, has one slipped up? How careless of me.",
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
      ? "The Old Maid! You took the bait, dear."
      : "The Old Maid! The raised card was safe all along.";
  }
  return tookRaised ? "Safe. You called my bluff. How rude." : "Safe, bother it. I still have her.";
}

/** @param {Element} root */
function runDemo(root) {
  const cards = [...root.querySelectorAll("button")];
  const speech = /** @type {Element} */ (root.querySelector("[data-speech]"));
  const score = /** @type {Element} */ (root.querySelector("[data-score]"));
  const faces = /** @type {HTMLTemplateElement} */ (root.querySelector("[data-faces]"));
  const [maidFace, ...safeFaces] = faces.content.children;

  let raised = cards.findIndex((card) => card.classList.contains("is-raised"));
  let rounds = 0;
  let escapes = 0;

  const tally = () => `You ${escapes}, Duchess ${rounds - escapes}.`;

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
      card.setAttribute("aria-label", `Take card ${index + 1}${index === raised ? ", raised" : ""}`);
    });
    speech.textContent = TAUNTS[(rounds - 1) % TAUNTS.length];
    score.textContent = `${tally()} Pick a card.`;
  }

  /** @param {number} taken */
  function reveal(taken) {
    const maid = hideMaid();
    const caught = taken === maid;
    const dealt = [...safeFaces];
    dealt.splice(maid, 0, maidFace);
    cards.forEach((card, index) => {
      card.querySelector(".demo__face")?.replaceChildren(dealt[index].cloneNode(true));
      card.setAttribute("aria-label", `Card ${index + 1}, ${index === maid ? "the Old Maid" : "safe"}. Try again`);
    });
    cards[taken].classList.add("is-taken");
    root.classList.add("is-revealed");
    root.classList.toggle("is-caught", caught);

    rounds += 1;
    if (!caught) escapes += 1;
    speech.textContent = verdict(caught, taken === raised);
    score.textContent = `${tally()} Tap a card to go again.`;
  }

  cards.forEach((card, index) => {
    card.addEventListener("click", () => (root.classList.contains("is-revealed") ? offer() : reveal(index)));
  });
}

document.querySelectorAll("[data-bluff-demo]").forEach(runDemo);
