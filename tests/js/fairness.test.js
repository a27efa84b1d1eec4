import "./support/page.js";

import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";

import { checkDeal } from "../../static/js/replay/fairness.js";
import { readScript } from "../../static/js/replay/script.js";
import { hmac, sha256 } from "../../static/js/replay/sha256.js";
import { fromServer } from "./support/server.js";

const { deals } = fromServer;
const bytes = (length, first) => Uint8Array.from({ length }, (_, index) => first + index);

test("the hashes agree with Node's at every length up to three blocks", () => {
  for (let length = 0; length <= 192; length++) {
    const [key, message] = [bytes(length % 65, 0), bytes(length, 100)];
    assert.deepEqual(sha256([...message]), [...createHash("sha256").update(message).digest()]);
    const signed = createHmac("sha256", key).update(message).digest();
    assert.deepEqual(hmac([...key], [...message]), [...signed]);
  }
});

test("the engine's deals are sound, for each rule set at its fewest and most seats", () => {
  assert.deepEqual(deals.map(checkDeal), Array(12).fill("sound"));
});

test("another seed, two cards swapped or another opener is found out", () => {
  for (const deal of deals) {
    const [[first, second, ...rest], ...others] = deal.hands;
    const verdicts = [
      { seed: "00".repeat(32) },
      { hands: [[second, first, ...rest], ...others] },
      { hands: [...others, deal.hands[0]] },
    ].map((changes) => checkDeal({ ...deal, ...changes }));
    assert.deepEqual(verdicts, ["wrong-seed", "wrong-deal", "wrong-deal"]);
  }
});

test("a replay's deal is read from the script in its page", (t) => {
  const textContent = JSON.stringify({ deal: deals[0] });
  const inPage = { "#replay-script": Object.assign(new HTMLElement(), { textContent }) };
  t.mock.method(document, "querySelector", (selector) => inPage[selector]);
  assert.equal(checkDeal(readScript().deal), "sound");
});
