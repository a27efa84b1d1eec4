// Which of the browsers in package.json lack a feature, by MDN's support tables.

import { createRequire } from "node:module";
import browserslist from "browserslist";

/** @typedef {{name: string, line: number}} Use A feature, by its dotted name in the tables. */

const require = createRequire(import.meta.url);

export const tables = require("@mdn/browser-compat-data");

const NAMES_IN_TABLES = { ios_saf: "safari_ios" };

/** @type {(one: string, other: string) => number} */
const compareVersions = (one, other) => one.localeCompare(other, "en", { numeric: true });

/** The oldest version served of each browser, by its name in browserslist. */
export const oldest = new Map(
  browserslist(require("../../package.json").browserslist)
    .map((entry) => entry.split(/[ -]/))
    .sort((one, other) => compareVersions(other[1], one[1])),
);

/** @param {string} name */
export const lookUp = (name) => name.split(".").reduce((node, key) => node?.[key], tables);

/**
 * @param {string} name
 * @param {string[]} prefixes Those with which the feature is written as well.
 * @returns {string[]} Such as "ios_saf 15.4".
 */
export function lackedBy(name, prefixes = []) {
  const { support } = lookUp(name).__compat;
  /** @type {(version: string) => (statement: any) => boolean} */
  const covers = (version) => (statement) =>
    statement.version_added &&
    compareVersions(statement.version_added.replace("≤", ""), version) <= 0 &&
    !(statement.version_removed && compareVersions(statement.version_removed, version) <= 0) &&
    !statement.flags &&
    !statement.alternative_name &&
    (!statement.prefix || prefixes.includes(statement.prefix));
  return [...oldest]
    .filter(([id, version]) => ![support[NAMES_IN_TABLES[id] ?? id]].flat().some(covers(version)))
    .map((browser) => browser.join(" "));
}
