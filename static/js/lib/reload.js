// Loads the page again, when only a fresh one can say what to do next.

import { recall, remember } from "./storage.js";

const RELOAD_GAP_MS = 10_000;
const FORM_PATIENCE_MS = 15_000;

// News of a form can come before its answer, which a reload would throw away with its cookie.
let answerDueBy = 0;
addEventListener("submit", ({ target, defaultPrevented }) => {
  const leaves = /** @type {HTMLFormElement} */ (target).method === "post" && !defaultPrevented;
  if (leaves) answerDueBy = performance.now() + FORM_PATIENCE_MS;
});

/** Reloads, but never in a tight loop, should the page and the socket keep disagreeing. */
export function reload(path = location.pathname) {
  const recent = Math.abs(Date.now() - Number(recall("reloaded") ?? 0)) < RELOAD_GAP_MS;
  remember("reloaded", Date.now());
  const wait = Math.max(recent ? RELOAD_GAP_MS / 2 : 0, answerDueBy - performance.now());
  setTimeout(() => location.replace(path), wait);
}
