import { ts } from "ts-morph";
import { lineFinder } from "../../lib/text/lines.ts";
import { MAX_NESTING, type OutlineNode } from "./outline.ts";

/** A function this long and made of other functions is split at them: it is a module or a factory. */
const SPLIT_FROM_LINES = 120;
const TEST_CALL = /^(describe|suite|context|it|test|specify|bench|Deno\.test)\b/;
/** What `exports.x`, `module.exports.x` and `X.prototype.y` add to a name. */
const NAME_NOISE = /^(module\.)?exports\.|^this\.|\.prototype\b/g;

type Found = Pick<OutlineNode, "name" | "kind" | "members">;

/** Declarations of TypeScript and JavaScript. The parser recovers from errors, so there is always an outline. */
export function outlineTypeScript(text: string, path: string): OutlineNode[] {
  // JavaScript files often hold JSX or Flow's types, both of which the TSX grammar takes.
  const kind = /\.[cm]?ts$/i.test(path) ? ts.ScriptKind.TS : ts.ScriptKind.TSX;
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const file = ts.createSourceFile("file", text, options, false, kind);
  const lineAt = lineFinder(text);
  const textOf = (node: ts.Node): string => ts.isStringLiteralLike(node) ? node.text : node.getText(file);

  function outline(nodes: readonly ts.Node[], depth: number): OutlineNode[] {
    const outlined: OutlineNode[] = [];
    if (depth > MAX_NESTING) return outlined;
    let overloaded: OutlineNode | undefined;
    for (const node of nodes) {
      const found = describe(node, depth + 1);
      if (!found) continue;
      const end = lineAt(node.end - 1);
      if (overloaded?.name === found.name && found.kind === "function") Object.assign(overloaded, found, { end });
      else outlined.push({ ...found, start: lineAt(node.getStart(file)), end });
      overloaded = ts.isFunctionLike(node) && !("body" in node && node.body) ? outlined.at(-1) : undefined;
    }
    return outlined;
  }

  /** Only the functions and classes among `nodes`: local variables and plain properties stay with their owner. */
  function callables(nodes: readonly ts.Node[], depth: number): OutlineNode[] {
    return outline(nodes, depth).filter(({ kind, members }) => kind !== "variable" || members?.length);
  }

  function describe(node: ts.Node, depth: number): Found | undefined {
    if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) {
      return valued(node.name?.text ?? "default", node, depth);
    }
    if (ts.isConstructorDeclaration(node)) return valued("constructor", node, depth);
    if (ts.isMethodDeclaration(node) || ts.isAccessor(node)) return valued(textOf(node.name), node, depth);
    if (ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) {
      return node.initializer && valued(textOf(node.name), node.initializer, depth);
    }
    if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) {
      return { name: node.name.text, kind: "type" };
    }
    if (ts.isModuleDeclaration(node)) {
      const inside = node.body && ts.isModuleBlock(node.body) ? node.body.statements : node.body ? [node.body] : [];
      const kind = ts.isIdentifier(node.name) ? "class" : "namespace";
      return { name: textOf(node.name), kind, members: outline(inside, depth) };
    }
    if (ts.isVariableStatement(node)) {
      const [{ name, initializer }] = node.declarationList.declarations;
      if (!ts.isIdentifier(name) || initializer && /^(require|await import)\(/.test(textOf(initializer))) return;
      return initializer ? valued(name.text, initializer, depth) : { name: name.text, kind: "variable" };
    }
    if (ts.isExportAssignment(node)) {
      return ts.isIdentifier(node.expression) ? undefined : valued("default", node.expression, depth);
    }
    if (ts.isIfStatement(node)) {
      const branches = [node.thenStatement, node.elseStatement ?? []].flat();
      const members = callables(branches.flatMap((branch) => ts.isBlock(branch) ? branch.statements : branch), depth);
      return members.length ? { name: "", kind: "namespace", members } : undefined;
    }
    return ts.isExpressionStatement(node) ? describeExpression(unwrapped(node.expression), depth) : undefined;
  }

  function describeExpression(node: ts.Node, depth: number): Found | undefined {
    if (isAssignment(node)) {
      const value = assigned(node);
      const target = textOf(node.left).replace(NAME_NOISE, "");
      const ownName = (ts.isFunctionExpression(value) || ts.isClassExpression(value)) && value.name?.text;
      const found = valued(target === "module.exports" && ownName || target, value, depth);
      return found.kind !== "variable" || found.members?.length || /^(module\.)?exports\b/.test(textOf(node.left))
        ? found
        : undefined;
    }
    if (!ts.isCallExpression(node)) return undefined;
    const callee = unwrapped(node.expression);
    const wrapped = ts.isPropertyAccessExpression(callee) ? unwrapped(callee.expression) : callee;
    const bodies = [wrapped, ...node.arguments].filter(isFunctionValue);
    if (!bodies.length) return undefined;
    const statements = bodies.flatMap(statementsOf);
    const title = node.arguments.find(ts.isStringLiteralLike);
    if (!title || isFunctionValue(wrapped)) {
      return { name: "", kind: "namespace", members: callables(statements, depth) };
    }
    // A callback with a title: a test, a route or an event handler.
    const called = /^[\w$.]*/.exec(textOf(callee))![0];
    const members = TEST_CALL.test(called)
      ? callables(statements, depth).filter(({ name }) => TEST_CALL.test(name) && name.endsWith(")"))
      : [];
    return { name: `${called}(${title.text})`, kind: members.length ? "code" : "function", members };
  }

  function valued(name: string, written: ts.Node, depth: number): Found {
    const value = assigned(written);
    if (ts.isClassLike(value)) return { name, kind: "class", members: callables(value.members, depth) };
    if (ts.isObjectLiteralExpression(value)) {
      return { name, kind: "variable", members: callables(value.properties, depth) };
    }
    // `memo(() => ...)` and `defineComponent({ ... })` are named after the variable.
    const inner = ts.isCallExpression(value) ? [unwrapped(value.expression), ...value.arguments] : [value];
    const body = inner.find(ts.isFunctionLike);
    if (body) {
      const lines = lineAt(body.end) - lineAt(body.getStart(file));
      const members = lines >= SPLIT_FROM_LINES ? callables(statementsOf(body), depth) : [];
      const isMostlyMembers = members.reduce((sum, { start, end }) => sum + end - start + 1, 0) > lines / 3;
      return { name, kind: "function", members: isMostlyMembers ? members : [] };
    }
    const object = inner.find(ts.isObjectLiteralExpression);
    return object ? valued(name, object, depth) : { name, kind: "variable" };
  }

  return outline(file.statements, 0);
}

function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

function isFunctionValue(node: ts.Node): boolean {
  return ts.isFunctionExpression(node) || ts.isArrowFunction(node);
}

function statementsOf(node: ts.Node): readonly ts.Node[] {
  const { body } = node as ts.FunctionLikeDeclaration;
  return body && ts.isBlock(body) ? body.statements : [];
}

/** The value of `a = b = value`. */
function assigned(node: ts.Node): ts.Node {
  for (node = unwrapped(node); isAssignment(node);) node = unwrapped(node.right);
  return node;
}

/** An expression without its brackets, casts and prefix operators. */
function unwrapped(node: ts.Node): ts.Node {
  while (true) {
    if (ts.isParenthesizedExpression(node) || ts.isAsExpression(node) || ts.isSatisfiesExpression(node)) {
      node = node.expression;
    } else if (ts.isPrefixUnaryExpression(node)) node = node.operand;
    else return node;
  }
}
