import assert from "node:assert/strict";
import { test } from "node:test";

import { secondsUntil, serverNow, setClock } from "../../static/js/table/clock.js";

test("the server's time runs on by the stopwatch, from the quickest of five frames", (t) => {
  let stopwatch = 0;
  t.mock.method(performance, "now", () => stopwatch);
  setClock(50_000);
  stopwatch = 1000;
  for (let late = 0; late < 4; late++) setClock(50_200);
  assert.equal(serverNow(), 51_000);
  assert.deepEqual([40_000, 51_000, 51_001, 53_000].map(secondsUntil), [0, 0, 1, 2]);

  // So a server whose clock was set back is followed within five frames.
  setClock(50_200);
  assert.equal(serverNow(), 50_200);
});
