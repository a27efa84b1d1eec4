// The standings, the tables, the finalists and the podium.

import { find, fromTemplate, setText, showIf, syncChildren } from "../lib/dom.js";
import { fill } from "../lib/phrase.js";
import { confetti } from "../table/lobby/reveal.js";
import { drawPeople } from "./faces.js";

/** @import { Contest, Heat, HeatSeat, SeriesRow, Standing } from "./protocol.js" */

const FINALISTS = 4;
const PODIUM = 3;

/**
 * @param {HTMLElement} item
 * @param {number | null} gained
 */
function drawGained(item, gained) {
  setText(find(".gained", item), `+${gained ?? 0}`);
  showIf(item, { gained: gained !== null });
}

/** @param {number | null} count */
const describeLosses = (count) =>
  count === null ? "" : fill(gettext("Times as the Old Maid: %(count)s"), { count });

/**
 * @param {Contest} contest
 * @param {Standing[]} standings
 */
export function drawStandings({ phase, stage, finalists, you }, standings) {
  const through = { entry: 0, rounds: FINALISTS, final: 0, finished: finalists.length }[phase];
  const scoring = standings.some(({ points }) => points > 0);
  drawPeople(find("#standings"), standings, "#standing-template", (row, standing, index) => {
    const own = standing.id === you?.id;
    const { points, losses, in_final: inFinal } = standing;
    setText(find(".standing__place", row), scoring ? standing.place : "");
    // Points did not order the finalists, so theirs are kept out of the column.
    setText(find(".standing__points", row), inFinal ? "" : points);
    setText(find(".standing__reason", row), inFinal ?? describeLosses(losses));
    const earlier = ngettext("%(points)s point in the rounds", "%(points)s points in the rounds", points);
    setText(find(".standing__earlier", row), inFinal ? fill(earlier, { points }) : "");
    drawGained(row, standing.gained);
    row.classList.toggle("standing--you", own);
    row.classList.toggle("standing--last-through", scoring && index === through - 1);
    showIf(row, { begun: stage > 0, you: own, offline: standing.offline });
  });
}

/**
 * @param {Contest} contest
 * @param {SeriesRow[]} rows
 */
export function drawSeries({ you }, rows) {
  if (!document.querySelector("#series")) return;
  drawPeople(find("#series"), rows, "#series-template", (row, { id, place, points, titles }) => {
    setText(find(".standing__place", row), place);
    setText(find(".standing__points", row), points);
    setText(find(".standing__titles > span", row), titles);
    const label = ngettext("%(count)s title", "%(count)s titles", titles);
    find(".standing__titles", row).setAttribute("aria-label", fill(label, { count: titles }));
    row.classList.toggle("standing--you", id === you?.id);
    showIf(row, { you: id === you?.id, titles: titles > 0 });
  });
}

/**
 * @param {HTMLElement} item
 * @param {HeatSeat} seat
 */
function drawSeat(item, { cards, lost, gained }) {
  const count = cards ?? 0;
  const held = find(".heat__cards", item);
  setText(held, count);
  const label = ngettext("%(count)s card", "%(count)s cards", count);
  held.setAttribute("aria-label", fill(label, { count }));
  drawGained(item, gained);
  showIf(item, { holding: count > 0, safe: cards === 0, lost });
}

/**
 * @param {Contest} contest
 * @param {Heat} heat
 */
export const nameOfTable = ({ stage, rounds }, { number }) =>
  stage > rounds ? gettext("The final") : fill(gettext("Table %(number)s"), { number });

/** @param {Contest} contest */
export function drawTables(contest) {
  const create = () => fromTemplate("#heat-template");
  syncChildren(find("#tables"), contest.tables, ({ code }) => code, create).forEach((item, index) => {
    const heat = contest.tables[index];
    const { status } = heat;
    item.dataset.code = heat.code;
    item.className = `heat heat--${status}`;
    setText(find(".heat__name > span", item), nameOfTable(contest, heat));
    item.querySelector("a")?.setAttribute("href", `/r/${heat.code}/`);
    drawPeople(find(".heat__seats", item), heat.seats, "#heat-seat-template", drawSeat);
    showIf(item, {
      arriving: status === "arriving",
      playing: status === "playing",
      over: status === "over",
      unfinished: status !== "over",
    });
  });
}

/**
 * @param {Contest} contest
 * @returns {boolean} Whether they are on show, as they are in a break before a match of the final.
 */
export function drawFinalists({ phase, finalists, playing }) {
  const list = find("#finalists");
  list.hidden = playing || phase === "finished" || !finalists.length;
  drawPeople(list, finalists, "#finalist-template");
  return !list.hidden;
}

/** @param {Contest} contest */
export function drawPodium({ champion, standings }) {
  const podium = find("#podium");
  if (!champion) return;
  if (podium.hidden) find("#confetti").replaceChildren(...confetti(), ...confetti());
  podium.hidden = false;
  const others = standings.filter(({ id }) => id !== champion.id);
  const faces = [champion, ...others].slice(0, PODIUM).map((it) => ({ ...it, offline: false }));
  drawPeople(podium, faces, "#podium-template", (item, _, index) => {
    item.className = `podium__place podium__place--rank-${index + 1}`;
    setText(find(".podium__step", item), index + 1);
    showIf(item, { first: index === 0 });
  });
}
