import "./support/page.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { fill, listOf, paragraph, phrase, unmarked } from "../../static/js/lib/phrase.js";
import { read } from "./support/server.js";

test("places are filled by name, in the translation's order", () => {
  const values = { name: { name: "Ana" }, count: 0, card: "the joker" };
  assert.equal(read(phrase("%(card)s: %(count)s, %(name)s", values)), "the joker: 0, [Ana]");
  assert.equal(fill("%(name)s and %(name)s", values), "Ana and Ana");
});

test("a name that looks like a place or a pattern stays as it was typed", () => {
  for (const name of ["%(other)s", "$&", "<b>"]) {
    assert.equal(fill("%(name)s, %(other)s", { name: { name }, other: "x" }), `${name}, x`);
  }
});

test("a list keeps each name apart, and can fill a place", () => {
  const people = ["Ana", "Ben", "Cy"].map((name) => ({ name }));
  const waitingFor = (count) => phrase("For %(names)s.", { names: listOf(people.slice(0, count)) });
  assert.deepEqual([1, 2, 3].map(waitingFor).map(read), [
    "For [Ana].",
    "For [Ana] and [Ben].",
    "For [Ana], [Ben] and [Cy].",
  ]);
});

test("a paragraph leaves out the sentences that do not apply", () => {
  assert.equal(read(paragraph(false, "One.", null, "", [{ name: "Ana" }, "!"])), "One. [Ana]!");
  assert.deepEqual(paragraph(false, null), []);
});

test("names that the server has marked are found", () => {
  assert.equal(read(unmarked("\u2068Ana\u2069 and \u2068علي\u2069 play")), "[Ana] and [علي] play");
});
