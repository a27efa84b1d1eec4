// Fills the `%(named)s` places of a translated sentence. Each player's name is written as text
// inside a <bdi>, so a name in one direction cannot reorder a sentence in the other.

import { element } from "./dom.js";

/** @typedef {string | {name: string}} Part */
/** @typedef {string | Part[]} Phrase */
/** @typedef {Record<string, number | Part | Phrase>} Values */

const PLACE = /%\((\w+)\)s/;
const MARKED = /\u2068(.*?)\u2069/;
const lists = new Intl.ListFormat(document.documentElement.lang);

/**
 * @param {string} sentence
 * @param {Values} values A seat, or anything else with a `name`, stands for that name.
 * @returns {Part[]}
 */
export function phrase(sentence, values) {
  return sentence.split(PLACE).flatMap((piece, index) => {
    const value = index % 2 ? values[piece] : piece;
    return typeof value === "number" ? String(value) : value;
  });
}

/**
 * As plain text: for a sentence without names, or a label that is only spoken.
 * @param {string} sentence
 * @param {Values} values
 */
export const fill = (sentence, values) => textOf(phrase(sentence, values));

/**
 * A label that has a name in it. No part of an attribute can be kept from a browser's translator.
 * @param {Element} target
 * @param {string} label
 */
export function labelWithName(target, label) {
  target.setAttribute("aria-label", label);
  target.setAttribute("translate", "no");
}

/**
 * A sentence from the server, where `marked` has set off each name.
 * @param {string} sentence
 * @returns {Part[]}
 */
export const unmarked = (sentence) =>
  sentence.split(MARKED).map((piece, index) => (index % 2 ? { name: piece } : piece));

/**
 * "Ana", "Ana and Ben", "Ana, Ben and Cy".
 * @param {{name: string}[]} people
 * @returns {Part[]}
 */
export function listOf(people) {
  const parts = lists.formatToParts(people.map(({ name }) => name));
  return parts.map(({ type, value }) => (type === "element" ? { name: value } : value));
}

/**
 * Whole sentences, one after another. Those that do not apply are left out.
 * @param {...(Phrase | false | null)} sentences
 * @returns {Part[]}
 */
export function paragraph(...sentences) {
  return sentences.flatMap((sentence) => (sentence ? [" ", sentence].flat() : [])).slice(1);
}

/**
 * @param {HTMLElement} target
 * @param {Phrase} sentence
 */
export function write(target, sentence) {
  const parts = [sentence].flat();
  if (target.textContent !== textOf(parts)) {
    target.replaceChildren(
      ...parts.map((part) => (typeof part === "string" ? part : element("bdi", "", part.name))),
    );
  }
  return target;
}

/** @param {Part[]} parts */
function textOf(parts) {
  return parts.map((part) => (typeof part === "string" ? part : part.name)).join("");
}
