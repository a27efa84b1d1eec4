import { newPage } from "./support/page.js";

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { recall, remember } from "../../static/js/lib/storage.js";

beforeEach(newPage);

test("what a released page stored is read", () => {
  localStorage.setItem("oldmaid.muted", '{"format":1,"value":true}');
  assert.equal(recall("muted"), true);
});

test("a value is kept in the area that was named, until it is forgotten", () => {
  remember("fan", { order: ["QS"] }, "sessionStorage");
  assert.deepEqual([recall("fan"), recall("fan", "sessionStorage")], [undefined, { order: ["QS"] }]);
  remember("fan", undefined, "sessionStorage");
  assert.equal(sessionStorage.size, 0);
});

test("damage, and another format, read as nothing", () => {
  for (const stored of ["{", "7", "null", '{"format":2,"value":1}']) {
    localStorage.setItem("oldmaid.key", stored);
    assert.equal(recall("key"), undefined, stored);
  }
});

test("while storage is refused, the newest value lasts for the page", (t) => {
  remember("sound", "old");
  const refusal = t.mock.method(localStorage, "setItem", () => {
    throw new Error("QuotaExceededError");
  });
  remember("sound", "unsaved");
  assert.equal(recall("sound"), "unsaved");
  refusal.mock.restore();
  remember("sound", "saved");
  assert.equal(recall("sound"), "saved");
});
