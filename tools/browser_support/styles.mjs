// The features that a stylesheet uses, other than inside an @supports that asks for them.
// An earlier declaration does not count as a fallback: it is ignored if the later one holds var().

import { parse, walk } from "css-tree";
import { lookUp, tables } from "./tables.mjs";

/** @import { Use } from "./tables.mjs" */

/** @returns {Generator<[string, any]>} Every feature below `name`, nearest first. */
function* descendants(name) {
  const queue = [name];
  for (const parent of queue) {
    for (const [key, feature] of Object.entries(lookUp(parent))) {
      if (key === "__compat") continue;
      queue.push(`${parent}.${key}`);
      yield [`${parent}.${key}`, feature.__compat];
    }
  }
}

const TYPES = [...descendants("css.types")];

/** @param {string} unit The tables name most units only in a description of their family. */
function unitNames(unit) {
  const family = Object.keys(tables.css.types.length).find((key) =>
    tables.css.types.length[key].__compat?.description?.includes(`<code>${unit}</code>`),
  );
  return [`css.types.length.${unit}`, `css.types.length.${family}`];
}

/**
 * @param {any} node
 * @param {any} within css-tree's context: the node's `declaration`, `rule` and `atrule`.
 * @returns {string[]} What the tables might call it.
 */
function candidates(node, within) {
  const property = `css.properties.${within.declaration?.property}`;
  switch (node.type) {
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return [`${property}.${node.name}`];
    case "Function":
      return TYPES.map(([name]) => name).filter((name) => name.endsWith(`.${node.name}`));
    case "Dimension":
      return unitNames(node.unit);
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Rule":
      return within.rule ? ["css.selectors.nesting"] : [];
    default:
      return [];
  }
}

/** @param {any} block Properties that are also written with a prefix, as in -webkit-mask. */
function prefixesIn(block, property) {
  const written = block?.children.toArray().map((node) => node.property) ?? [];
  return ["-webkit-", "-moz-"].filter((prefix) => written.includes(prefix + property));
}

/**
 * @param {string} code
 * @returns {(Use & {prefixes: string[]})[]}
 */
export function readStyles(code) {
  const uses = [];
  /** For each @supports that encloses the node, the features that it asks for. */
  const guards = [];
  const isGuard = (node) => node?.type === "Atrule" && node.name === "supports";
  const onParseError = (error) => {
    throw error;
  };
  walk(parse(code, { positions: true, parseCustomProperty: true, onParseError }), {
    enter(node) {
      if (isGuard(node)) guards.push([]);
      const name = candidates(node, this).find((each) => lookUp(each)?.__compat);
      if (!name) return;
      if (this.atrulePrelude && isGuard(this.atrule)) {
        // What `not` encloses is for the browsers that lack the feature.
        const isNegated = code.startsWith("not", this.atrulePrelude.loc.start.offset);
        if (!isNegated) guards.at(-1).push(name);
      } else if (!guards.flat().includes(name)) {
        const prefixes = prefixesIn(this.block, node.property ?? this.declaration?.property);
        uses.push({ name, line: node.loc.start.line, prefixes });
      }
    },
    leave(node) {
      if (isGuard(node)) guards.pop();
    },
  });
  return uses;
}
