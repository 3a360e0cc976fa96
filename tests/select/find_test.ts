import assert from "node:assert/strict";
import { selectRelevant } from "../../mod.ts";
import { seeded } from "../support/random.ts";

const find = (page, text, contentType) => selectRelevant(page, [], { find: text, contentType, cache: false });

/** Words as a reader sees them, and as Markdown and HTML may write them. */
const WORDS = [
  ["lock", "**lock**", "<b>lock</b>"],
  ["file", "_file_", "<i>file</i>"],
  ["unsafe", "un**safe**", "un<em>safe</em>"],
  ["max_tries", "max\\_tries", "<code>max_tries</code>"],
  ["R&D", "R&amp;D", "R&amp;D"],
  ["don't", "don’t", "don&rsquo;t"],
  ["café", "cafe\u0301", "caf&eacute;"],
  ["office", "oﬃce", "of&shy;fice"],
  ["guide", "[guide](https://example.org/a)", '<a href="https://example.org/a">guide</a>'],
  ["3-5", "3–5", "3&ndash;5"],
  ["2*3", "2\\*3", "2*3"],
  ["時間", "時間", "時間"],
  ["end.", "`end.`", "<span>end.</span>"],
];
const SHAPES = [
  [(a, b) => `${a} ${b}`, (a, b) => `<p>${a} ${b}</p>`],
  [(a, b) => `${a}\n${b}`, (a, b) => `<p>${a}<br>${b}</p>`],
  [(a, b) => `- ${a}\n- ${b}`, (a, b) => `<ul><li>${a}<li>${b}</ul>`],
  [(a, b) => `1. ${a}\n2. ${b}`, (a, b) => `<ol><li>${a}<li>${b}</ol>`],
  [(a, b) => `> ${a}\n> ${b}`, (a, b) => `<blockquote>${a} ${b}</blockquote>`],
  [(a, b) => `| ${a} | ${b} |\n|---|---|`, (a, b) => `<table><tr><td>${a}<td>${b}</table>`],
];

Deno.test("any run of visible words is found", async () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = seeded(seed);
    const form = seed % 2;
    const seen = [];
    const words = (most) =>
      Array.from({ length: 1 + random.below(most) }, () => random.pick(WORDS))
        .map(([visible, ...written]) => (seen.push(visible), written[form])).join(" ");
    const page = Array.from({ length: 8 }, (_, at) => {
      if (at % 3 === 0) return form ? `<h2>${words(3)}</h2>` : `## ${words(3)}`;
      return random.pick(SHAPES)[form](words(random.pick([5, 120])), words(5));
    }).join("\n\n");
    const start = random.below(seen.length);
    const text = seen.slice(start, start + 1 + random.below(12)).join(" ");
    const { matches } = await find(page, text, form ? "text/html" : "text/markdown");
    assert(matches > 0, `seed ${seed}: ${text}`);
  }
});

Deno.test("it finds words split at a line's end, and a footer's", async () => {
  assert.equal((await find("An inter-\nnational rule.", "international rule", "text/plain")).matches, 1);
  const page = `<main><h1>Tool</h1><p>${"It forwards mail. ".repeat(40)}</p></main><footer>Version 4.2.1</footer>`;
  assert.match((await find(page, "4.2.1", "text/html")).text, /Version 4\.2\.1/);
});

Deno.test("marks in the text count where the page has them, and words are not joined", async () => {
  const page = "<h2>A</h2><p>Pass **kwargs on.</p><h2>B</h2><p>The kwargs are no test of C.</p>";
  const counts = [];
  for (const text of ["**kwargs", "kwargs", "note", "C++"]) counts.push((await find(page, text, "text/html")).matches);
  assert.deepEqual(counts, [1, 2, 0, 0]);
});
