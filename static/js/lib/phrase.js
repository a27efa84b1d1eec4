// Sentences with players' names in them. Each name is written as text inside a <bdi>, so a
// right-to-left name cannot reorder the words around it.

import { element } from "./dom.js";

/** @typedef {(string | {name: string})[]} Phrase */

/**
 * A template tag: phrase`Take a card from ${seat}`.
 * @param {TemplateStringsArray} words
 * @param {...(string | number | {name: string} | Phrase)} values
 * @returns {Phrase}
 */
export function phrase(words, ...values) {
  return words.flatMap((word, index) => {
    const value = values[index] ?? "";
    return [word, typeof value === "number" ? String(value) : value].flat();
  });
}

/**
 * "Ana", "Ana and Ben", "Ana, Ben and Cy".
 * @param {{name: string}[]} people
 * @returns {Phrase}
 */
export function listOf(people) {
  return people.flatMap((person, index) => {
    if (index === 0) return [person];
    return [index === people.length - 1 ? " and " : ", ", person];
  });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {HTMLElement} target
 * @param {Phrase} parts
 */
export function write(target, parts) {
  const text = parts.map((part) => (typeof part === "string" ? part : part.name)).join("");
  if (target.textContent !== text) {
    target.replaceChildren(
      ...parts.map((part) => (typeof part === "string" ? part : element("bdi", "", part.name))),
    );
  }
  return target;
}
