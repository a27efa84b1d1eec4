// The features that scripts use. Types tell `dialog.close()` from `socket.close()`.

import { transformSync } from "esbuild";
import ts from "typescript";
import { lookUp, oldest } from "./tables.mjs";

/** @import { Use } from "./tables.mjs" */

/**
 * @param {ts.Type} type
 * @returns {string[]} Its name, and those of all that it extends.
 */
function lineage(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
  // `Object.groupBy` is typed as a member of ObjectConstructor.
  const name = type.symbol?.name.replace(/^Readonly|Constructor$/, "") ?? "";
  return [name, ...((type.target ?? type).getBaseTypes() ?? []).flatMap(lineage)];
}

/**
 * @param {ts.Node} node
 * @param {ts.Program} program
 * @returns {string[]} What the tables might call it, if it is the browser's own.
 */
function candidates(node, program) {
  const checker = program.getTypeChecker();
  /** @type {(holder: ts.Node, member: string) => string[]} */
  const members = (holder, member) =>
    lineage(checker.getApparentType(checker.getTypeAtLocation(holder).getNonNullableType())).flatMap(
      (owner) => [
        `api.${owner}.${member}`,
        `api.${owner}.${member}_static`,
        `javascript.builtins.${owner}.${member}`,
      ],
    );
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    return members(node.parent, (node.propertyName ?? node.name).getText());
  }
  if (ts.isCallExpression(node) && /addEventListener$/.test(node.expression.getText())) {
    const event = `${node.arguments[0].text}_event`;
    const target = node.expression.expression;
    return target ? members(target, event) : [`api.Window.${event}`];
  }
  if (!ts.isIdentifier(node)) return [];
  const declarations = checker.getSymbolAtLocation(node)?.declarations ?? [];
  if (!declarations.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()))) {
    return [];
  }
  const { parent, text } = node;
  if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) {
    return [`api.${text}`, `api.Window.${text}`, `javascript.builtins.${text}`];
  }
  const holder = parent.expression.getText();
  return [`api.${holder}.${text}_static`, ...members(parent.expression, text)];
}

/**
 * @param {string[]} paths
 * @returns {(path: string) => Use[]}
 */
export function readScripts(paths) {
  const program = ts.createProgram(paths, {
    allowJs: true,
    checkJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
  });
  return (path) => {
    const source = program.getSourceFile(path);
    const uses = [];
    const visit = (/** @type {ts.Node} */ node) => {
      const name = candidates(node, program).find((each) => lookUp(each)?.__compat);
      const { line } = source.getLineAndCharacterOfPosition(node.getStart(source));
      if (name) uses.push({ name, line: line + 1 });
      node.forEachChild(visit);
    };
    visit(source);
    return uses;
  };
}

/**
 * Syntax is too new if esbuild would have to rewrite it for the oldest browsers.
 * @param {string} code
 * @returns {string | undefined} The first line that it would rewrite.
 */
export function tooNewSyntax(code) {
  const target = [...oldest].map(([id, version]) => id.replace("_saf", "") + version);
  const served = new Set(transformSync(code, { target }).code.split("\n"));
  return transformSync(code)
    .code.split("\n")
    .find((line) => !served.has(line));
}
