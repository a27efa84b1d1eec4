// The cards and the rule sets, as games/wording/browser.py describes them in the reader's language.

/**
 * @typedef {object} Face
 * @property {"cards" | "characters"} sprite
 * @property {string} symbol
 * @property {string} name Such as "7 of hearts".
 * @property {string} inSentence Such as "the 7 of hearts".
 *
 * @typedef {object} RuleSet Its fields are explained in games/engine/rulesets.py.
 * @property {string} name
 * @property {string} summary
 * @property {string} url
 * @property {number} maxSeats
 * @property {boolean} needsNoReading
 * @property {string[][]} matching The pack, in groups of cards that pair with each other.
 * @property {string | null} loner
 * @property {string} pairingTip
 * @property {string} losingCard
 * @property {string} losersTitle
 * @property {string} suspect
 * @property {boolean} namesLastCard
 * @property {boolean} revealsRemoved
 * @property {Record<string, Face>} stars
 */

/** @param {string} id */
export const ruleset = (id) => deck.rulesets[id];

/**
 * @param {string} code Such as "7H" or "fox-1".
 * @param {string} rules
 */
export const describeCard = (code, rules) => ruleset(rules).stars[code] ?? deck.cards[code];
