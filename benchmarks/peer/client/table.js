export const SEATS = [0, 1, 2, 3];

/**
 * @typedef {object} Listener What a protocol tells of one table's sockets.
 * @property {(seat: number, position: string, draw: (() => void) | null) => void} saw
 *   A seat has been shown a position. `draw` makes its next move, if it has one.
 * @property {() => void} fault
 *
 * @typedef {object} Seating One table's seats on a server.
 * @property {(seat: number) => Promise<void>} connect Resolves at the socket's first state.
 * @property {() => void} start
 *
 * @typedef {(host: string, listener: Listener) => Promise<Seating>} Protocol
 *
 * @typedef {object} Tally What all tables share.
 * @property {number[]} latencies Of each move done, in milliseconds.
 * @property {number} faults
 * @property {boolean} flatOut Whether each move is followed at once by the next.
 */

/** A table of four. A move is done when all four sockets have it. */
export class Table {
  /** @type {(string | null)[]} */
  #positions = SEATS.map(() => null);
  #agreed = "";
  /** @type {(() => void) | null} */
  #draw = null;
  #sentAt = 0;
  #tally;

  /** @param {Tally} tally */
  constructor(tally) {
    this.#tally = tally;
  }

  get ready() {
    return !this.#sentAt && this.#draw !== null;
  }

  move() {
    if (!this.ready) return;
    this.#sentAt = performance.now();
    this.#draw?.();
  }

  /** @type {Listener["saw"]} */
  saw(seat, position, draw) {
    this.#positions[seat] = position;
    if (position === this.#agreed || this.#positions.some((each) => each !== position)) return;
    if (this.#sentAt) this.#tally.latencies.push(performance.now() - this.#sentAt);
    this.#agreed = position;
    this.#draw = draw;
    this.#sentAt = 0;
    if (this.#tally.flatOut) this.move();
  }

  fault() {
    this.#tally.faults++;
  }
}
