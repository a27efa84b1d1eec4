import "./support/page.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { reload } from "../../static/js/lib/reload.js";

function watchReloads(t, startingAt) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => startingAt);
  localStorage.clear();
  location.replace = t.mock.fn();
  return (ms) => {
    t.mock.timers.tick(ms);
    return location.replace.mock.callCount();
  };
}

function submit(method, { refused = false } = {}) {
  const event = new Event("submit", { cancelable: true });
  Object.defineProperty(event, "target", { value: { method } });
  if (refused) event.preventDefault();
  dispatchEvent(event);
}

test("a reload waits for the answer to a form, but not for ever", (t) => {
  const reloadsAfter = watchReloads(t, 0);
  submit("post");
  reload();
  assert.equal(reloadsAfter(14_999), 0);
  assert.equal(reloadsAfter(1), 1);
});

test("a form that does not leave the page holds up no reload", (t) => {
  const reloadsAfter = watchReloads(t, 60_000);
  submit("dialog");
  submit("post", { refused: true });
  reload();
  assert.equal(reloadsAfter(1), 1);
});
