// The badges that a match has earned, or the showdown after it. They are awarded in the background, so this asks until they are.

import { symbolArt } from "../lib/art.js";
import { element, find } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch.js";
import { fill } from "../lib/phrase.js";
import { announce } from "../table/announcer.js";
import { matchUrl } from "../table/page.js";
import { mySeat } from "../table/state.js";
import { watchTable } from "../table/watchers.js";

/** @typedef {{slug: string, name: string, description: string, art: string}} Badge */

const WAITS_MS = [300, 500, 700, 1000, 1500, 2000, 4000, 8000, 15_000, 30_000];

const list = find("#badges");
/** The match whose result is on show. */
let shown = /** @type {string | null} */ (null);
/** How its duel had ended when this last asked. A showdown ends one with no further match. */
let outcome = /** @type {string | null} */ (null);
/** @type {Set<string>} */
const listed = new Set();

/** @param {Badge} badge */
function add({ slug, name, description, art }) {
  if (listed.has(slug)) return;
  listed.add(slug);
  const heading = element("b", "", fill(gettext("New badge: %(name)s"), { name }));
  const words = element("span", "", heading, " ", description);
  list.append(element("li", "", symbolArt(art, "result__badge"), words));
  list.hidden = false;
  announce(fill(gettext("New badge: %(name)s."), { name }));
}

/** @param {string} match */
async function ask(match) {
  for (const wait of WAITS_MS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    /** @type {{settled: boolean, badges: Badge[]} | null} */
    const answer = await fetchJson(matchUrl(list.dataset.url ?? "", match));
    if (shown !== match) return;
    if (answer?.settled) return answer.badges.forEach(add);
  }
}

watchTable((state, view) => {
  if (view !== "finished" || !state.match) return;
  const ended = state.duel?.outcome ?? null;
  if (state.match === shown && ended === outcome) return;
  if (state.match !== shown) {
    list.hidden = true;
    list.replaceChildren();
    listed.clear();
  }
  [shown, outcome] = [state.match, ended];
  if (mySeat(state)?.account) ask(shown);
});
