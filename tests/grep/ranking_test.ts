import assert from "node:assert/strict";
import { kindOf } from "../../lib/tree/index/file_kind.ts";
import { landmarksOf } from "../../lib/tree/index/landmarks.ts";
import { readQuestion } from "../../grep/rank/question.ts";
import { rankCode } from "../../grep/rank/rank_code.ts";
import { seeded } from "../support/random.ts";
import { folderWith } from "../support/run.ts";
import { found, inFreshHome } from "../tree/support.ts";

const test = (name, body) => Deno.test(name, inFreshHome(body));
const go = (...parts) => `package shop\n\n${parts.join("\n\n")}\n`;
const SHOP = {
  "shop/cart.go": go(
    "type Cart struct {\n\titems []Item\n}",
    "func (c *Cart) Add(item Item) {\n\tc.items = append(c.items, item)\n}",
    "func (c *Cart) Total() int {\n\treturn ApplyDiscount(sum(c.items))\n}",
  ),
  "shop/pricing.go": go(
    "// ApplyDiscount takes the coupon off a price.\nfunc ApplyDiscount(price int) int {\n\treturn price - coupon\n}",
    "func round(price int) int {\n\treturn price\n}",
  ),
  "shop/stock.go": go('func Reserve(item Item) error {\n\treturn errors.New("shelf is empty, try again tomorrow")\n}'),
  "shop/ctx.go": go("func Any() {}"),
  "shop/pricing_test.go": go(
    "func TestApplyDiscount(t *T) {\n\tApplyDiscount(1) // discount coupon price\n\tApplyDiscount(2)\n}",
  ),
  "shop/cart_test.go": go("func TestTotal(t *T) {\n\t// with a discount\n}"),
  "examples/sale.go": go("func main() {\n\tApplyDiscount(10) // a discount coupon\n}"),
  "docs/guide.md": "# Discounts\n\nA coupon gives a discount on the price. Try again tomorrow.\n",
  "deploy/compose.yaml": "replicas: 3\nhealthcheck: every minute\n",
};

test("each kind of question finds its file first", async () => {
  const root = folderWith(SHOP);
  const trace = "Crash\npanic: boom\n\t/home/me/src/shop/stock.go:4 +0x1d\n\t/home/me/main.go:9";
  for (
    const [question, path] of [
      ["how is a discount applied to the price", "shop/pricing.go"],
      ["ApplyDiscount", "shop/pricing.go"],
      ["Any", "shop/ctx.go"],
      ["shop context", "shop/ctx.go"],
      ["tests for the coupon discount", "shop/pricing_test.go"],
      ["where are discounts documented", "docs/guide.md"],
      ["an example of a discount", "examples/sale.go"],
      ["how many replicas does the healthcheck cover", "deploy/compose.yaml"],
      ["Ordering fails\nIt prints:\n```\nshelf is empty, try again tomorrow\n```", "shop/stock.go"],
      [trace, "shop/stock.go"],
    ]
  ) assert.equal((await found(question, root))[0], path, question);
});

test("nothing is returned when no word of the question occurs", async () => {
  for (const root of [folderWith(SHOP), folderWith()]) {
    for (const question of ["zeppelin mooring", "how is it", "?!", "cartography"]) {
      const { files, declarations, tests } = await rankCode(question, root);
      assert.deepEqual([files, declarations, tests], [[], [], []], question);
    }
  }
});

test("declarations come best first, and the tests that use them have a list of their own", async () => {
  const { declarations, tests } = await rankCode("ApplyDiscount", folderWith(SHOP), {
    files: 2,
    declarationsPerFile: 1,
  });
  assert.deepEqual(declarations.map(({ name }) => name), ["ApplyDiscount", "Cart.Total"]);
  assert.equal(declarations[0].score, 1);
  assert.deepEqual(tests.map(({ path }) => path), ["shop/pricing_test.go"]);
});

test("later shortlists give every matching file once", async () => {
  const files = Object.fromEntries(Array.from({ length: 90 }, (_, at) => [`n${at}.txt`, "quokka ".repeat(at + 1)]));
  const ranking = await rankCode("quokka", folderWith(files), { files: 40 });
  const lists = [ranking, await ranking.next(), await ranking.next(), await ranking.next()];
  assert.deepEqual(lists.map(({ files }) => files.length), [40, 40, 10, 0]);
  assert.equal(new Set(lists.flatMap(({ files }) => files.map(({ path }) => path))).size, 90);
});

test("any question gives scores from 0 to 1", async () => {
  const root = folderWith({ ...SHOP, "日本語.txt": "割引を適用する" });
  assert.deepEqual(await found("割引", root), ["日本語.txt"]);
  const { some, pick } = seeded(2);
  const pieces = [
    "cart",
    "Cart.Total",
    "`",
    "```",
    "\n",
    "\r",
    " ",
    "<!--",
    "-->",
    "shop/cart.go:3",
    "__proto__",
    "\0",
    "\ud800",
    "割引",
    "_",
    "(",
    "v2",
    "#",
    "^",
  ];
  for (let round = 0; round < 150; round++) {
    const question = some(30, () => pick(pieces)).join("");
    const { files } = await rankCode(question, root);
    for (const { score } of files.flatMap(({ declarations }) => declarations)) {
      assert.ok(score >= 0 && score <= 1, JSON.stringify(question));
    }
  }
});

Deno.test("an issue template's own words are left out, whatever the line ends", () => {
  const report =
    "Totals drift\n<!-- please read\nthe guidelines -->\n### Steps\n- [x] searched earlier issues\nnumpy: 1.2.3\nrounding";
  for (const text of [report, report.replaceAll("\n", "\r\n")]) {
    assert.deepEqual(readQuestion(text).terms.map(({ term }) => term), ["total", "drift", "round"]);
  }
});

Deno.test("the innermost frame of a stack trace counts most", () => {
  const innermost = (text) =>
    readQuestion(text).mentions.find(({ source, depth }) => source === "frame" && depth === 1);
  const python = innermost(
    'Traceback (most recent call last):\n  File "a/outer.py", line 1, in f\n  File "C:\\a\\inner.py", line 7, in g',
  );
  assert.deepEqual([python.parts, python.line], [["a", "inner"], 7]);
  assert.deepEqual(innermost("TypeError\n  at g (/a/inner.js:7:1)\n  at f (/a/outer.js:1:1)").parts, ["a", "inner"]);
});

Deno.test("a path tells what a file is for", () => {
  const kinds = {
    code: ["requests/models.py", "src/latest/contest.c", "src/main/java/com/example/App.java", "Makefile"],
    test: [
      "tests/a.py",
      "a/test_b.py",
      "a_test.go",
      "a.spec.ts",
      "src/__tests__/a.js",
      "App.Tests/A.cs",
      "FooTest.java",
    ],
    example: ["examples/a.rs", "benches/b.rs"],
    doc: ["README", "a/b.md", "docs/conf.py"],
    data: ["package.json", "CMakeLists.txt", "a/b.yml"],
  };
  for (const [kind, paths] of Object.entries(kinds)) for (const path of paths) assert.equal(kindOf(path), kind, path);
});

Deno.test("definitions are told from uses in many languages", () => {
  const sources = {
    "a.py": "class Wanted(Base):\n    other()",
    "a.ts": "class {\n  wanted(x: number): void {\n    if (x) {\n    other(x);",
    "a.java": "  public static <T> List<T> wanted(T x) {\n    return other(x);",
    "a.c": "int other(void);\nstatic int *wanted(int x) {\n  struct other y;",
    "a.go": "func (s *Server) Wanted() {",
    "a.rs": "pub(crate) async fn wanted<T>() {",
    "a.kt": "suspend fun <T> List<T>.wanted() {",
    "a.lua": "function M.wanted(x)",
    "a.hs": "wanted :: Int -> Int",
    "a.zig": 'const other = @import("other");\npub const Wanted = struct {',
  };
  for (const [path, text] of Object.entries(sources)) {
    const defined = landmarksOf(path, text).names.filter(({ place }) => place !== "import");
    assert.deepEqual(defined.map(({ text }) => text.toLowerCase()), ["wanted"], path);
  }
});

Deno.test("comments are found by line, and other strings in triple quotes are not comments", () => {
  const text = '# a\n#\nx = """\nb\n"""\ndef f():\n    """Doc\n    """\n    y\n';
  assert.deepEqual(landmarksOf("a.py", text).commentEdges, [1, 3, 7, 9]);
});
