import { ts } from "ts-morph";

/** A module split in two: a stub that keeps its imports and exports, and the body that the stub evaluates. */
export interface DeferredChunk {
  stub: string;
  body: string;
}

/**
 * Deno 1.41.0 reads and hashes every embedded module at each start, imported or not. This moves a chunk's code into
 * the asset `assetName`, which is read only when the chunk is imported. The stub's direct `eval` lets the body see
 * its imports.
 *
 * Undefined for a chunk that needs to be a real module: one that awaits at the top level, or changes an export.
 */
export function deferChunk(code: string, assetName: string): DeferredChunk | undefined {
  const file = ts.createSourceFile("chunk.js", code, ts.ScriptTarget.Latest, true);
  const kept: string[] = [];
  const exported = new Set<string>();
  const edits: { node: ts.Node; text: string }[] = [];
  const assigned: ts.Identifier[] = [];

  for (const statement of file.statements) {
    if (ts.isExportAssignment(statement)) {
      exported.add("$default");
      kept.push("export{$default as default};");
      edits.push({ node: statement, text: `var $default=${statement.expression.getText(file)};` });
    } else if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) {
      for (const name of localExports(statement)) exported.add(name);
      kept.push(statement.getText(file));
      edits.push({ node: statement, text: ";" });
    } else {
      for (const node of descendants(statement)) {
        if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword) {
          edits.push({ node, text: "$meta" });
        }
        const target = assignmentTarget(node);
        if (target && ts.isIdentifier(target)) assigned.push(target);
      }
    }
  }
  if (assigned.some((name) => exported.has(name.text) && changesLater(name))) return undefined;

  let body = "";
  let copied = 0;
  for (const { node, text } of edits.sort((a, b) => a.node.pos - b.node.pos)) {
    body += code.slice(copied, node.getStart(file)) + text;
    copied = node.end;
  }
  const names = [...exported].join();
  body += `${code.slice(copied)}\n;({${names}})`;
  if (!isScript(body)) return undefined;
  const source = `new globalThis.TextDecoder().decode(globalThis.jevfetchAsset(${JSON.stringify(assetName)}))`;
  return { stub: `${kept.join("\n")}\nconst $meta=import.meta;const{${names}}=eval(${source});`, body };
}

function localExports(statement: ts.ImportDeclaration | ts.ExportDeclaration): string[] {
  if (!ts.isExportDeclaration(statement) || statement.moduleSpecifier) return [];
  return (statement.exportClause as ts.NamedExports).elements.map((item) => (item.propertyName ?? item.name).text);
}

function* descendants(root: ts.Node): Generator<ts.Node> {
  for (const waiting = [root]; waiting.length > 0;) {
    const node = waiting.pop()!;
    yield node;
    node.forEachChild((child) => void waiting.push(child));
  }
}

function assignmentTarget(node: ts.Node): ts.Node | undefined {
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  if (ts.isBinaryExpression(node)) {
    return node.operatorToken.kind >= FirstAssignment && node.operatorToken.kind <= LastAssignment
      ? node.left
      : undefined;
  }
  if (!ts.isPrefixUnaryExpression(node) && !ts.isPostfixUnaryExpression(node)) return undefined;
  return node.operator === PlusPlusToken || node.operator === MinusMinusToken ? node.operand : undefined;
}

/** Whether this is a top-level name, assigned inside a function. The minifier reuses such names for local ones. */
function changesLater(name: ts.Identifier): boolean {
  return ts.findAncestor(name, ts.isFunctionLike) !== undefined &&
    ts.findAncestor(name, (node) => ts.isFunctionLike(node) && declares(node, name.text)) === undefined;
}

function declares(scope: ts.Node, name: string): boolean {
  return scope.forEachChild((node) =>
    (ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node)) &&
      ts.isIdentifier(node.name) && node.name.text === name ||
    !ts.isFunctionLike(node) && declares(node, name)
  ) ?? false;
}

function isScript(code: string): boolean {
  try {
    new Function(`"use strict";${code}`);
    return true;
  } catch {
    return false;
  }
}
