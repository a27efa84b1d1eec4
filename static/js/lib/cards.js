// What a card's code means: its name in words, and its symbol in the sprites.

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

/**
 * @param {string} code Such as "7H" or "fox-1".
 * @param {string} rules
 * @returns {{sprite: "cards" | "characters", symbol: string, name: string}}
 */
export function describeCard(code, rules) {
  if (code === "OM") return { sprite: "characters", symbol: "card-OM", name: "Old Maid" };
  if (code.includes("-")) {
    const [animal] = code.split("-");
    return { sprite: "characters", symbol: `card-${animal}`, name: animal };
  }
  if (code === "JK") return { sprite: "cards", symbol: "card-JK", name: "joker" };
  if (code === "QS" && rules === "standard") {
    return { sprite: "cards", symbol: "card-maid", name: "Old Maid" };
  }
  if (code === "JS" && rules === "black_peter") {
    return { sprite: "cards", symbol: "card-peter", name: "Black Peter" };
  }
  const [rank, suit] = code;
  const name = `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
  return { sprite: "cards", symbol: `card-${code}`, name };
}

/**
 * The card as a sentence names it: "the 7 of hearts", "Black Peter".
 * @param {string} code
 * @param {string} rules
 */
export function theCard(code, rules) {
  const { symbol, name } = describeCard(code, rules);
  return symbol === "card-peter" ? name : `the ${name}`;
}
