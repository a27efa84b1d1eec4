// The shapes in tournaments/live/states.py. This file holds types only.

/** @typedef {{id: number, name: string, avatar: string}} Person */

/**
 * `gained` is what this round has scored them, once their table is over.
 * @typedef {Person & Reasons & {place: number, points: number, gained: number | null, offline: boolean}} Standing
 */

/**
 * What decided a place, where points did not: how the final went, or how often they were the Old Maid.
 * @typedef {{in_final: string | null, losses: number | null}} Reasons
 */

/** @typedef {Person & {place: number, points: number, titles: number, tournaments: number}} SeriesRow */

/** @typedef {Person & {cards: number | null, offline: boolean, lost: boolean, gained: number | null}} HeatSeat */

/**
 * `seated` is having a table in this stage, and `stranded` is that table coming to no result.
 * @typedef {{seated: boolean, stranded: boolean, needed_at: string | null}} Whereabouts
 */

/**
 * @typedef {object} Heat
 * @property {number} number
 * @property {string} code
 * @property {"arriving" | "playing" | "over"} status
 * @property {HeatSeat[]} seats
 */

/**
 * @typedef {object} Contest
 * @property {number} version
 * @property {"entry" | "rounds" | "final" | "finished"} phase
 * @property {string} title
 * @property {number} stage Each round, then each match of the final.
 * @property {number} rounds
 * @property {string} rules
 * @property {boolean} bluff
 * @property {boolean} made_up_names
 * @property {boolean} playing
 * @property {boolean} paused
 * @property {boolean} waiting Most of its players have gone offline.
 * @property {boolean} door_open
 * @property {boolean} called_off
 * @property {number | null} next_at When the break ends.
 * @property {number} entrants
 * @property {number} online
 * @property {number} unfinished How many tables are still playing.
 * @property {Person[]} finalists
 * @property {Person | null} champion
 * @property {boolean} walkover The champion has won because the others had gone.
 * @property {string | null} sequel The code of the next one with the same people.
 * @property {Standing[]} standings
 * @property {SeriesRow[]} series Empty in a series' first tournament.
 * @property {Heat[]} tables
 * @property {number} asking How many claims are waiting.
 * @property {Person[]} claims For the organiser. Each `id` is a claim's.
 * @property {{id: number, organiser_online: boolean} | null} your_claim While it waits.
 * @property {boolean} organising
 * @property {{id: number, name: string}[]} removed
 * @property {(Standing & Whereabouts) | null} you
 */

export {};
