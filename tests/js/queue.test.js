import { flush, newPage } from "./support/page.js";

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { StateQueue } from "../../static/js/table/queue.js";
import { playing } from "./support/server.js";

let queue, shown, endMotion;

beforeEach(() => {
  newPage();
  shown = [];
  endMotion = {};
  queue = new StateQueue(({ version }, previous, animate) => {
    assert.equal(previous?.version, version > 1 ? version - 1 : undefined);
    shown.push(animate ? `${version} moving` : `${version}`);
    return animate ? new Promise((resolve) => (endMotion[version] = resolve)) : null;
  });
});

const othersMove = (...versions) =>
  versions.forEach((version) => queue.push(playing({ version, turn: 2 })));

test("a state waits for the motion of the one before it", async () => {
  othersMove(1, 2, 3);
  assert.deepEqual(shown, ["1 moving"]);
  endMotion[1]();
  await flush();
  assert.deepEqual(shown, ["1 moving", "2 moving"]);
});

test("the player's own turn waits for nothing, and no state is skipped", () => {
  othersMove(1, 2);
  queue.push(playing({ version: 3 }));
  assert.deepEqual(shown, ["1 moving", "2", "3 moving"]);
});

test("a backlog of more than three is shown at once", () => {
  othersMove(1, 2, 3, 4);
  assert.equal(shown.length, 1);
  othersMove(5);
  assert.deepEqual(shown, ["1 moving", "2", "3", "4", "5 moving"]);
});

test("the end of a motion that was overtaken does not cut short the next", async () => {
  othersMove(1, 2, 3, 4, 5, 6);
  endMotion[1]();
  await flush();
  assert.equal(shown.at(-1), "5 moving");
});

test("a hidden tab shows what was waiting, and all that comes, without motion", () => {
  othersMove(1, 2);
  document.hidden = true;
  document.dispatchEvent(new Event("visibilitychange"));
  assert.deepEqual(shown, ["1 moving", "2"]);
  othersMove(3);
  assert.equal(shown.at(-1), "3");
});
