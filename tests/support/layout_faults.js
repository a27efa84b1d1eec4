// Lists what is wrong with the page's layout as it stands. Evaluated in the browser by the tests.
() => {
  const faults = [];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((item) => item.getClientRects().length);
  const label = (item) =>
    item.getAttribute("aria-label") ?? (item.innerText.trim() || item.id || item.className);
  // The latest move's box is padded, so that the layout holds still: only its text must be clear.
  const boxOf = (item) => {
    if (item.id !== "latest") return item.getBoundingClientRect();
    const text = new Range();
    text.selectNodeContents(item);
    return text.getBoundingClientRect();
  };
  // On a short screen, a seat's count is a badge on its face.
  const isBadgeOn = (word, other) =>
    word.matches(".seat__holding *") && other === word.closest(".seat").querySelector(".seat__face");
  const page = document.documentElement;
  const room = document.querySelector("#room");

  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  if (room.dataset.view !== "playing") return faults;
  if (page.scrollHeight > page.clientHeight || room.scrollHeight > room.clientHeight) {
    faults.push("the table is taller than the screen");
  }

  const words = shown(
    ".seat__name, .seat__tally, .seat__safe, #status, #tip, .table--timed-out #latest, #pile-count",
  );
  const things = shown(".fan__card, .seat__face, #pile, #room button:not(.fan__card)");
  for (const item of [...words, ...things]) {
    const { left, top, right, bottom } = item.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
      faults.push(`${label(item)} is off the screen`);
    }
  }
  for (const word of words) {
    // Firefox gives an inline element a scrollWidth, but no clientWidth.
    if (word.clientWidth && word.scrollWidth > word.clientWidth + 1) {
      faults.push(`${label(word)} is cut short`);
    }
    const a = boxOf(word);
    for (const other of [...words, ...things]) {
      const b = boxOf(other);
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (other !== word && across > 1 && down > 1 && !isBadgeOn(word, other))
        faults.push(`${label(other)} overlaps ${label(word)}`);
    }
  }

  for (const picture of shown("svg")) {
    const { filter, boxShadow, outlineStyle } = getComputedStyle(picture);
    if (filter !== "none" && (boxShadow !== "none" || outlineStyle !== "none")) {
      faults.push(`WebKit clips the glow of ${label(picture.parentElement)} to its filter`);
    }
  }

  // Measured as a finger finds it: how wide a strip of each card is left uncovered.
  for (const card of shown("button.fan__card")) {
    const { left, right, top, height } = card.getBoundingClientRect();
    let reachable = 0;
    for (let x = Math.floor(left); x <= right; x++) {
      if (document.elementFromPoint(x, top + height / 2) === card) reachable++;
    }
    if (reachable < 43 || card.offsetWidth < 44)
      faults.push(`${label(card)} shows only ${reachable} px`);
  }
  return faults;
};
