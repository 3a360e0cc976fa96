import assert from "node:assert/strict";
import { readText } from "../../lib/formats/read.ts";
import { renderPassages } from "../../lib/select/render.ts";
import { chunkPage, overlapFrom } from "../../lib/search/scrape/chunks.ts";
import { filler } from "./support.ts";

const MENU = ["Home", "Products", "Pricing", "Sign in"];
const FOOTER = ["About us", "Careers", "Privacy | Terms | Cookies", "© Acme"];

async function chunked(lines, options = {}, gap = "\n\n") {
  const page = await readText(lines.join(gap), { contentType: "text/plain" });
  const { document, chunks, notes } = chunkPage(page, { question: "default port", ...options });
  return { chunks, notes, text: renderPassages(document, chunks.flatMap(({ passages }) => passages)) };
}

Deno.test("menus go from the edges only, and the line above the first prose stays", async () => {
  const middle = ["The title", filler(1)[0], ...MENU, filler(2)[1]];
  for (const gap of ["\n\n", "\n"]) {
    const { text, notes } = await chunked([...MENU, ...middle, ...FOOTER], {}, gap);
    assert.deepEqual(text.split(/\n+/), middle);
    assert.match(notes[0], /^8 /);
  }
});

Deno.test("edges that may be content stay", async () => {
  const pages = [
    [...MENU.slice(1), ...filler(2)],
    [...filler(2), ...MENU],
    [...MENU, ...MENU, ...MENU, "One line that is just over forty characters."],
    ["Acme server", "Default port: 7700", ...MENU, ...filler(2)],
  ];
  for (const lines of pages) assert.deepEqual((await chunked(lines)).text.split(/\n+/), lines);
});

Deno.test("chunks break at paragraphs, then sentences, then words", async () => {
  const texts = async (lines, chunkChars) =>
    (await chunked(lines, { chunkChars })).chunks.map(({ text }) => text.trim());
  const paragraphs = filler(4);
  assert.deepEqual(await texts(paragraphs, 700), [paragraphs.slice(0, 2).join("\n"), paragraphs.slice(2).join("\n")]);
  const sentences = await texts([paragraphs[0]], 120);
  assert.ok(sentences.length > 2 && sentences.every((text) => text.length <= 120 && text.endsWith(".")));
  const words = await texts(["lorem ipsum ".repeat(50).trim()], 100);
  assert.ok(words.length > 5 && words.every((text) => text.length <= 100 && /^((lorem|ipsum)\s?)+$/.test(text)));
});

Deno.test("the whole page is cut into chunks unless maxChars says otherwise", async () => {
  assert.match((await chunked(filler(400))).text, /Note 399 /);
  const { text, notes } = await chunked(filler(400), { maxChars: 1000 });
  assert.ok(text.length <= 1000 && text.startsWith("Note 0 "));
  assert.match(notes[0], /--max-chars/);
});

Deno.test("the overlap is the last fifth, from a sentence or else a word", () => {
  assert.equal(overlapFrom(`${"Some early words. ".repeat(6)}The last one.`), "The last one.");
  assert.equal(overlapFrom("alpha beta gamma delta ".repeat(2) + "omega"), "omega");
});
