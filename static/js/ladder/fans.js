// A duel's fans, face up and side by side, with the newest match first.

import { cardFace } from "../lib/art.js";
import { element, find, findAs, syncChildren } from "../lib/dom.js";
import { fill } from "../lib/phrase.js";
import { showsTheTell } from "./report.js";

/** @import { Fan, Page } from "./report.js" */
/** @typedef {"theirs" | "yours"} Side */

const list = find("#pages");
const yours = findAs("[name=side][value=yours]", HTMLInputElement);
/** @type {Page[]} */
let pages = [];
let rules = "";

/** @param {Fan} fan */
function describe({ cards, maid, raised, taken }) {
  /** @type {[string, number | null][]} */
  const facts = [
    [gettext("The Old Maid was card %(place)s."), maid],
    [gettext("Card %(place)s was raised."), raised],
    [gettext("Card %(place)s was taken."), taken],
  ];
  const size = ngettext("A fan of %(count)s card.", "A fan of %(count)s cards.", cards.length);
  return [
    fill(size, { count: cards.length }),
    ...facts.flatMap(([fact, index]) => (index === null ? [] : fill(fact, { place: index + 1 }))),
  ].join(" ");
}

/**
 * @param {Fan} fan
 * @param {Side} side
 */
function drawFan(fan, side) {
  const subject = side === "theirs" ? fan.maid : fan.taken;
  const cards = fan.cards.map((code, index) => {
    const card = element("span", "shown-card", cardFace(code, rules));
    card.classList.toggle("is-subject", index === subject);
    card.classList.toggle("is-maid", index === fan.maid);
    card.classList.toggle("is-raised", index === fan.raised);
    card.classList.toggle("is-taken", index === fan.taken);
    return card;
  });
  const shown = element("span", "shown-fan", ...cards);
  shown.classList.toggle("is-minor", subject === null);
  shown.setAttribute("role", "img");
  shown.setAttribute("aria-label", describe(fan));
  return shown;
}

/**
 * @param {number} index
 * @param {Side} side
 */
function drawPage(index, side) {
  const { won, [side]: fans } = /** @type {Page} */ (pages[index]);
  const title = won ? gettext("Match %(number)s: won") : gettext("Match %(number)s: lost");
  const page = element("li", "", element("h3", "", fill(title, { number: index + 1 })));
  if (fans.length) page.append(element("div", "shown-fans", ...fans.map((f) => drawFan(f, side))));
  if (!fans.length) page.append(element("p", "", gettext("Over too soon to show anything.")));
  else if (side === "theirs" && fans.every(({ maid }) => maid === null)) {
    page.append(element("p", "", gettext("You had the Old Maid each time.")));
  }
  return page;
}

function draw() {
  const side = yours.checked ? "yours" : "theirs";
  syncChildren(
    list,
    [...pages.keys()].reverse(),
    (index) => `${side}:${index}`,
    (index) => drawPage(index, side),
  );
}

/**
 * After each match, opens at the side that has something to show.
 * @param {Page[]} matches
 * @param {string} playedBy The rule set's id.
 */
export function showFans(matches, playedBy) {
  const grown = matches.length > pages.length;
  pages = matches;
  rules = playedBy;
  if (grown) turnTo(showsTheTell(matches) ? "theirs" : "yours");
}

/** @param {Side} side */
export function turnTo(side) {
  findAs(`[name=side][value=${side}]`, HTMLInputElement).checked = true;
  draw();
}

find(".notebook__sides").addEventListener("change", draw);
