// Run in the room page by pace.py: plays until it has timed `wanted` waits for bots.

async (/** @type {number} */ wanted) => {
  const MOVES = "#source-fan:not(:has(.is-taken)) button, #offer[aria-disabled=false]";
  const ONWARDS = "#skip, #rematch[aria-disabled=false], [data-if=can-start]";
  // A person looks before moving. Without that, one move's motion would run into the next.
  const LOOK_MS = 400;
  const seen = { waits: /** @type {number[]} */ ([]), draws: 0, flown: 0 };

  /** @param {string} selector */
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
  /** @param {Element[]} controls */
  const press = (controls) =>
    controls[Math.floor(Math.random() * controls.length)]?.dispatchEvent(
      new MouseEvent("click", { bubbles: true }),
    );

  let botDraws = 0;
  let flown = 0;
  new MutationObserver((changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    const lines = added.filter((node) => node.parentElement?.id === "announcements");
    const draws = lines.filter(({ textContent }) => /^(?!You ).* took /.test(textContent ?? ""));
    botDraws += draws.length;
    if (draws.length && added.some((node) => node.parentElement?.id === "motion")) flown += 1;
  }).observe(document.body, { childList: true, subtree: true });

  let movedAt = 0;
  while (seen.waits.length < wanted) {
    await new Promise(requestAnimationFrame);
    const moves = shown(MOVES);
    if (!moves.length && !shown(ONWARDS).length) continue;
    if (moves.length && movedAt && botDraws) {
      seen.waits.push((performance.now() - movedAt) / 1000);
      seen.draws += botDraws;
      seen.flown += flown;
    }
    await new Promise((done) => setTimeout(done, LOOK_MS));
    botDraws = flown = 0;
    movedAt = moves.length ? performance.now() : 0;
    press(moves.length ? moves : shown(ONWARDS));
  }
  return seen;
};
