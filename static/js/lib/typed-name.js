// A name typed on one page follows its guest to the next, as from home to a table's door by code.

import { recall, remember } from "./storage.js";

// Whoever comes next is someone else.
if (document.querySelector("[data-forgets-name]")) remember("name", undefined, "sessionStorage");

const field = document.querySelector("input[name=name]");

/** @param {HTMLInputElement} input */
function fillIn(input) {
  const typed = recall("name", "sessionStorage");
  // Once the site shows the name by itself, it has taken it.
  if (typed === input.defaultValue) remember("name", undefined, "sessionStorage");
  else if (typed && typeof typed === "string") input.value = typed;
}

if (field instanceof HTMLInputElement) {
  fillIn(field);
  // After Back, the browser puts in what the field last held, which may since have been changed.
  addEventListener("pageshow", () => fillIn(field));
  field.addEventListener("input", () => remember("name", field.value.trim(), "sessionStorage"));
}
