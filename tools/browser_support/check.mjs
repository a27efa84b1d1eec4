// Fails if a script or a stylesheet needs something that one of the oldest browsers lacks.
// Usage: node tools/browser_support/check.mjs FOLDER

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readScripts, tooNewSyntax } from "./scripts.mjs";
import { readStyles } from "./styles.mjs";
import { lackedBy } from "./tables.mjs";

/** Styles that a page can do without, and what happens then. Each covers its values too. */
const OPTIONAL_STYLES = {
  "css.properties.cursor": "A touch screen has no cursor.",
  "css.properties.overscroll-behavior": "The page scrolls behind a sheet.",
  "css.properties.text-size-adjust": "Only phones enlarge text, and they all have it.",
  "css.properties.text-wrap": "Lines break less evenly.",
  "css.properties.user-select.all": "A code is selected like any other text.",
  "css.properties.-webkit-tap-highlight-color": "There is no highlight to remove.",
  "css.selectors.-moz-progress-bar": "Each engine has its own name for the bar.",
  "css.selectors.-webkit-progress-bar": "The same.",
  "css.selectors.-webkit-progress-value": "The same.",
};

/** @type {(name: string, family: string) => boolean} */
const belongsTo = (name, family) => `${name}.`.startsWith(`${family}.`);

/**
 * A script that tests for a feature before using it says so: `// Optional: api.Navigator.share`.
 * @param {string} code
 */
const declaredOptional = (code) =>
  [...code.matchAll(/\/\/ Optional: (.+)/g)].flatMap(([, names]) => names.split(", "));

const [folder] = process.argv.slice(2);
const paths = readdirSync(folder, { recursive: true })
  .map((path) => join(folder, path))
  .filter((path) => /\.(css|js)$/.test(path) && !path.startsWith(join(folder, "built/")))
  .sort();
const usesInScript = readScripts(paths.filter((path) => path.endsWith(".js")));
const faults = new Set();

for (const path of paths) {
  const code = readFileSync(path, "utf8");
  const isScript = path.endsWith(".js");
  const optional = isScript ? declaredOptional(code) : Object.keys(OPTIONAL_STYLES);
  for (const { name, line, prefixes } of isScript ? usesInScript(path) : readStyles(code)) {
    const lacking = lackedBy(name, prefixes);
    if (lacking.length && !optional.some((family) => belongsTo(name, family))) {
      faults.add(`${path}:${line}: ${name} is missing from ${lacking.join(", ")}`);
    }
  }
  const syntax = isScript && tooNewSyntax(code);
  if (syntax) faults.add(`${path}: syntax is too new: ${syntax.trim()}`);
}

for (const fault of faults) console.log(fault);
process.exitCode = faults.size ? 1 : 0;
