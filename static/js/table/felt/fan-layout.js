// Where each card of a fan goes. Pure geometry, in pixels.

/**
 * @typedef {object} Shape
 * @property {number} widest The largest card wanted.
 * @property {number} narrowest The smallest card allowed.
 * @property {number} exposed The share of a card that its neighbours must leave in view.
 * @property {number} strip The least of a card, in pixels, that they must leave in view.
 * @property {number} headroom Space for a raised card, as a share of its height.
 * @property {number} [mostRows] Exceeded only if the narrowest cards would not fit.
 */
/** @typedef {{x: number, y: number, width: number, angle: number}} Place A card's centre. */

const ASPECT = 1.4;
/** Room for the fan's curve and for its tilted ends, as shares of a card's height and width. */
const CURVE = 0.14;
const SWING = 0.32;
/** One more row is worth it only for cards this much larger. */
const ROW_COST = 1.65;
const MOST_ROWS = 5;
const MOST_TILT = 10;

/** @type {(least: number, value: number, most: number) => number} */
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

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
  const options = Array.from({ length: Math.min(count, shape.mostRows ?? MOST_ROWS) }, (_, index) => {
    const rows = index + 1;
    const across = largestFit(width, Math.ceil(count / rows), SWING, shape);
    const down = largestFit(height, rows, shape.headroom + CURVE, shape) / ASPECT;
    return { rows, size: Math.min(shape.widest, across, down) };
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
 * @returns {{places: Place[], rowStep: number}} The step is 0 for a single row.
 */
export function layOutFan(count, width, height, shape) {
  if (count === 0) return { places: [], rowStep: 0 };
  const { rows, size } = chooseRows(count, width, height, shape);
  const tall = size * ASPECT;
  const perRow = Math.ceil(count / rows);
  const gaps = Math.max(1, perRow - 1);
  const roomy = Math.min(size * (shape.exposed + 0.3), (width - size * (1 + SWING)) / gaps);
  const step = Math.min(Math.max(shape.strip, roomy), (width - size) / gaps);
  const spare = height - tall * (1 + shape.headroom + CURVE);
  // Given the height, a raised card stays clear of the row above it.
  const clear = tall * (1 + shape.headroom + CURVE / 2);
  const rowStep = rows > 1 ? clamp(tall * shape.exposed, spare / (rows - 1), clear) : 0;
  // Tilted cards would eat into their neighbours' strips, so a crowded fan lies flatter.
  const bend = clamp(0, Math.min(gaps / 3, (step - shape.strip) / 8), 1) / rows ** 2;
  const arc = (Math.tan((bend * MOST_TILT * Math.PI) / 180) * step * gaps) / 4;
  const drop = Math.min(arc, (tall * CURVE) / 2 + Math.max(0, spare - rowStep * (rows - 1)));
  const top = (height - rowStep * (rows - 1) - drop + tall * (shape.headroom - CURVE / 2)) / 2;

  const places = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const inRow = Math.min(perRow, count - row * perRow);
    // A short row keeps to the right, so that the last card is still at the far right.
    const offset = (index % perRow) + perRow - inRow - (perRow - 1) / 2;
    const lean = (2 * offset) / gaps;
    return {
      x: width / 2 + offset * step,
      y: top + row * rowStep + lean ** 2 * drop,
      width: size,
      angle: lean * bend * MOST_TILT,
    };
  });
  return { places, rowStep };
}
