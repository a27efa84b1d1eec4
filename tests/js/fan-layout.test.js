import assert from "node:assert/strict";
import { test } from "node:test";

import { layOutFan } from "../../static/js/table/felt/fan-layout.js";
import { TAPPABLE } from "../../static/js/table/felt/fan.js";

const ROUNDING = 1e-6;
const BOXES = [
  [304, 150],
  [374, 300],
  [820, 120],
  [1200, 320],
];

/** Calls `check` with every hand that a deck can deal, in each box. */
function forEachFan(check) {
  for (const [width, height] of BOXES) {
    for (let count = 1; count <= 27; count++) {
      const fan = layOutFan(count, width, height, TAPPABLE);
      assert.equal(fan.places.length, count);
      check({ ...fan, width, label: `${count} cards in ${width}×${height}` });
    }
  }
}

test("no cards have no places", () => {
  assert.deepEqual(layOutFan(0, 300, 200, TAPPABLE), { places: [], rowStep: 0 });
});

test("every card is within the box's width, and of a size that the shape allows", () => {
  forEachFan(({ places, width, label }) => {
    for (const { x, width: size } of places) {
      assert.ok(size >= TAPPABLE.narrowest && size <= TAPPABLE.widest, label);
      assert.ok(Math.abs(x - width / 2) + size / 2 <= width / 2 + ROUNDING, label);
    }
  });
});

test("each card leaves a finger's width of the one before it, or starts a lower row", () => {
  forEachFan(({ places, rowStep, label }) => {
    places.slice(1).forEach(({ x, y }, index) => {
      const before = places[index];
      if (x > before.x + ROUNDING) assert.ok(x - before.x >= TAPPABLE.strip - ROUNDING, label);
      else assert.ok(rowStep > 0 && y > before.y, label);
    });
  });
});

test("the last card is at the far right, as a bot's tell counts it", () => {
  forEachFan(({ places, label }) => {
    assert.ok(places.at(-1).x >= Math.max(...places.map(({ x }) => x)) - ROUNDING, label);
  });
});

test("with room, a fan is one centred, even arc of the largest cards", () => {
  const { places, rowStep } = layOutFan(5, 1200, 320, TAPPABLE);
  const [first, , middle, , last] = places;
  assert.deepEqual([rowStep, middle.width, middle.x, middle.angle], [0, TAPPABLE.widest, 600, 0]);
  assert.deepEqual([first.y, first.angle], [last.y, -last.angle]);
  assert.ok(last.angle > 0 && last.y > middle.y);
});
