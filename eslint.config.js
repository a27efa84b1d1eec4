import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// These scripts are older than the check. Any other is checked: add nothing to the list.
const olderFiles = readFileSync(new URL("tools/eslint/older-files.txt", import.meta.url), "utf8");

/** What `{% words_script %}` defines; see static/js/globals.d.ts. */
const words = { deck: "readonly", gettext: "readonly", ngettext: "readonly", pgettext: "readonly" };

export default [
  { ignores: [".*/", "dist/", "static/built/", ...olderFiles.trim().split("\n")] },
  js.configs.recommended,
  // Tests and benchmarks run in Node, or hand their scripts to a page.
  { languageOptions: { globals: { ...globals.browser, ...words } } },
  {
    files: ["static/worker/*.js"],
    languageOptions: { globals: { worker: "readonly", site: "readonly" } },
  },
  { ignores: ["static/**"], languageOptions: { globals: globals.node } },
];
