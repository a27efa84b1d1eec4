// The badge beside a seat's name. Its name and its picture are fetched only once someone wears it.

import { symbolArt } from "../lib/art.js";
import { fetchJson } from "../lib/fetch.js";

/** @type {Map<string, Promise<{label: string, art: string} | null>>} */
const asked = new Map();

/**
 * @param {HTMLElement} item A seat's row or place. It may have nowhere to show one.
 * @param {string | null} slug
 */
export async function drawWornBadge(item, slug) {
  const pin = item.querySelector(".worn-badge");
  if (!(pin instanceof HTMLElement) || pin.dataset.slug === (slug ?? "")) return;
  pin.dataset.slug = slug ?? "";
  pin.hidden = true;
  if (!slug) return;
  if (!asked.has(slug)) asked.set(slug, fetchJson(`${pin.dataset.url}?slug=${slug}`));
  const badge = await asked.get(slug);
  if (!badge) asked.delete(slug);
  if (!badge || pin.dataset.slug !== slug) return;
  pin.replaceChildren(symbolArt(badge.art, ""));
  pin.title = badge.label;
  pin.setAttribute("aria-label", badge.label);
  pin.hidden = false;
}
