import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { renderFiles } from "../../grep/packet/render_files.ts";
import { rankCode } from "../../grep/rank/rank_code.ts";
import { readSource } from "../../lib/tree/read_source.ts";
import { walk } from "../../lib/tree/walk.ts";
import { folderWith } from "../support/run.ts";
import { found, inFreshHome, listed } from "./support.ts";

const test = (name, body) => Deno.test(name, inFreshHome(body));

test("each switch lifts only its own category", async () => {
  const root = folderWith({
    "a.c": "",
    ".hidden.c": "",
    ".env": "",
    "ID_RSA": "",
    "node_modules/b.js": "",
    "dist/c.js": "",
    "x.log": "",
    ".gitignore": "*.log",
    ".git/config": "",
  });
  assert.deepEqual((await walk(root)).skipped, {
    protected: 1,
    hidden: 3,
    sensitive_name: 1,
    dependency: 2,
    ignored: 1,
  });
  assert.deepEqual(await listed(root), ["a.c"]);
  assert.deepEqual(await listed(root, { hidden: true }), [".gitignore", ".hidden.c", "a.c"]);
  assert.deepEqual(await listed(root, { noIgnore: true }), ["a.c", "x.log"]);
  assert.deepEqual(await listed(root, { includeDependencies: true }), ["a.c", "dist/c.js", "node_modules/b.js"]);
  assert.deepEqual(await listed(root, { includeSensitive: true }), ["ID_RSA", "a.c"]);
  assert.ok((await listed(root, { hidden: true, includeSensitive: true })).includes(".env"));
});

test("exclude patterns are relative to the root, and unclear ones are refused", async () => {
  const root = folderWith({ "a.md": "", "docs/b.c": "", "src/docs/c.c": "", "!x": "" });
  assert.deepEqual(await listed(root, { exclude: ["*.md", "/docs/", "\\!x"] }), ["src/docs/c.c"]);
  for (const pattern of ["", "  ", "!a", "#a", "a\nb", "a\\"]) {
    await assert.rejects(walk(root, { exclude: [pattern] }), { name: "UsageError" });
  }
});

test("an installed package is searched with its dist, outside any repository too", async () => {
  const root = folderWith({ "node_modules/zod/dist/a.js": "" });
  assert.deepEqual(await listed(`${root}/node_modules/zod`), ["dist/a.js"]);
});

test("a bad root is named", async () => {
  const root = folderWith({ "a.c": "" });
  await assert.rejects(walk(`${root}/none`), { name: "BadRoot", message: /none" does not exist/ });
  new Deno.Command("mkfifo", { args: [`${root}/pipe`] }).outputSync();
  await assert.rejects(walk(`${root}/pipe`), { name: "BadRoot", message: /nor a regular file/ });
});

test("a file may be the root, even an ignored one, but not a secret", async () => {
  const root = folderWith({ ".ignore": "*.c", "a.c": "quokka", "b.txt": "quokka", "prod.env": "quokka" });
  assert.deepEqual(await found("quokka", `${root}/a.c`), ["a.c"]);
  assert.deepEqual(await found("quokka", root), ["b.txt"]);
  Deno.symlinkSync("prod.env", `${root}/notes.txt`);
  for (const name of ["prod.env", "notes.txt"]) {
    const { files, skipped } = await walk(`${root}/${name}`);
    assert.deepEqual({ files, skipped }, { files: [], skipped: { sensitive_name: 1 } });
  }
  assert.deepEqual(await listed(`${root}/prod.env`, { includeSensitive: true }), ["prod.env"]);
});

test("a notebook gives its cells on the lines that they have in the file", async () => {
  const cells = [
    { cell_type: "markdown", metadata: { source: "no" }, source: ["# Title"] },
    { cell_type: "code", outputs: [{ data: { "image/png": "iVBORw0K" } }], source: ['say("hi")\n', "x = 1"] },
  ];
  const json = JSON.stringify({ cells, nbformat: 4 }, null, 1);
  const deep = "[".repeat(200_000);
  const root = folderWith({ "a.ipynb": json, "b.ipynb": JSON.stringify({ cells }), "c.ipynb": "{}", "d.ipynb": deep });
  const lines = (await readSource(root, "a.ipynb")).text.split("\n");
  const shown = ["# %% [markdown]", "# Title", "# %%", 'say("hi")', "x = 1"];
  assert.deepEqual(lines.filter(Boolean), shown);
  assert.equal(lines.indexOf("x = 1"), json.split("\n").findIndex((line) => line.includes("x = 1")));
  assert.equal((await readSource(root, "b.ipynb")).text, `${shown.join("\n")}\n`);
  assert.equal((await readSource(root, "c.ipynb")).text, "{}");
  assert.equal((await readSource(root, "d.ipynb")).text, deep);
});

test("links, loops and pipes are counted and not followed, but a root may be a link", async () => {
  const root = folderWith({ "src/a.c": "" }), outside = folderWith({ "secret.c": "" });
  Deno.symlinkSync("..", `${root}/src/up`);
  Deno.symlinkSync("self", `${root}/self`);
  Deno.symlinkSync(outside, `${root}/out`);
  new Deno.Command("mkfifo", { args: [`${root}/pipe`] }).outputSync();
  assert.deepEqual(await listed(root), ["src/a.c"]);
  assert.deepEqual((await walk(root)).skipped, { symlink: 3, special_file: 1 });
  assert.deepEqual(await listed(`${root}/out`), ["secret.c"]);
  await assert.rejects(walk(`${root}/self`), { name: "BadRoot" });
});

test("our own cache and keys are never searched", async (home) => {
  for (const folder of ["cache", ".config/jevfetch", ".config/jevgrep"]) {
    Deno.mkdirSync(`${home}/${folder}`, { recursive: true });
    Deno.writeTextFileSync(`${home}/${folder}/entry`, "");
  }
  assert.deepEqual(await listed(home, { hidden: true, includeSensitive: true }), []);
  assert.deepEqual(await listed(`${home}/.config/jevfetch`), []);
});

test("files with odd names are found", async () => {
  const names = [
    "a b.txt",
    "line\nbreak.txt",
    "back\\slash.txt",
    "-rf",
    "__proto__",
    "constructor/日本語.txt",
    "*[?].txt",
    "\x1b[31m.txt",
    "x".repeat(250),
  ];
  const root = folderWith({
    ".gitignore": "*.log",
    ...Object.fromEntries(names.map((name) => [name, "quokka constructor"])),
  });
  assert.deepEqual((await found("quokka __proto__ constructor", root)).sort(), names.sort());
});

test("a file that is too large is reported, and the rest is searched", async () => {
  const root = folderWith({ "a.txt": "quokka", "huge.txt": "" });
  Deno.truncateSync(`${root}/huge.txt`, 16 * 2 ** 20 + 1);
  const { files, walk } = await rankCode("quokka", root);
  assert.deepEqual(files.map(({ path }) => path), ["a.txt"]);
  assert.deepEqual(walk.problems, [{ path: "huge.txt", kind: "too_large" }]);
});

test("every way of saving a file gives the same text", async () => {
  const text = "first\ncafé\n\nlast\n", crlf = text.replaceAll("\n", "\r\n");
  const files = {
    crlf,
    cr: text.replaceAll("\n", "\r"),
    bom: `\ufeff${text}`,
    latin1: Buffer.from(text, "latin1"),
    utf16le: Buffer.from(`\ufeff${crlf}`, "utf16le"),
    utf16be: Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  };
  const root = folderWith(files);
  for (const name in files) assert.equal((await readSource(root, name)).text, text, name);
});

test("source in a legacy character set is found, and the guess is told", async () => {
  const comment = "d0a3d1e9d3c3bba7c3dcc2eba3acc8e7b9fbc1acd0f8c8fdb4cecae4c8ebb4edcef3becdcbf8b6a8d5e2b8f6d5cbbba7";
  const root = folderWith({ "login.c": Buffer.from(`2f2f20${comment}0a`, "hex") });
  assert.deepEqual(await found("校验用户密码", root), ["login.c"]);
  assert.match((await readSource(root, "login.c")).guessed, /^gb/i);
});

test("binary files and private keys are skipped and counted, but not code that speaks of them", async () => {
  const header = "-----BEGIN RSA PRIVATE " + "KEY-----", material = "MIIEow".repeat(10);
  const root = folderWith({
    "image.dat": "quokka\0\x01\x02",
    "deploy.txt": `quokka\n${header}\n${material}\n`,
    "account.json": JSON.stringify({ quokka: `${header}\n${material}` }),
    "short.txt": `quokka\n${header}\nabc\n`,
    "parser.txt": `quokka: if (text.startsWith("${header}")) return parseKey(text);`,
    "colours.txt": "quokka \x1b[31m red \x07",
  });
  for (const _run of ["building", "from the index"]) {
    const { files, walk } = await rankCode("quokka", root);
    assert.deepEqual(files.map(({ path }) => path).sort(), ["colours.txt", "parser.txt"]);
    assert.deepEqual(walk.skipped, { binary: 1, private_key: 3 });
  }
  assert.equal((await found("quokka", root, { includeSensitive: true })).length, 5);
});

test("a NUL typed into source code does not hide the file", async () => {
  const text = 'const separator = "\0";\n';
  const root = folderWith({ "join.ts": text, "join.dat": text, "video.ts": "G@\0\x10\0\0\x01\0".repeat(50) });
  const read = await Promise.all(["join.ts", "join.dat", "video.ts"].map((path) => readSource(root, path)));
  assert.deepEqual(read, [{ text }, { reason: "binary" }, { reason: "binary" }]);
});

test("an interrupted listing keeps what it had found, and says so", async () => {
  const root = folderWith({ "top.txt": "a", "deep/below.txt": "b" });
  let checks = 0;
  const signal = {
    get aborted() {
      return ++checks > 1;
    },
  };
  const text = renderFiles(await walk(root, { signal, partial: true }), {
    list: true,
    interrupted: true,
    maxBytes: Infinity,
  });
  assert.match(text, /^Jevgrep files: 1 file eligible \(1 B\); interrupted\. No [^]*- "top\.txt"\n\nEnd files\.\n$/);
  await assert.rejects(walk(root, { signal: AbortSignal.abort() }), { name: "AbortError" });
});
