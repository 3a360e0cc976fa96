import assert from "node:assert/strict";
import { posix } from "node:path";
import { ts } from "ts-morph";
import { filesUnder, PROJECT_FOLDER } from "../scripts/build/project.ts";

/** Top to bottom. A folder imports only from itself and the layers below its own. */
const LAYERS = [
  ["main.ts", "mod.ts"],
  ["lib/agent/"],
  ["lib/search/"],
  ["lib/page/", "grep/"],
  ["lib/select/"],
  ["lib/formats/", "lib/tree/"],
  ["lib/judge/", "lib/rank/", "lib/pack/"],
  ["lib/jev/"],
  ["lib/settings/"],
  ["lib/cli/"],
  ["lib/text/"],
  ["lib/io/"],
];
const IO_GLOBALS = /^(Deno|fetch|process|console|Worker|WebSocket|EventSource|localStorage|caches|prompt|confirm)$/;
const PURE_BUILT_INS = /^node:(assert|buffer|crypto|events|path|querystring|string_decoder|timers|url|util|zlib)(\/|$)/;

const partOf = (path) => LAYERS.flat().find((part) => path.startsWith(part));
const depthOf = (part) => LAYERS.findIndex((layer) => layer.includes(part));

function mayImport(path, specifier) {
  if (!specifier.startsWith(".")) return true;
  const [from, to] = [path, posix.join(posix.dirname(path), specifier)].map(partOf);
  if (!from || !to || (to === "grep/" && from.startsWith("lib/"))) return false;
  return from === to || depthOf(to) > depthOf(from);
}

/** The imports against the layers' order, and the uses of I/O outside lib/io/. */
function breaches(path, code) {
  const specifiers = ts.preProcessFile(code).importedFiles.map(({ fileName }) => fileName);
  const imports = specifiers.filter((specifier) => !mayImport(path, specifier));
  const io = specifiers.filter((specifier) => specifier.startsWith("node:") && !PURE_BUILT_INS.test(specifier));

  const file = ts.createSourceFile(path, code, ts.ScriptTarget.Latest, true);
  const [used, declared] = [new Set(), new Set()];
  (function visit(node) {
    if (ts.isIdentifier(node) && IO_GLOBALS.test(node.text)) {
      const { parent } = node;
      const onGlobal = ts.isPropertyAccessExpression(parent) && /^(globalThis|self)$/.test(parent.expression.getText());
      if (parent.name !== node || onGlobal || ts.isShorthandPropertyAssignment(parent)) used.add(node.text);
      else if (!ts.isPropertyAccessExpression(parent) && !ts.isObjectLiteralElement(parent)) declared.add(node.text);
    }
    node.forEachChild(visit);
  })(file);
  io.push(...[...used].filter((name) => !declared.has(name)));
  return { imports, io: path.startsWith("lib/io/") ? [] : io };
}

const found = ["main.ts", "mod.ts", "lib", "grep"].flatMap((path) => filesUnder(path))
  .map((path) => {
    const code = Deno.readTextFileSync(PROJECT_FOLDER + path);
    const files = ts.preProcessFile(code).importedFiles.map(({ fileName }) =>
      posix.join(posix.dirname(path), fileName)
    );
    return { path, files, ...breaches(path, code) };
  });
const listed = (kind) => found.flatMap((file) => file[kind].map((what) => `${file.path}: ${what}`));

Deno.test("a folder imports only from the layers below it", () => assert.deepEqual(listed("imports"), []));

Deno.test("nothing outside lib/io/ does I/O", () => assert.deepEqual(listed("io"), []));

/** A circle of imports in each tangle, given what each file imports. Imports of types count. */
function circles(importsOf) {
  const [found, done] = [[], new Set()];
  const visit = (path, trail) => {
    if (trail.includes(path)) found.push([...trail.slice(trail.indexOf(path)), path].join(" > "));
    else if (!done.has(path)) {
      for (const next of importsOf[path] ?? []) visit(next, [...trail, path]);
      done.add(path);
    }
  };
  for (const path in importsOf) visit(path, []);
  return found;
}

Deno.test("no file imports itself by way of others", () => {
  assert.deepEqual(circles({ a: ["b"], b: ["c"], c: ["b"] }), ["b > c > b"]);
  assert.deepEqual(circles(Object.fromEntries(found.map(({ path, files }) => [path, files]))), []);
});

Deno.test("the layer check finds each kind of breach", () => {
  const code = `import "../page/a.ts"; import "../cli/b.ts"; import "../io/c.ts"; await import("node:fs");
    Deno.exit(); globalThis.fetch(""); client.console("process");`;
  assert.deepEqual(breaches("lib/text/a.ts", code), {
    imports: ["../page/a.ts", "../cli/b.ts"],
    io: ["node:fs", "Deno", "fetch"],
  });
  assert.deepEqual(breaches("lib/agent/a.ts", `import "../../grep/a.ts"`).imports, ["../../grep/a.ts"]);
});
