import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { listFolder, loadFolder } from "../../lib/page/folder/load_folder.ts";
import { roughData, roughHtml, roughProse } from "../../lib/page/folder/rough_text.ts";
import { draw, makePdf } from "../formats/make_pdf.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";
import { inFreshHome } from "../tree/support.ts";

const test = (name, body) => Deno.test(name, inFreshHome(body));
const page = (title, body) => `<html><head><title>${title}</title></head><body><h1>${title}</h1>${body}</body></html>`;
const filler = Object.fromEntries(
  Array.from(
    { length: 30 },
    (_, at) => [`topics/t${at}.md`, `# Topic ${at}\n\nThe server reads its settings at start.\n`],
  ),
);

async function loaded(files, want, options) {
  const { pages, notes } = await loadFolder(".", want, { folders: [folderWith(files)], ...options });
  return { names: pages.map(({ name }) => name), notes };
}
const asked = async (files, question, expect = []) => (await loaded(files, { asks: [{ question, expect }] })).names;

Deno.test("a question is answered from a folder, and follows its edits", async () => {
  const cwd = folderWith({ "docs/ports.md": "# Ports\n\nThe daemon listens on port 7700.\n", "docs/a.py": "port = 1" });
  const env = freshEnv(),
    ask = () => run(["docs/", "Which port does the daemon listen on?", "--judge", "words"], { cwd, env });
  assert.match((await ask()).stdout, /# source: docs\/ports\.md\n[^]*port 7700/);
  Deno.removeSync(`${cwd}/docs/ports.md`);
  Deno.writeTextFileSync(`${cwd}/docs/net.html`, page("Network", "<p>The daemon listens on port 8800.</p>"));
  const { stdout } = await ask();
  assert.match(stdout, /# source: docs\/net\.html\n[^]*port 8800/);
  assert.doesNotMatch(stdout, /7700|port = 1/);
});

test("every format is found by its words, however it is saved", async () => {
  const files = {
    ...filler,
    "a.html": page("A", "<p>The qu<b>okk</b>a &amp; caf&eacute;.</p><script>wombat</script>"),
    "b.pdf": makePdf([[draw(72, 100, "The wombat digs burrows in the dry soil of the plain.")]]),
    "c.rst.gz": gzipSync("Numbat\n======\n\nIt eats termites."),
    "d.json": '{"animal": "a\\nbilby"}',
    "README": new Uint8Array([0xff, 0xfe, ...[..."the dingo\r\n"].flatMap((letter) => [letter.charCodeAt(0), 0])]),
  };
  const holders = {
    quokka: "a.html",
    café: "a.html",
    wombat: "b.pdf",
    termites: "c.rst.gz",
    bilby: "d.json",
    dingo: "README",
  };
  for (const [word, name] of Object.entries(holders)) assert.deepEqual(await asked(files, word), [name], word);
});

test("guesses lead to a document that shares no word with the question", async () => {
  const files = { ...filler, "idle.md": "Idle connections close after `keepalive` seconds." };
  assert.equal((await asked(files, "Why does my server hang up?", ["keepalive", "idle"]))[0], "idle.md");
});

test("a small folder is read whole, the best match first", async () => {
  const files = { "a.md": "Redact sensitive keys.", "b.md": "Logs rotate daily.", "CHANGELOG.md": "First release." };
  assert.deepEqual(await asked(files, "How do I hide passwords in logs?"), ["b.md", "a.md"]);
});

test("a document that holds a rare name is read, however badly it matches otherwise", async () => {
  const files = { ...filler, "z.md": `${"Nothing to see here. ".repeat(300)}\n\nAlso --no-server-settings.` };
  const question = "Which topic says the server reads its settings at start, with --no-server-settings?";
  assert.ok((await asked(files, question)).includes("z.md"));
});

test("twins, menus and indexes do not crowd out the answer", async () => {
  const text = "Checkpoints flush the journal every minute.";
  const menu = `<ul>${'<li><a href="wal.html">Checkpoints flush the journal</a></li>'.repeat(20)}</ul>`;
  const files = {
    ...filler,
    "wal.html": page("Log", `<p>${text}</p>`),
    "wal.txt": text,
    "_sources/wal.rst.txt": text,
    "_sources/only.rst.txt": "The quokka has no page.",
    "toc.html": page("Contents", menu),
    "genindex.html": page("Index", `<p>${text}</p>`),
    "searchindex.js": `setIndex("${text}")`,
    "wal.json": '{"flush": 60}',
  };
  assert.deepEqual(await asked(files, "When do checkpoints flush the journal?"), ["wal.html"]);
  assert.ok((await asked(files, "flush")).includes("wal.json"));
  assert.deepEqual(await asked(files, "quokka"), ["_sources/only.rst.txt"]);
});

test("a text is looked for only in the documents that could match it", async () => {
  const files = {
    ...filler,
    "a.md": "Send an e-mail, **un**usually.",
    "b.html": page("B", "<p>max_retry_count of the ﬁle</p>"),
  };
  const cases = {
    "EMAIL": ["a.md"],
    "unusual": ["a.md"],
    "x_retry_c": ["b.html"],
    "of the file": ["b.html"],
    "zebra": [],
  };
  for (const [find, names] of Object.entries(cases)) {
    assert.deepEqual((await loaded(files, { find })).names, names, find);
  }
  assert.equal((await loaded(files, { find: "the" })).names.length, 32);
});

test("the outline names each document with its title, a folder's own files first", async () => {
  const root = folderWith({
    "m/api/a.html": page("Ports &amp; hosts", ""),
    "m/guide.md": "---\ntitle: 'The guide'\n---\n# Start",
    "m/README.md": "```\n# a comment\n```\n\n# Real title\n",
    "m/notes.txt": "\nFirst line\nsecond",
    "m/data.json": "{}",
    "m/code.ts": "",
    "m/genindex.html": page("Index", ""),
  });
  const { documents } = await listFolder("m", { folders: [root] });
  assert.deepEqual(documents.map(({ name, title }) => `${name}: ${title}`), [
    "m/README.md: Real title",
    "m/data.json: ",
    "m/guide.md: The guide",
    "m/notes.txt: First line",
    "m/api/a.html: Ports & hosts",
    "m/genindex.html: Index",
  ]);
});

test("ignored files are left out, secrets are withheld, and a document that fails gets a note", async () => {
  const files = {
    "a.md": "quokka",
    ".ignore": "drafts/",
    "drafts/b.md": "quokka",
    "node_modules/c/README.md": "quokka",
    "secrets.yaml": "quokka: 1",
    "deploy.txt": `quokka\n-----BEGIN RSA PRIVATE ${"KEY"}-----\nMIIEow\n`,
    "broken.pdf": "%PDF-1.4 quokka",
    "cut.md.gz": gzipSync("quokka ".repeat(50)).subarray(0, 20),
    "large.md": "quokka ".repeat(200),
  };
  const { names, notes } = await loaded(files, { all: true }, { maxBytes: 1000 });
  assert.deepEqual(names, ["a.md"]);
  assert.deepEqual(notes.map((note) => note.split(":")[0]).sort(), [
    "broken.pdf was not read",
    "cut.md.gz was not read",
    "large.md was not read",
    "withheld 2 files that may hold secrets",
  ]);
});

test("a named package is read; a folder outside the working one, or of code alone, is refused", async () => {
  const root = folderWith({
    ".git/HEAD": "x",
    ".gitignore": "node_modules",
    "node_modules/c/dist/a.md": "x",
    "src/a.c": "",
  });
  const load = (folder) => loadFolder(folder, { all: true }, { folders: [root] });
  assert.deepEqual((await load("node_modules/c")).pages.map(({ name }) => name), ["node_modules/c/dist/a.md"]);
  await assert.rejects(load("src"), /has no documents to read; jg searches source code/);
  Deno.symlinkSync(folderWith({ "a.md": "x" }), `${root}/out`);
  await assert.rejects(load("out"), /outside the working folder/);
});

Deno.test("unclosed and endless markup still gives its words", () => {
  for (const piece of ["<", "<li><a href=x>", "<img ", "<title", "\n", " ", "```\n", "- [", "\n ", "a"]) {
    for (const rough of [roughHtml, roughProse, roughData]) {
      assert.match(rough(`quokka ${piece.repeat(200_000)}`).text, /quokka/);
    }
  }
});
