// Loads one server on loopback. Its argument is Options as JSON, and it prints its figures as JSON.

import { setTimeout as sleep } from "node:timers/promises";
import { boardgame } from "./boardgame.js";
import { oldmaid } from "./oldmaid.js";
import { SEATS, Table } from "./table.js";
import { cpuMs, residentKb, sum } from "./usage.js";

/**
 * @typedef {object} Options
 * @property {"oldmaid" | "boardgame"} protocol
 * @property {number} port
 * @property {number[]} pids All of the server's processes. The first holds the sockets.
 * @property {number} tables
 * @property {number} idle_tables
 * @property {number} seconds Of each of the two measurements.
 */

const PACED_MOVES_A_SECOND = 100;
const WARM_UP_SECONDS = 1;
const LONGEST_SETTLING_MS = 10_000;
const SEATED_AT_ONCE = 4;

/** @type {Options} */
const options = JSON.parse(process.argv[2]);
/** @type {import("./table.js").Tally} */
const tally = { latencies: [], faults: 0, flatOut: false };
const tables = Array.from({ length: options.tables + options.idle_tables }, () => new Table(tally));
const busy = tables.slice(0, options.tables);
const cpuSoFar = () => sum(options.pids.map(cpuMs));

/**
 * @template Item, Result
 * @param {Item[]} items
 * @param {(item: Item) => Promise<Result>} work
 */
async function fewAtATime(items, work) {
  /** @type {Result[]} */
  const results = [];
  const queue = items.entries();
  const takeTurns = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: SEATED_AT_ONCE }, takeTurns));
  return results;
}

/** Seats every table and deals at the busy ones. Returns what a socket costs. */
async function seatEveryone() {
  const protocol = { boardgame, oldmaid }[options.protocol];
  const seatings = await fewAtATime(tables, (each) => protocol(`127.0.0.1:${options.port}`, each));
  const [kbBefore, cpuBefore] = [residentKb(options.pids[0]), cpuSoFar()];
  await fewAtATime(seatings, async (seating) => {
    for (const seat of SEATS) await seating.connect(seat);
  });
  const sockets = tables.length * SEATS.length;
  const kb = (residentKb(options.pids[0]) - kbBefore) / sockets;
  const cpu = (cpuSoFar() - cpuBefore) / sockets;
  for (const seating of seatings.slice(0, busy.length)) seating.start();
  return { kb, cpu };
}

async function settle() {
  const giveUp = performance.now() + LONGEST_SETTLING_MS;
  while (!busy.every((table) => table.ready) && performance.now() < giveUp) await sleep(25);
}

/** @param {number} seconds */
async function playFlatOut(seconds) {
  tally.flatOut = true;
  for (const table of busy) table.move();
  await sleep(seconds * 1000);
  tally.flatOut = false;
}

/**
 * Moves come at random moments, as independent players' do.
 * @param {number} seconds
 */
async function playPaced(seconds) {
  let due = performance.now();
  const end = due + seconds * 1000;
  for (let turn = 0; due < end; turn++) {
    if (due > performance.now()) await sleep(due - performance.now());
    busy[turn % busy.length].move();
    due -= (Math.log(Math.random()) * 1000) / PACED_MOVES_A_SECOND;
  }
  await settle();
}

/** @param {(seconds: number) => Promise<void>} play */
async function measure(play) {
  await settle();
  tally.latencies = [];
  const cpuBefore = cpuSoFar();
  const began = performance.now();
  await play(options.seconds);
  const latencies = tally.latencies.toSorted((a, b) => a - b);
  const moves = latencies.length;
  if (!moves) throw new Error("No move was made.");
  return {
    rate: (moves * 1000) / (performance.now() - began),
    cpu: (cpuSoFar() - cpuBefore) / moves,
    p50: latencies[Math.floor(moves * 0.5)],
    p99: latencies[Math.floor(moves * 0.99)],
  };
}

const socket = await seatEveryone();
await settle();
await playFlatOut(WARM_UP_SECONDS);
const paced = await measure(playPaced);
const flatOut = await measure(playFlatOut);
await settle();
const figures = {
  moves_per_s: flatOut.rate,
  cpu_ms: flatOut.cpu,
  p50_ms: paced.p50,
  p99_ms: paced.p99,
  kb_per_socket: socket.kb,
  cpu_ms_per_socket: socket.cpu,
  faults: tally.faults + busy.filter((table) => !table.ready).length,
};
// The open sockets would keep the process alive.
process.stdout.write(`${JSON.stringify(figures)}\n`, () => process.exit());
