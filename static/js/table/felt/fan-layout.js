// Where each card of a fan goes. Pure geometry, in pixels.

/**
 * @typedef {object} Shape
 * @property {number} widest The largest card wanted.
 * @property {number} narrowest The smallest card allowed.
 * @property {number} exposed The share of a card that its neighbours must leave in view.
 * @property {number} strip The least of a card, in pixels, that they must leave in view.
 */
/** @typedef {{x: number, y: number, width: number, angle: number}} Place A card's centre. */

const ASPECT = 1.4;
/** Room for a raised card and for the fan's curve, as shares of a card's height. */
const HEADROOM = 0.2;
const CURVE = 0.1;
/** One more row is worth it only for cards this much larger. */
const ROW_COST = 1.4;
const MOST_ROWS = 5;
const MOST_TILT = 9;

/**
 * The widest card at which `count` cards fit a length, one overlapping the next.
 * @param {number} length
 * @param {number} count
 * @param {number} spare Extra room, in cards.
 * @param {Shape} shape
 */
function largestFit(length, count, spare, { exposed, strip }) {
  const steps = count - 1;
  return Math.min(length / (1 + spare + steps * exposed), (length - steps * strip) / (1 + spare));
}

/**
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @param {Shape} shape
 */
function chooseRows(count, width, height, shape) {
  const options = Array.from({ length: Math.min(count, MOST_ROWS) }, (_, index) => {
    const rows = index + 1;
    const across = largestFit(width, Math.ceil(count / rows), 0.2, shape);
    const down = largestFit(height, rows, HEADROOM + CURVE, shape) / ASPECT;
    return { rows, across, size: Math.min(shape.widest, across, down) };
  });
  const roomy = options.filter(({ size }) => size >= shape.narrowest);
  /** @param {{rows: number, size: number}} option */
  const worth = ({ rows, size }) => size / ROW_COST ** rows;
  if (roomy.length) return roomy.reduce((best, next) => (worth(next) > worth(best) ? next : best));
  // Short of height: keep the cards wide enough to tap, and let the rows close up.
  const step = Math.max(shape.strip, shape.narrowest * shape.exposed);
  const perRow = Math.max(1, Math.floor((width - shape.narrowest) / step) + 1);
  return { rows: Math.ceil(count / perRow), size: shape.narrowest };
}

/**
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @param {Shape} shape
 * @returns {Place[]}
 */
export function layOutFan(count, width, height, shape) {
  if (count === 0) return [];
  const { rows, size } = chooseRows(count, width, height, shape);
  const tall = size * ASPECT;
  const perRow = Math.ceil(count / rows);
  const gaps = Math.max(1, perRow - 1);
  const snug = Math.max(shape.strip, Math.min(size * (shape.exposed + 0.3), (width - size * 1.2) / gaps));
  const step = Math.min(snug, (width - size) / gaps);
  const spare = height - tall * (1 + HEADROOM + CURVE);
  const rowStep = rows > 1 ? Math.min(tall * 1.15, Math.max(tall * shape.exposed, spare / (rows - 1))) : 0;
  const top = (height - rowStep * (rows - 1) + tall * (HEADROOM - CURVE)) / 2;
  // Tilted cards would eat into their neighbours' strips, so a crowded fan lies flatter.
  const bend = Math.min(1, gaps / 3, Math.max(0, step - shape.strip) / 10) / rows;

  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const inRow = Math.min(perRow, count - row * perRow);
    const offset = (index % perRow) - (inRow - 1) / 2;
    const lean = (2 * offset) / gaps;
    return {
      x: width / 2 + offset * step,
      y: top + row * rowStep + lean ** 2 * bend * tall * CURVE * 0.8,
      width: size,
      angle: lean * bend * MOST_TILT,
    };
  });
}
