// Four-seat `standard` Old Maid for boardgame.io. A finished match is dealt again in place and no
// record is kept, which spares it work that the site does.

const { INVALID_MOVE } = require("boardgame.io/core");

/** @typedef {number[][]} Hands Each seat's cards, numbered 0 to 51, suit by suit. */
/** @typedef {{ Shuffle(cards: number[]): number[] }} Random */
/** @typedef {{ G: { hands: Hands }, ctx: { playOrderPos: number }, playerID: string, random: Random }} Context */

const SEATS = 4;
const RANKS = 13;
const QUEEN_OF_CLUBS = 11;
const OLD_MAID = 50;
const DECK = [...Array(52).keys()].filter((card) => card !== QUEEN_OF_CLUBS);

/** @param {Hands} hands */
function isOver(hands) {
  return hands.filter((hand) => hand.length).length <= 1;
}

/**
 * @param {Hands} hands
 * @param {number} seat
 */
function nextSeat(hands, seat) {
  do seat = (seat + 1) % SEATS;
  while (!hands[seat].length);
  return seat;
}

/**
 * @param {number[]} hand
 * @param {number} card
 */
function pairOrKeep(hand, card) {
  const partner = hand.findIndex(
    (held) => held !== OLD_MAID && card !== OLD_MAID && held % RANKS === card % RANKS,
  );
  if (partner < 0) hand.push(card);
  else hand.splice(partner, 1);
}

/**
 * @param {Random} random
 * @returns {Hands}
 */
function deal(random) {
  /** @type {Hands} */
  const hands = Array.from({ length: SEATS }, () => []);
  random.Shuffle(DECK).forEach((card, place) => pairOrKeep(hands[place % SEATS], card));
  return isOver(hands) ? deal(random) : hands;
}

/**
 * @param {Context} context
 * @param {number} index
 */
function draw({ G, playerID, random }, index) {
  const seat = Number(playerID);
  const hands = G.hands.map((hand) => [...hand]);
  const source = hands[nextSeat(hands, seat)];
  if (!Number.isInteger(index) || index < 0 || index >= source.length) return INVALID_MOVE;
  pairOrKeep(hands[seat], source.splice(index, 1)[0]);
  hands[seat] = random.Shuffle(hands[seat]);
  return { hands: isOver(hands) ? deal(random) : hands };
}

module.exports = {
  name: "old-maid",
  disableUndo: true,
  /** @param {Context} context */
  setup: ({ random }) => ({ hands: deal(random) }),
  /** @param {Context} context */
  playerView: ({ G, playerID }) => ({
    hand: G.hands[parseInt(playerID)] ?? [],
    counts: G.hands.map((hand) => hand.length),
  }),
  moves: { draw: { client: false, move: draw } },
  turn: {
    minMoves: 1,
    maxMoves: 1,
    order: {
      /** @param {Context} context */
      first: ({ G }) => nextSeat(G.hands, SEATS - 1),
      /** @param {Context} context */
      next: ({ G, ctx }) => nextSeat(G.hands, ctx.playOrderPos),
    },
  },
};
