import assert from "node:assert/strict";
import { declarationsOf } from "../../grep/parse/declarations.ts";
import { linesOf } from "../../lib/text/lines.ts";
import { loadPython } from "../../grep/parse/python.ts";
import { pythonSkeleton } from "../../grep/parse/python_skeleton.ts";
import { seeded } from "../support/random.ts";
import { LANGUAGES } from "./languages.ts";

// Pyodide's first start leaves a message port open.
const test = (name, fn) => Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

async function parse(path, text, onWarning = assert.fail) {
  return (await declarationsOf([{ path, text }], { cache: false, onWarning }))[0];
}

function named(units) {
  return units.filter(({ kind }) => kind !== "code").map((one) => `${one.kind} ${one.name} ${one.start}-${one.end}`);
}

/** Units are in order, within the file and apart, and leave out no line that says anything. */
function assertCovers(units, text) {
  const lines = linesOf(text);
  let last = 0;
  const covered = new Set();
  for (const { commentStart, start, end } of units) {
    assert.ok(last < commentStart && commentStart <= start && start <= end && end <= lines.length, text);
    for (let line = commentStart; line <= end; line++) covered.add(line);
    last = end;
  }
  lines.forEach((line, at) =>
    assert.ok(covered.has(at + 1) || !/\w/.test(line.trim().replace(/^(end|#\s*endif.*)$/, "")), line)
  );
}

for (const [path, { text, expected }] of Object.entries(LANGUAGES)) {
  test(`${path}: declarations, their comments, and the code between`, async () => {
    const units = await parse(path, text);
    assert.deepEqual(named(units), expected);
    assertCovers(units, text);
    const { commentStart, start } = units.find(({ name }) => name === "Cart");
    if (text.includes("Holds")) assert.match(linesOf(text).slice(commentStart - 1, start - 1).join(), /Holds items/);
  });

  test(`${path}: line ends make no difference`, async () => {
    for (const saved of [text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\r"), text.trimEnd()]) {
      assert.deepEqual(named(await parse(path, saved)), expected);
    }
  });

  test(`${path}: damaged files are still covered whole`, async () => {
    const random = seeded(path.length);
    const marks = [
      "{",
      "}",
      "(",
      ")",
      '"',
      "'''",
      "/*",
      "*/",
      "\\",
      "\n",
      "#if",
      "\r",
      "\f",
      "\u2028",
      "é",
      "\ud800",
      "`",
    ];
    for (let round = 0; round < 40; round++) {
      let damaged = text;
      random.some(4, () => {
        const at = random.below(damaged.length);
        damaged = damaged.slice(0, at) + random.pick(marks) + damaged.slice(at + random.below(20));
      });
      assertCovers(await parse(path, damaged), damaged);
    }
  });

  test(`${path}: endless nesting gives units, and the parser goes on working`, async () => {
    for (const piece of ["(", "class A { ", "-", "/* ", "ABC("]) {
      const nested = `${text}${" ".repeat(9000)}x = ${piece.repeat(5000)}\n`;
      assertCovers(await parse(path, nested, () => {}), nested);
    }
    assert.deepEqual(named(await parse(path, `${text}\n`)), expected);
  });
}

test("files that exhaust a grammar's memory are cut by lines, and leave room for large ones", async () => {
  for (const [path, piece, count] of [["a.cs", "a<", 20_000], ["A.java", "a=>", 2500], ["b.cs", "b<", 20_000]]) {
    assert.deepEqual((await parse(path, piece.repeat(count))).map(({ kind }) => kind), ["lines"]);
  }
  const methods = Array.from(
    { length: 10_000 },
    (_, at) => `  int M${at}(int a) { return f(a, 1, 2, 3, 4) + ${at}; }\n`,
  );
  const units = await parse("Large.java", `class Large {\n${methods.join("")}}\n`);
  assert.equal(units.filter(({ kind }) => kind === "method").length, methods.length);
});

test("other files, and Python that does not parse, are cut by lines", async () => {
  const text = Array.from({ length: 400 }, (_, at) => at % 9 ? `setting ${at} = (` : "").join("\n");
  for (const path of ["settings.ex", "broken.py"]) {
    const units = await parse(path, text);
    assert.ok(units.length > 2 && units.every(({ kind }) => kind === "lines"));
    assertCovers(units, text);
  }
});

test("a method knows its class's header", async () => {
  const units = await parse("shop.py", LANGUAGES["shop.py"].text);
  assert.deepEqual(units.find(({ name }) => name === "Cart.clear").header, { start: 9, end: 15 });
});

test("a Python skeleton has the outline of the whole text", async () => {
  const outline = await loadPython(true, () => undefined);
  const random = seeded(7);
  const simple = [
    "x = 1",
    "y: int = [\n1,  # ]\n]",
    "f('(', \"#\")",
    "s = '''\ndef a():\n\\''''",
    "z = 1 + \\\n2",
    "a.b = {1: 2}",
  ];
  const heads = [
    "def f(a,\nb=')'):",
    "async def g() -> T:",
    "class C(B):",
    "@d(\n1)\n@e\ndef h():",
    "if x:",
    "with a as b:",
    "for i in j:",
  ];
  const block = (indent) =>
    random.some(4, () => {
      const gap = random.pick(["", "", "\n", "# def no():\n"]);
      if (indent.length > 6 || random.below(2)) {
        return `${gap}${indent}${random.pick([...simple, "def one(): return 1"])}\n`;
      }
      return `${gap}${indent}${random.pick(heads).replace(/\n(?=[@d])/g, `\n${indent}`)}\n${block(`${indent}  `)}`;
    }).join("");
  for (let round = 0; round < 200; round++) {
    const text = block("");
    assert.ok(outline(text), text);
    assert.deepEqual(outline(pythonSkeleton(text)), outline(text), text);
  }
});
