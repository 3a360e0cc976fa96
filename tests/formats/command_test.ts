import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { folderWith, run } from "../support/run.ts";
import { serve, typed } from "../support/serve.ts";
import { makeDocx, paragraph, run as words } from "./make_docx.ts";
import { draw, makePdf } from "./make_pdf.ts";
import { latin1 } from "./reading.ts";

const JAPANESE = "\x93\xfa\x96\x7b\x8c\xea";

/** The body that `--full` prints for a file. */
async function fullText(name, content) {
  const { code, stdout, stderr } = await run([name, "--full", "--json", "--max-tokens", "0"], {
    cwd: folderWith({ [name]: content }),
  });
  assert.deepEqual([code, stderr], [0, ""]);
  return JSON.parse(stdout).text;
}

Deno.test("--full gives a data file back whole", async () => {
  const jobs = Array.from({ length: 80 }, (_, at) => at);
  const sources = {
    "a.json": `{"jobs":[${jobs.map((at) => `{"id":${at}.10,"say":"a\\nb"}`)}]}`,
    "a.yaml": `jobs:\n${jobs.map((at) => `  - id: ${at}\n    note: <div>step</div>`).join("\n")}`,
    "a.xml": `<jobs>${jobs.map((at) => `<job id="${at}">a  b</job>`).join("\n")}</jobs>`,
  };
  for (const [name, source] of Object.entries(sources)) assert.equal(await fullText(name, source), source);
});

Deno.test("Markdown, CSV and legacy character sets print as they read", async () => {
  assert.equal(await fullText("a.md", "Setup\n=====\n\n```py\n# a\n\n  b\n```\n"), "## Setup\n```py\n# a\n\n  b\n```");
  assert.equal(await fullText("a.csv", latin1("a;b\r\n\xe9;1,5\r\n")), "a | b\né | 1,5");
  assert.match(
    await fullText("a.xml", latin1(`<?xml version="1.0" encoding="Shift_JIS"?><a>${JAPANESE}</a>`)),
    /日本語/,
  );
  assert.equal(await fullText("a.txt", latin1(JAPANESE.repeat(10))), "日本語".repeat(10));
});

Deno.test("a PDF is read, character maps included, and its parser prints nothing", async () => {
  const pdf = makePdf([[draw(72, 200, "One page."), "nonsense"], [draw(72, 200, JAPANESE, { font: "Japanese" })]]);
  assert.equal(await fullText("a.pdf", pdf), "## page 1\nOne page.\n## page 2\n日本語");
});

Deno.test("damaged pages of a PDF are named, and the others are read", async () => {
  const pdf = makePdf(["One", "Two", "Three"].map((word) => [draw(72, 200, word)]));
  const source = String.fromCharCode(...pdf).replace(/(\/Contents [68] 0 R)>>/g, "$1( ");
  const { code, stdout, stderr } = await run(["a.pdf", "--full"], { cwd: folderWith({ "a.pdf": latin1(source) }) });
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /^# note: Damaged and not read: pages 2-3[^]*^One$/m);
});

Deno.test("a scanned PDF is an error that says so", async () => {
  await using server = serve({ "/scan": typed("application/pdf", makePdf([["0 0 9 9 re f"]])) });
  const { code, stdout } = await run([`${server.url}/scan`, "--full"]);
  assert.equal(code, 1);
  assert.match(stdout, /^# error: UnsupportedContent: application\/pdf is scanned/m);
});

Deno.test("a quoted part of an OpenAPI file prints each of its $ref targets once", async () => {
  const filler = Object.fromEntries(
    Array.from({ length: 200 }, (_, at) => [`Other${at}`, { description: "Unrelated filler words." }]),
  );
  const api = {
    paths: { "/adopt": { post: { summary: "Adopt a tortoise", schema: { $ref: "#/defs/Pet" } } } },
    defs: { Pet: { keeper: { $ref: "#/defs/Person" } }, ...filler, Person: { favourite: { $ref: "#/defs/Pet" } } },
  };
  const cwd = folderWith({ "api.json": JSON.stringify(api, null, 2) });
  const { stdout } = await run(["api.json", "adopt a tortoise", "--judge", "words"], { cwd });
  assert.match(stdout, /^# status: filtered/m);
  assert.deepEqual(stdout.match(/"keeper"|"favourite"/g), ['"keeper"', '"favourite"']);
});

Deno.test("Word files, gzipped files and a PDF's links are read by the executable", async () => {
  assert.equal(await fullText("a.docx", makeDocx(paragraph(words("Hello")))), "Hello");
  assert.equal(await fullText("a.md.gz", new Uint8Array(gzipSync("*Hello*"))), "*Hello*");
  const pageEntries = "/Annots[<</Subtype/Link/Rect[70 588 200 604]/A<</S/URI/URI(https://example.org/a)>>>>]";
  assert.match(await fullText("a.pdf", makePdf([[draw(72, 200, "Guide")]], { pageEntries })), /\[Guide\]\(https:/);
});
