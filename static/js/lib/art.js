// Pictures from the SVG sprites. A page gives their hashed addresses on one element:
// <div data-sprites data-cards="…" data-characters="…">.

import { describeCard } from "./deck.js";
import { find } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const CARD_BOX = "0 0 100 140";
const SQUARE_BOX = "0 0 100 100";

/**
 * A decorative picture of one symbol.
 * @param {string} href
 * @param {string} className
 */
export function symbolArt(href, className, viewBox = SQUARE_BOX) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", href);
  return svg;
}

/** @typedef {"cards" | "characters" | "faces" | "animalFaces"} Sprite */

/**
 * @param {Sprite} sprite
 * @param {string} symbol
 */
function address(sprite, symbol) {
  return `${find("[data-sprites]").dataset[sprite]}#${symbol}`;
}

/**
 * A card's face, with its name for screen readers.
 * @param {string} code
 * @param {string} rules
 */
export function cardFace(code, rules) {
  const { sprite, symbol, name } = describeCard(code, rules);
  const svg = symbolArt(address(sprite, symbol), "card", CARD_BOX);
  svg.removeAttribute("aria-hidden");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", name);
  return svg;
}

export function cardBack() {
  return symbolArt(address("cards", "card-back"), "card", CARD_BOX);
}

/**
 * @param {Sprite} sprite
 * @param {string} symbol A square one.
 * @param {string} className
 */
export function spriteArt(sprite, symbol, className) {
  return symbolArt(address(sprite, symbol), className);
}

/**
 * An avatar, an emote or the bonnet.
 * @param {string} symbol
 * @param {string} className
 */
export function characterArt(symbol, className) {
  return spriteArt("characters", symbol, className);
}
