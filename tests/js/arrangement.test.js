import { newPage } from "./support/page.js";

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import {
  arrangementFor,
  forgetArrangement,
  keep,
  moved,
  shuffled,
} from "../../static/js/table/felt/arrangement.js";
import { playing } from "./support/server.js";

beforeEach(newPage);

const HAND = ["2S", "3S", "4S"];
const holding = (changes) => playing({ hand: HAND, ...changes });

function arrange(order, raised = null, state = holding()) {
  return keep(state, { match: state.match, move: state.move, order, raised });
}

test("the order outlasts a turn, less the cards that have gone", () => {
  arrange(["4S", "2S", "3S"]);
  assert.deepEqual(arrangementFor(holding({ move: 2, hand: ["3S", "4S"] })).order, ["4S", "3S"]);
});

test("a card is raised for one offer only", () => {
  arrange(HAND, "3S");
  assert.equal(arrangementFor(holding({ version: 99 })).raised, "3S");
  assert.equal(arrangementFor(holding({ move: 2 })).raised, null);
});

test("a new card may go in at any place, and stays there", (t) => {
  const places = [0, 0.34, 0.999].map((chance) => {
    arrange(["3S", "2S"]);
    const random = t.mock.method(Math, "random", () => chance);
    arrangementFor(holding());
    random.mock.restore();
    return arrangementFor(holding()).order.join(" ");
  });
  assert.deepEqual(places, ["4S 3S 2S", "3S 4S 2S", "3S 2S 4S"]);
});

test("another match's arrangement, or a damaged one, still gives each card once", () => {
  for (const order of [null, "2S", ["2S", "2S", "KH", 7]]) {
    arrange(order, "KH");
    const found = arrangementFor(holding());
    assert.deepEqual([[...found.order].sort(), found.raised], [HAND, null]);
  }
  arrange(HAND, "3S");
  assert.equal(arrangementFor(holding({ match: "next" })).raised, null);
});

test("each seat on a device has its own, and all are forgotten together", () => {
  const [parent, child] = [0, 2].map((you) => holding({ you, yours: [0, 2] }));
  arrange(HAND, "2S", parent);
  arrange(HAND, "4S", child);
  assert.deepEqual([arrangementFor(parent).raised, arrangementFor(child).raised], ["2S", "4S"]);
  forgetArrangement();
  assert.equal(localStorage.size, 0);
});

test("a card moves to a place, and no further than either end", () => {
  const to = (index) => moved({ order: HAND }, "3S", index).order.join(" ");
  assert.deepEqual([-1, 1, 9].map(to), ["3S 2S 4S", "2S 3S 4S", "2S 4S 3S"]);
});

test("a shuffle can give every order, and keeps the raised card", (t) => {
  const orders = new Set();
  for (const second of [0, 0.5]) {
    for (const third of [0, 0.4, 0.7]) {
      const chances = [0, second, third];
      const random = t.mock.method(Math, "random", () => chances.shift());
      const { order, raised } = shuffled({ order: HAND, raised: "2S" });
      random.mock.restore();
      assert.deepEqual([[...order].sort(), raised], [HAND, "2S"]);
      orders.add(order.join());
    }
  }
  assert.equal(orders.size, 6);
});
