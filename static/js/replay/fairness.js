// Makes the deal again from the published seed, without taking the server's word for it.

import { hmac, sha256 } from "./sha256.js";

/** @import { Deal } from "./script.js" */

/** @param {number[]} bytes */
const toHex = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
/** @param {string} hex */
const fromHex = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

/**
 * The engine's shuffle: ascending by HMAC-SHA256(seed, "<label>:<item>").
 * @param {number[]} seed
 * @param {string} label
 * @param {string[]} items
 */
function order(seed, label, items) {
  const encoder = new TextEncoder();
  return items
    .map((item) => ({ item, key: toHex(hmac(seed, [...encoder.encode(`${label}:${item}`)])) }))
    .sort((one, other) => (one.key < other.key ? -1 : 1))
    .map(({ item }) => item);
}

/**
 * @param {Deal} deal
 * @returns {"sound" | "wrong-seed" | "wrong-deal"}
 */
export function checkDeal({ seed: hex, commitment, pack, removable, hands }) {
  const seed = fromHex(hex);
  if (toHex(sha256(seed)) !== commitment) return "wrong-seed";

  const [removed] = order(seed, "remove", removable);
  const opener = Number(order(seed, "opener", Object.keys(hands))[0]);
  const deck = order(seed, "deal", pack).filter((card) => card !== removed);
  const dealt = hands.map((_, seat) =>
    deck.filter((_, position) => (opener + position) % hands.length === seat),
  );
  return JSON.stringify(dealt) === JSON.stringify(hands) ? "sound" : "wrong-deal";
}
