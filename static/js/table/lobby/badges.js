// The badges that a match has earned. They are awarded in the background, so this asks until they are.

import { symbolArt } from "../../lib/art.js";
import { element, find } from "../../lib/dom.js";
import { fetchJson } from "../../lib/fetch-json.js";
import { phrase } from "../../lib/phrase.js";
import { announce } from "../announcer.js";

/** @typedef {{name: string, description: string, art: string}} Badge */

const WAITS_MS = [300, 500, 700, 1000, 1500, 2000, 4000, 8000, 15_000, 30_000];

const list = find("#badges");
/** @type {string | null} */
let wanted = null;

/** @param {Badge} badge */
function add({ name, description, art }) {
  const words = element("span", "", element("b", "", `New badge: ${name}`), " ", description);
  list.append(element("li", "", symbolArt(art, "result__badge"), words));
  list.hidden = false;
  announce(phrase`New badge: ${name}.`);
}

/** @param {string | null} url Where to ask; null for a viewer who can earn none. */
export async function showBadges(url) {
  wanted = url;
  list.hidden = true;
  list.replaceChildren();
  if (!url) return;
  for (const wait of WAITS_MS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    /** @type {{settled: boolean, badges: Badge[]} | null} */
    const answer = await fetchJson(url);
    if (wanted !== url) return;
    if (answer?.settled) return answer.badges.forEach(add);
  }
}
