// What a server's processes use, from Linux's /proc.

import { readdirSync, readFileSync } from "node:fs";

const MS_PER_TICK = 10;

/**
 * CPU time so far of a process and all its descendants, living or ended.
 * @param {number} pid
 * @returns {number}
 */
export function cpuMs(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    // utime, stime, cutime and cstime.
    const own = fields.slice(11, 15).map((ticks) => Number(ticks) * MS_PER_TICK);
    return sum([...own, ...children(pid).map(cpuMs)]);
  } catch {
    // It has just ended, and its parent's count takes it in.
    return 0;
  }
}

/** @param {number} pid */
export function residentKb(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/** @param {number} pid */
function children(pid) {
  return readdirSync(`/proc/${pid}/task`).flatMap((thread) => {
    try {
      const listed = readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8");
      return listed.split(" ").filter(Boolean).map(Number);
    } catch {
      // The thread has just ended.
      return [];
    }
  });
}
