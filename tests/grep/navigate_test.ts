import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { findReferences, outlineCode, renderNavigation, showDeclaration } from "../../grep/navigate/navigate.ts";
import { folderWith } from "../support/run.ts";

const FILES = {
  "README.md": "# Shop\n\n[![build](b.svg)](ci)\n\nA small shop that sells things online.\n\n## Use\n\nCall `total`.\n",
  "shop/cart.py": `LIMIT = 3

class Cart:
    rate = 2

    # In cents.
    @cached("total")
    def total(self, tax=(1,
              2)) -> int:
        def rounded(x):
            return x
        return rounded(subtotal)

    def clear(self):
        print(self.total())
`,
  "shop/order.py": "from shop.cart import Cart\n\nclass Order:\n    def total(self):\n        return Cart().total()\n",
  "tests/test_cart.py": "from shop.cart import Cart\n\ndef test_sum():\n    assert Cart().total() == Total\n",
  "prod.env": "total=Made9up\n",
};
const at = (files = FILES, options = {}) => ({ root: folderWith(files), cache: false, ...options });
const places = (list) => list.map(({ path, line, declaration, name }) => `${path}:${line} ${declaration ?? name}`);
const shownBy = async (target, options) =>
  (await showDeclaration(target, options)).declarations.map(({ name, block }) => `${name} ${block.start}-${block.end}`);

Deno.test("references: the definitions, then each whole-word use in its function, source code first", async () => {
  const result = await findReferences("total", at());
  assert.deepEqual(places(result.definitions), ["shop/cart.py:8 Cart.total", "shop/order.py:4 Order.total"]);
  assert.deepEqual(places(result.uses), [
    "shop/cart.py:7 Cart.total",
    "shop/cart.py:15 Cart.clear",
    "shop/order.py:5 Order.total",
    "tests/test_cart.py:4 test_sum",
    "README.md:9 Use",
  ]);
  assert.deepEqual(result.totals, { definitions: 2, uses: 5, files: 4 });
  assert.match(renderNavigation(result), /by name, not by type.*\nWithheld as secret: 1 file/);
});

Deno.test("references: branches, local variables and named arguments neither enclose a use nor define a name", async () => {
  const options = at({
    "a.go": "package a\n\nfunc (s *S) Read() error {\n\tif s.done {\n\t\treturn limit\n\t}\n}\n\n" +
      "var hook = func() {\n\tswitch x {\n\tcase limit:\n\t}\n}\n\nconst (\n\tfirst = 1\n\tlimit = 2\n)\n",
    "b.py": "def load():\n    rows = query(\n        limit=3,\n    )\n\nPAGE = query(\n    limit=4,\n)\n",
    "g.py":
      'class T:\n    def a(self):\n        self.render(\n            "x",\n            limit,\n        )\n\n    def b(self):\n        pass\n',
    "c.rs": "fn make() -> A {\n    A {\n        inner: B {\n            limit: 1,\n        },\n    }\n}\n",
    "d.ts": "function run() {\n  const rows = query(\n    [{\n      limit: 1,\n    }],\n  );\n}\n",
    "E.cs": "class E {\n  void Run() {\n    var q = new Query {\n      limit = 1,\n    };\n  }\n}\n",
    "F.kt": "fun screen() {\n    Theme {\n        Rows(limit)\n    }\n}\n",
  });
  const { definitions, uses } = await findReferences("limit", options);
  assert.deepEqual(definitions.map(({ path, line }) => `${path}:${line}`), ["a.go:17"]);
  assert.deepEqual(places(uses).sort(), [
    "E.cs:4 E.Run",
    "F.kt:3 screen",
    "a.go:11 hook",
    "a.go:5 S.Read",
    "b.py:3 load",
    "b.py:7 PAGE",
    "c.rs:4 make",
    "d.ts:4 run",
    "g.py:5 T.a",
  ]);
});

Deno.test("a short comment in GBK reads right, and every way of navigating tells of the guess", async () => {
  const comment = Buffer.from("bcc6cbe3b6a9b5a5b5c4d7dcbcdbb8f1", "hex");
  const around = (before, after) => Buffer.concat([Buffer.from(before), comment, Buffer.from(after)]);
  const options = at({ "a.c": around("// ", "\nint total() { return 1; }\n"), "README.md": around("", "\n") });
  const shown = await showDeclaration("total", options);
  assert.match(shown.declarations[0].block.text, /^\/\/ 计算订单的总价格\n/);
  const others = [showDeclaration("a.c:2", options), findReferences("total", options), outlineCode("a.c", options)];
  for (const result of [shown, ...await Promise.all(others)]) {
    assert.match(renderNavigation(result), /^Note: The character set was guessed for "a.c" \(GB18030\)/m);
  }
  assert.match(renderNavigation(await outlineCode(".", options)), /guessed for "README.md"/);
});

Deno.test("references: qualified names, names that no index holds, and names that are absent", async () => {
  for (const name of ["Order.total", "Order::total", "Order#total()"]) {
    assert.deepEqual(places((await findReferences(name, at())).definitions), ["shop/order.py:4 Order.total"]);
  }
  const options = at({ "a.rb": "def of\nend\nof\ndef empty?\nend\nempty?\nempty\nlast_größe\ngröße\n" });
  for (const [name, lines] of [["of", [3]], ["empty?", [6]], ["größe", [9]]]) {
    assert.deepEqual((await findReferences(name, options)).uses.map(({ line }) => line), lines);
  }
  assert.deepEqual((await findReferences("testSum", at())).similar, ["test_sum"]);
  await assert.rejects(findReferences(" ", at()), /The name is blank/);
});

Deno.test("references: past the budget, uses are counted and a late definition is still found", async () => {
  const files = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`a${n}.js`, "step(1);\n".repeat(20)]));
  for (const json of [false, true]) {
    const options = at({ ...files, "z.js": "export const step = (n) => n;\n" }, { maxOutputBytes: 2000, json });
    const result = await findReferences("step", options);
    assert.deepEqual(result.totals, { definitions: 1, uses: 600, files: 30 });
    assert.deepEqual(places(result.definitions), ["z.js:1 step"]);
    assert.ok((json ? JSON.stringify(result) : renderNavigation(result)).length <= 2000);
    assert.ok(renderNavigation(result).includes(`Omitted at the byte limit: ${600 - result.uses.length} uses`));
    assert.equal((await findReferences("step", { ...options, maxOutputBytes: 0 })).uses.length, 600);
  }
});

Deno.test("show: by name, by owner, by file and by line", async () => {
  const options = at();
  const expected = {
    "total": ["Cart.total 6-12", "Order.total 4-5"],
    "Cart": ["Cart 3-15"],
    "Cart.total": ["Cart.total 6-12"],
    "cart.LIMIT": ["LIMIT 1-1"],
    "rate": ["Cart.rate 4-4"],
    "rounded": ["Cart.total.rounded 10-11"],
    "shop/order.py:total": ["Order.total 4-5"],
    "shop/cart.py:11": ["Cart.total 6-12"],
    "cart.py:13": ["Cart 3-15"],
    [`${options.root}/shop/cart.py:15:9`]: ["Cart.clear 14-15"],
    "shop/cart.py:2-4": ["(lines) 2-4"],
    "Use": ["Use 7-9"],
  };
  for (const [target, shown] of Object.entries(expected)) {
    assert.deepEqual(await shownBy(target, options), shown, target);
  }
  assert.deepEqual((await showDeclaration("Order.clear", options)).similar, ["Cart.clear"]);
  await assert.rejects(showDeclaration("shop/cart.py:99", options), /no line 99; its last is 15/);
});

Deno.test("show and outline read nothing secret, and nothing outside the root", async () => {
  const { root } = at();
  await assert.rejects(showDeclaration("prod.env:1", { root, cache: false }), /not among the files/);
  await assert.rejects(
    showDeclaration("../README.md:1", { root: `${root}/shop`, cache: false }),
    /not among the files/,
  );
  await assert.rejects(outlineCode("prod.env", { root }), /usually holds secrets/);
});

Deno.test("show: a declaration over the budget is cut, says so, and keeps the line asked for", async () => {
  const methods = Array.from({ length: 50 }, (_, n) => `  m${n}() {\n${"    work();\n".repeat(n ? 5 : 400)}  }\n`);
  const options = at({ "a.ts": `class Big {\n${methods.join("")}}\n` }, { maxOutputBytes: 3000 });
  const text = renderNavigation(await showDeclaration("Big", options));
  assert.ok(text.length <= 3000);
  assert.match(text, /Cut at the byte limit: Big is lines 1-747\. For more, show "a.ts:\d+-747"[^]*method Big\.m1,/);
  assert.match(renderNavigation(await showDeclaration("a.ts:390", options)), /\n390: +work/);
});

Deno.test("show and references know the names in languages without rules, and handlers by their title", async () => {
  const options = at({
    "Cart.swift": "struct Cart {\n    func total() -> Int {\n        return 1\n    }\n}\n",
    "cart.dart": "class Basket {\n  Future<int> total(int tax) async {\n    return 1;\n  }\n}\n",
    "app.js": 'app.get("/cart.json", () => {\n});\nsocket.on("edit", () => {\n});\n',
  });
  assert.deepEqual(await shownBy("Cart.total", options), ["func total() -> Int 2-4"]);
  assert.deepEqual(await shownBy("Basket.total", options), ["Future<int> total(int tax) async 2-4"]);
  assert.deepEqual(await shownBy("app.get(/cart.json)", options), ["app.get(/cart.json) 1-2"]);
  assert.deepEqual(await shownBy("edit", options), ["socket.on(edit) 3-4"]);
  assert.equal((await findReferences("total", options)).totals.definitions, 2);
});

Deno.test("the outline of a file has lines and signatures, and sheds the innermost first", async () => {
  assert.equal(
    renderNavigation(await outlineCode("shop/cart.py", at())),
    `Jevgrep: 4 declarations in "shop/cart.py" (15 lines).

1-1: variable LIMIT
3-15: class Cart
7-12:   Cart.total(self, tax=(1, 2)) -> int
14-15:   Cart.clear(self)

End context.
`,
  );
  const classes = Array.from({ length: 10 }, (_, n) => `class C${n}:\n${"  def m(self): pass\n".repeat(20)}`);
  const { declarations, omitted } = await outlineCode(
    "a.py",
    at({ "a.py": classes.join("") }, { maxOutputBytes: 600 }),
  );
  assert.equal(declarations.filter(({ kind }) => kind === "class").length, 10);
  assert.equal(declarations.length + omitted, 210);
});

Deno.test("the map of a folder has its README, its parts and their most used declarations", async () => {
  const { readme, parts } = await outlineCode(".", at());
  assert.equal(readme.text, "A small shop that sells things online.");
  assert.deepEqual(parts.map(({ path, files }) => `${path} ${files}`), [" 1", "shop/ 2", "tests/ 1"]);
  assert.equal(parts[1].declarations[0].name, "Cart");
  assert.ok(renderNavigation(await outlineCode(".", at(FILES, { maxOutputBytes: 256 }))).length <= 256);
});
