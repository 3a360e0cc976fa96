import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { folderWith, freshEnv, run, start } from "../support/run.ts";
import { LANGUAGES } from "./languages.ts";
import { crowd, jg, jgJson, pathsOf, QUESTION, SHOP } from "./support.ts";

Deno.test("the packet gives the judge, guidance, the best source, matching lines and a test command", async () => {
  const { code, stdout, stderr } = await jg([QUESTION]);
  assert.deepEqual([code, stderr], [0, ""]);
  const lines = stdout.split("\n");
  assert.match(lines[0], /^Jevgrep: \d relevant files\.$/);
  assert.deepEqual(lines.slice(1, 6), [
    "Judge: local (no Jev key; ranked, not verified).",
    'AGENTS.md lookup (root and returned-file ancestors): "AGENTS.md", "cart/AGENTS.md".',
    "",
    'Source block "cart/discount.go" lines 3-6:',
    "3: // ApplyDiscount takes a coupon's discount off the total.",
  ]);
  assert.match(stdout, /\nMatches in "cart\/discount_test.go":\n in TestApplyDiscount\n3: func TestApplyDiscount/);
  assert.ok(!stdout.includes("Unrelated"));
  assert.match(
    stdout,
    /\nSuggested test command \(in the root; not run\): go test \.\/cart\/\nTip: add --expect .*\nEnd context\.\n$/,
  );
});

Deno.test("a Python method comes with its comment and the line that names its class", async () => {
  const filler = "    def other(self):\n        pass\n\n".repeat(3);
  const files = {
    "cart.py": `class Cart(Base):\n${filler}    # In cents.\n    def apply_coupon(self):\n        return 1\n`,
  };
  const result = await jgJson(["apply coupon"], files);
  assert.deepEqual(result.declarations[0], { path: "cart.py", name: "Cart.apply_coupon", start: 12, end: 13 });
  assert.deepEqual(result.files[0].blocks, [
    { start: 1, end: 1, text: "class Cart(Base):" },
    { start: 11, end: 13, text: "    # In cents.\n    def apply_coupon(self):\n        return 1" },
  ]);
});

Deno.test("every parser works inside the program", async () => {
  const files = Object.fromEntries(Object.entries(LANGUAGES).map(([path, { text }]) => [path, text]));
  const result = await jgJson(["Cart", "--limit", "200"], files);
  assert.deepEqual(result.notes, []);
  for (const [path, { expected }] of Object.entries(LANGUAGES)) {
    const found = result.declarations.filter((one) => one.path === path);
    assert.ok(
      found.some(({ name, start, end }) => expected.some((one) => one.endsWith(` ${name} ${start}-${end}`))),
      path,
    );
  }
});

Deno.test("--limit bounds the files; tests have their own place; ten declarations are listed", async () => {
  const result = await jgJson([QUESTION, "--limit", "1"], {
    ...SHOP,
    "cart/discount.go": SHOP["cart/discount.go"] +
      Array.from({ length: 12 }, (_, at) => `\nfunc F${at}() {}\n`).join(""),
  });
  assert.deepEqual(pathsOf(result.files), ["cart/discount.go"]);
  assert.deepEqual(pathsOf(result.tests), ["cart/discount_test.go"]);
  assert.ok(result.declarations.length >= 10 && result.declarations.every(({ path }) => path === "cart/discount.go"));
  assert.deepEqual([result.judge, result.incomplete, result.usage.inputTokens], ["local", false, 0]);
});

Deno.test("a question of - is read from stdin, however it was saved", async () => {
  const stdin = Buffer.from("\ufeffWrong total\r\n\r\nApplyDiscount ignores the coupon.\r\n", "utf16le");
  assert.equal((await jgJson(["-"], SHOP, { stdin })).declarations[0].name, "ApplyDiscount");
});

Deno.test("files keep their line numbers in any encoding", async () => {
  const text = "package a\n\n// café\nfunc ApplyDiscount() {}\n";
  const { files } = await jgJson(["ApplyDiscount"], {
    "crlf.go": text.replaceAll("\n", "\r\n"),
    "bom.go": `\ufeff${text}`,
    "wide.go": Buffer.from(`\ufeff${text}`, "utf16le"),
    "latin.go": Buffer.from(text, "latin1"),
  });
  const expected = [{ start: 3, end: 4, text: "// café\nfunc ApplyDiscount() {}" }];
  assert.deepEqual(files.map(({ blocks }) => blocks), [expected, expected, expected, expected]);
});

Deno.test("the default packet is small, a limit of files stays under 28,000 bytes, and the rest is counted", async () => {
  const folder = folderWith(crowd(400, 3, 15));
  const { code, stdout } = await jg([QUESTION], folder);
  assert.equal(code, 0);
  assert.ok(stdout.length > 3000 && Buffer.byteLength(stdout) <= 7000);
  assert.match(stdout, /Omitted at the byte limit: .* raise --max-output-bytes\.\n/);
  for (
    const args of [[QUESTION, "--limit", "400"], [QUESTION, "--limit", "400", "--json"], ["-e", "coupon", "--json"], [
      "--refs",
      "total",
    ], ["--outline"]]
  ) {
    assert.ok(Buffer.byteLength((await jg(args, folder)).stdout) <= 28_000, args.join(" "));
  }
  assert.ok((await jg([QUESTION, "--max-output-bytes", "0"], folder)).stdout.length > stdout.length);
});

Deno.test("an empty result says what was skipped and which flag lifts that", async () => {
  const folder = folderWith({ "node_modules/a/coupon.go": SHOP["cart/discount.go"], "main.go": "package main\n" });
  const { code, stdout } = await jg([QUESTION], folder);
  assert.equal(code, 0);
  assert.match(stdout, /^Jevgrep: 0 relevant files\.\n.*\nNo confident match found under this root\./);
  assert.match(stdout, /"dependency" 1\.\nTo search them, add --include-dependencies for "dependency"\./);
  assert.equal((await jgJson([QUESTION, "--include-dependencies"], folder)).files.length, 1);
  assert.deepEqual(pathsOf((await jgJson([QUESTION, "node_modules/a"], folder)).files), ["coupon.go"]);
});

Deno.test("one file that is too large is reported, and the search is complete", async () => {
  const folder = folderWith({ ...SHOP, "dump.sql": "" });
  Deno.truncateSync(`${folder}/dump.sql`, 17 * 2 ** 20);
  const { code, stdout } = await jg([QUESTION], folder);
  assert.equal(code, 0);
  assert.match(stdout, /\nNot searched: "dump.sql" \(over 16 MiB\)\.\n/);
});

Deno.test("mistakes are one sentence on stderr, with exit code 1", async () => {
  const folder = folderWith(SHOP);
  const cases = [
    [["  "], /blank/],
    [["--json"], /no question/],
    [["how", "is", "it"], /in quotes/],
    [["q", "missing"], /"missing" does not exist/],
    [["-e", "a("], /pattern "a\(" is not valid: missing closing \)/],
    [["-e", "a(?=b)"], /look-around/],
    [["-e", "(\\w{1000}|b{1000}c){3}"], /pattern .* (too large|not valid)/],
    [["-e", "a\\nb"], /line break/],
    [["--refs", "a", "--show", "b"], /--refs cannot go with --show/],
    [["--outline", "-e", "b"], /--outline cannot go with -e/],
    [["-e", ""], /-e takes regular expressions/],
    [["-e", "a", "--judge", "jev"], /needs a question/],
    [["q", "--list"], /Unknown flag --list/],
    [["files", "--limit", "2"], /Unknown flag --limit/],
    [["q", "--limit", "0"], /at least 1/],
    [["q", "--max-output-bytes", "255"], /at least 256/],
    [["q", "--exclude", "!a"], /starts with !/],
    [["q", "--walk", "--judge", "local"], /needs Jev/],
    [["q", "--help"], /no other arguments/],
    [[QUESTION, "--json", "--max-output-bytes", "256"], /at least \d+ as JSON/],
  ];
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await jg(args, folder);
    assert.deepEqual([code, stdout, stderr.split("\n").length], [1, "", 2], args.join(" "));
    assert.match(stderr, cause);
  }
});

Deno.test("help and version", async () => {
  assert.match((await jg([])).stdout, /^Usage: jg "question" \[root\][^]*Examples:[^]*--max-jev-tokens/);
  assert.match((await run(["grep", "files", "-h"])).stdout, /^Usage: jevfetch grep files/);
  assert.match((await jg(["--version"])).stdout, /^\d+\.\d+\.\d+\n$/);
});

Deno.test("jevfetch grep keeps to the working folder and reads no credentials; jg takes any root", async () => {
  const [cwd, outside] = [folderWith(SHOP), folderWith(SHOP)];
  Deno.symlinkSync(outside, `${cwd}/link`);
  for (const args of [[QUESTION, outside], [QUESTION, "link"], ["files", ".."], [QUESTION, "--include-sensitive"]]) {
    const { code, stdout, stderr } = await run(["grep", ...args], { cwd });
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /use jg/);
  }
  assert.match((await run(["grep", QUESTION, "cart"], { cwd })).stdout, /Source block "discount.go"/);
  assert.equal((await jgJson([QUESTION, outside], cwd)).files[0].path, "cart/discount.go");
});

Deno.test("files counts and lists what a search covers", async () => {
  const { stdout } = await jg(["files", "--list", "--exclude", "*.log"], {
    "a/b.go": "x".repeat(2048),
    "c.go": "x",
    "d.log": "",
    ".e": "",
  });
  assert.equal(
    stdout,
    `Jevgrep files: 2 files eligible (2.0 KiB). No provider requests were made.
A search also leaves out files whose content is binary or a private key.
Skipped paths (a skipped directory counts once): "exclude_pattern" 1; "hidden" 1.
To search them, add --hidden for "hidden".
- "a" — 1 file, 2.0 KiB
- "." — 1 file, 1 B

Eligible paths:
- "a/b.go"
- "c.go"

End files.
`,
  );
});

Deno.test("a search works with no cache: unwanted, unwritable or homeless", async () => {
  const folder = folderWith(SHOP);
  const expected = (await jg([QUESTION], folder)).stdout;
  const unused = folderWith();
  assert.equal((await jg([QUESTION, "--no-cache"], folder, { env: { JEVFETCH_CACHE_DIR: unused } })).stdout, expected);
  assert.deepEqual([...Deno.readDirSync(unused)], []);
  for (const env of [{ JEVFETCH_CACHE_DIR: `${folder}/AGENTS.md/cache` }, { HOME: "" }]) {
    assert.deepEqual(await jg([QUESTION], folder, { env }), { code: 0, stdout: expected, stderr: "" });
  }
});

Deno.test("runs at once share a cache, and follow an edit", async () => {
  const folder = folderWith(SHOP);
  const env = { JEVFETCH_CACHE_DIR: folderWith() };
  const [first, ...others] = await Promise.all([1, 2, 3, 4].map(() => jg([QUESTION], folder, { env })));
  for (const other of others) assert.deepEqual(other, first);
  Deno.writeTextFileSync(`${folder}/cart/discount.go`, `\n\n${SHOP["cart/discount.go"]}`);
  assert.match((await jg([QUESTION], folder, { env })).stdout, /"cart\/discount.go" lines 5-8:/);
});

Deno.test("a closed pipe ends the search quietly", async () => {
  const child = start(["grep", QUESTION], { cwd: folderWith(SHOP), env: freshEnv() });
  await Promise.all([child.stdin.close(), child.stdout.cancel()]);
  assert.deepEqual([await new Response(child.stderr).text(), (await child.status).code], ["", 0]);
});

Deno.test("an edit that keeps a file's size and modification time is followed", async () => {
  const options = { cwd: folderWith({ "a.txt": "" }), env: freshEnv() };
  const edit = (text) => {
    Deno.writeTextFileSync(`${options.cwd}/a.txt`, text);
    Deno.utimeSync(`${options.cwd}/a.txt`, 1e9, 1e9);
  };
  edit("alpha\n");
  // A file that was written just now is compared by its text.
  await new Promise((resume) => setTimeout(resume, 2100));
  await run(["grep", "alpha"], options);
  edit("gamma\n");
  assert.match((await run(["grep", "gamma"], options)).stdout, /^1: gamma$/m);
});

Deno.test("a long list of files stops at the byte limit, and says how to get it all", async () => {
  const folder = folderWith(
    Object.fromEntries(Array.from({ length: 250 }, (_, at) => [`${"n".repeat(150)}${at}`, ""])),
  );
  const { stdout } = await jg(["files", "--list"], folder);
  const [, omitted] = /Omitted at the byte limit: (\d+) paths/.exec(stdout);
  assert.ok(stdout.length <= 28_000);
  assert.equal(stdout.match(/^- "n/gm).length + Number(omitted), 250);
  assert.equal((await jg(["files", "--list", "--max-output-bytes", "0"], folder)).stdout.match(/^- "n/gm).length, 250);
});
