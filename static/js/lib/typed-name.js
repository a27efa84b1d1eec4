// A name typed on one page follows its guest to the next, as from home to a table's door by code.

import { recall, remember } from "./storage.js";

// Whoever comes next is someone else.
if (document.querySelector("[data-forgets-name]")) remember("name", undefined, "sessionStorage");

const field = document.querySelector("input[name=name]");

if (field instanceof HTMLInputElement) {
  const typed = recall("name", "sessionStorage");
  // Once the site shows the name by itself, it has taken it.
  if (typed === field.defaultValue) remember("name", undefined, "sessionStorage");
  else if (typed && typeof typed === "string") field.value = typed;
  field.addEventListener("input", () => remember("name", field.value.trim(), "sessionStorage"));
}
