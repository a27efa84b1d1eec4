// The notebook's pages, newest first. A fan shows only what is evidence, so its ranks are left out.

import { element, find, findAs, syncChildren } from "../lib/dom.js";
import { lookIcon, lookInWords } from "../lib/face.js";
import { fill, labelWithName } from "../lib/phrase.js";

/** @import { Fan, Report, Try } from "./report.js" */
/** @typedef {"theirs" | "yours"} Side */

/**
 * @typedef {object} Entry A match or a showdown.
 * @property {string} title
 * @property {Fan[]} theirs
 * @property {Fan[] | null} yours Null for a showdown, in which the opponent takes nothing.
 */

const list = find("#pages");
const yours = findAs("[name=side][value=yours]", HTMLInputElement);
const opponent = list.dataset.opponent ?? "";
/** @type {Entry[]} Oldest first. */
let entries = [];

const oldMaid = () => findAs(".notebook__key .card", SVGElement).cloneNode(true);

/** @param {Fan} fan */
function describe({ size, maid, raised, taken, faces }) {
  /** @type {[string, number | null][]} */
  const facts = [
    [gettext("The Old Maid was card %(place)s."), maid],
    [gettext("Card %(place)s was raised."), raised],
    [gettext("Card %(place)s was taken."), taken],
  ];
  const looks = faces.flatMap((look, index) => {
    const values = look && { place: index + 1, look: lookInWords(look, opponent) };
    return values ? fill(gettext("Card %(place)s: %(look)s"), values) : [];
  });
  return [
    fill(ngettext("A fan of %(count)s card.", "A fan of %(count)s cards.", size), { count: size }),
    ...facts.flatMap(([fact, index]) => (index === null ? [] : fill(fact, { place: index + 1 }))),
    ...looks,
  ].join(" ");
}

/** @param {Fan} fan */
function drawFan(fan) {
  const places = fan.faces.map((look, index) => {
    const card = element("span", "noted__card", index === fan.maid ? oldMaid() : "");
    const place = element("span", "noted", look ? lookIcon(look) : "", card);
    place.classList.toggle("is-maid", index === fan.maid);
    place.classList.toggle("is-raised", index === fan.raised);
    place.classList.toggle("is-taken", index === fan.taken);
    return place;
  });
  const drawn = element("div", "noted-fan", ...places);
  drawn.classList.toggle("is-without-her", fan.maid === null);
  drawn.setAttribute("role", "img");
  labelWithName(drawn, describe(fan));
  return drawn;
}

/**
 * @param {Entry} entry
 * @param {Side} side
 */
function drawPage(entry, side) {
  const fans = entry[side] ?? [];
  const page = element("li", "felt", element("h3", "", entry.title), ...fans.map(drawFan));
  if (fans.length) return page;
  const why = entry.yours?.some(({ maid }) => maid !== null)
    ? gettext("You had the Old Maid each time.")
    : gettext("Over too soon to show anything.");
  page.append(element("p", "", why));
  return page;
}

function draw() {
  const side = yours.checked ? "yours" : "theirs";
  list.dataset.side = side;
  syncChildren(
    list,
    entries.filter((entry) => entry[side]).reverse(),
    (entry) => `${side}:${entries.indexOf(entry)}`,
    (entry) => drawPage(entry, side),
  );
}

/**
 * In the order in which they were played.
 * @param {Try} attempt
 * @returns {Entry[]}
 */
function entriesOf({ matches, showdowns }) {
  /** @param {number} played */
  const showdownsAfter = (played) =>
    showdowns
      .filter(({ after }) => after === played)
      .map(({ passed, fans }) => ({
        title: passed ? gettext("Showdown: won") : gettext("Showdown: lost"),
        theirs: fans,
        yours: null,
      }));
  return matches.flatMap((match, index) => {
    const title = match.won ? gettext("Match %(number)s: won") : gettext("Match %(number)s: lost");
    return [{ ...match, title: fill(title, { number: index + 1 }) }, ...showdownsAfter(index + 1)];
  });
}

/**
 * @param {Entry} entry
 * @returns {Entry}
 */
const fromEarlierTry = (entry) => ({
  ...entry,
  // Translators: The page is a heading of the notebook, such as "Match 2: lost".
  title: fill(gettext("%(page)s (earlier try)"), { page: entry.title }),
});

/**
 * The opponent's fans, up to the last that held her: a tell may go by turns, so none before that is
 * left out. Its faces are noise when the player is told to watch the place.
 * @param {Fan[]} fans
 * @param {Report["look_for"]} lookFor
 */
function evidence(fans, lookFor) {
  return fans
    .slice(0, fans.map(({ maid }) => maid !== null).lastIndexOf(true) + 1)
    .map((fan) => (lookFor === "place" ? { ...fan, faces: fan.faces.map(() => null) } : fan));
}

/**
 * When there is a new page, opens at the side that has something to show.
 * @param {Report} report
 */
export function showNotebook(report) {
  const before = entries.length;
  const played = [...report.earlier.flatMap(entriesOf).map(fromEarlierTry), ...entriesOf(report)];
  entries = played.map((entry) => ({ ...entry, theirs: evidence(entry.theirs, report.look_for) }));
  if (entries.length === before) return;
  turnTo(entries.some(({ theirs }) => theirs.length) ? "theirs" : "yours");
}

/** @param {Side} side */
export function turnTo(side) {
  findAs(`[name=side][value=${side}]`, HTMLInputElement).checked = true;
  draw();
}

find(".notebook__sides").addEventListener("change", draw);
