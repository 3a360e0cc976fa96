import assert from "node:assert/strict";
import { selectRelevant } from "../../mod.ts";
import { run } from "../support/run.ts";
import { filler, GUIDE, PASSWORD, TIMEOUT } from "./guide.ts";

const read = async (page, ...args) => JSON.parse((await run(["-", "--json", ...args], { stdin: page })).stdout);
const CHANGELOG = ["2.0.0", "1.12.0", "1.2.1", "v1.2", "1.0.0"].map((name) =>
  `## ${name} (2020)\n\n### Fixed\n\nIn ${name}.\n`
).join("\n");
const section = (name, page = CHANGELOG) => selectRelevant(page, [], { section: name, contentType: "text/markdown" });
const entries = async (name) => (await section(name)).text.match(/(?<=^In ).*(?=\.$)/gm);

Deno.test("--outline lists headings with anchors that --section takes", async () => {
  const { status, text } = await read(GUIDE, "--outline");
  assert.equal(status, "passthrough");
  assert.equal(
    text.replace(/\d+ tokens/g, "N"),
    "- Guide #top (N)\n  - Timeouts #timeouts (N)\n  - Limits #limits (N)\n  - Accounts #accounts (N)\n  - Reports #section-5 (N)",
  );
  for (
    const [name, title] of [["#timeouts", "Timeouts"], ["#section-5", "Reports"], ["accounts", "Accounts"], [
      "Limits #limits",
      "Limits",
    ]]
  ) {
    assert.deepEqual((await read(GUIDE, "--section", name)).text.match(/^##.*/gm), [`## Guide > ${title}`]);
  }
});

Deno.test("a question may be asked within a section", async () => {
  const { text } = await read(GUIDE, "timeout or passphrases", "--section", "Accounts");
  assert(text.includes(PASSWORD) && !text.includes(TIMEOUT));
});

Deno.test("sections are found by version, path and range", async () => {
  assert.deepEqual(await entries("1.2"), ["v1.2"]);
  assert.deepEqual(await entries("2.0.0 > Fixed"), ["2.0.0"]);
  assert.deepEqual(await entries("1.12.0..1.2"), ["1.12.0", "1.2.1", "v1.2"]);
  assert.deepEqual(await entries("1.2..1.12.0"), ["1.12.0", "1.2.1", "v1.2"]);
  assert.deepEqual(await entries("..1.12.0"), ["2.0.0", "1.12.0"]);
  assert.equal((await entries("fixed")).length, 5);
  assert.match((await section("..", "## f(…)\n\nOne.\n\n## g\n\nTwo.")).text, /One[^]*Two/);
  for (const missing of ["2.1", "1.2..9.9", "#nowhere"]) {
    const { status, outline } = await section(missing);
    assert(status === "no_match" && outline.length > 0, missing);
  }
});

Deno.test("--find gives every block with the text, and a count", async () => {
  const found = await read(GUIDE, "--find", "LEDGER  number");
  assert.equal(found.matches, GUIDE.split("ledger number").length - 1);
  assert.equal(found.text.split("ledger number").length - 1, found.matches);
  assert.match(found.explanation, new RegExp(`^${found.matches} matches of`));
  assert.equal((await read(GUIDE, "--find", "zebra")).status, "no_match");
  assert.match((await read(GUIDE, "--find", "Timeouts")).text, /^## Guide > Timeouts\n/);
});

Deno.test("--find sees text that lies across a cut in a long block", async () => {
  const sentences = Array.from({ length: 80 }, (_, at) => `Sentence ${at} ends here.`);
  for (let at = 0; at < 79; at++) {
    const { text, matches } = await selectRelevant(`<p>${sentences.join(" ")}</p>`, [], {
      find: `ence ${at} ends here. Sentence ${at + 1} e`,
    });
    assert(matches === 1 && text.includes(`${sentences[at]} ${sentences[at + 1]}`));
  }
});

Deno.test("--full goes on where it was cut, and loses nothing", async () => {
  const whole = await read(GUIDE, "--full", "--max-tokens", "0");
  assert.equal(whole.out_tokens, whole.doc_tokens);
  const lines = [];
  for (let from = 1; from > 0;) {
    const part = await read(GUIDE, "--full", "--max-tokens", "900", "--from", `${from}`);
    assert(part.out_tokens <= 900);
    if (part.next) assert.match(part.notes[0], new RegExp(`add --from ${part.next}$`));
    lines.push(...part.text.split("\n"));
    from = part.next;
  }
  assert.deepEqual([...new Set(lines)], [...new Set(whole.text.split("\n"))]);
});

Deno.test("--full names what lies beside the main content, and a question reaches it", async () => {
  const page = `<main><article><h1>Story</h1>${filler(70)}</article></main>` +
    `<section id="comments"><h2>Comments</h2><div class="comment"><p>Pelicans nest there too, as I saw when I walked by the shore last spring.</p></div></section>`;
  const full = await read(page, "--full");
  assert(!full.text.includes("Pelicans") && /beside the main content/.test(full.notes));
  assert((await read(page, "pelicans")).text.includes("Pelicans nest"));
});

Deno.test("a quoted schema brings its $ref targets, once each", async () => {
  const pad = (name) => [name, { description: `About ${name}. ${"Plain words fill this space. ".repeat(12)}` }];
  const others = (prefix) => Object.fromEntries(Array.from({ length: 40 }, (_, at) => pad(prefix + at)));
  const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
  const spec = {
    openapi: "3.1.0",
    paths: {
      "/refunds": { post: { summary: "Refund a purchase", a: ref("Money"), b: ref("Money") } },
      ...others("/p"),
    },
    components: {
      schemas: {
        ...others("S"),
        Money: { title: "MONEY", unit: ref("Unit") },
        ...others("T"),
        Unit: { title: "UNIT", of: ref("Money") },
      },
    },
  };
  const { text } = await selectRelevant(JSON.stringify(spec, null, 2), "refund purchase", { judge: "words" });
  assert.deepEqual(text.match(/MONEY|UNIT/g), ["MONEY", "UNIT"]);
});

Deno.test("--find prints a matching paragraph or sample whole", async () => {
  const prose = Array.from({ length: 60 }, (_, at) => `Sentence ${at} ends here.`).join(" ");
  const code = Array.from({ length: 90 }, (_, at) => `call(${at}); // step ${at}`).join("\n");
  const page = `<p>${prose}</p><p>Other.</p><pre>${code}</pre>`;
  const found = await selectRelevant(page, [], { find: "Sentence 30" });
  assert.deepEqual([found.text, found.explanation], [prose, '1 match of "Sentence 30" in 1 block']);
  assert.equal((await selectRelevant(page, [], { find: "call(50)" })).text, "```\n" + code + "\n```");
});

Deno.test("--from past the end says so, also on a page with side boxes", async () => {
  const page = "<main><p>The port is 7700.</p></main><aside><p>Read our other guides, too.</p></aside>";
  const { status, explanation } = await selectRelevant(page, [], { full: true, from: 9 });
  assert.deepEqual([status, explanation], ["no_match", "--from 9 is past the last of 1 block"]);
});

Deno.test("--section finds a key whose value is too small for a section of its own", async () => {
  const paths = Object.fromEntries(
    Array.from({ length: 60 }, (_, at) => [`/pets${at}`, { summary: `Lists kind ${at}` }]),
  );
  const page = JSON.stringify({ paths }, null, 2);
  for (const section of ["/pets41", "paths > /pets41"]) {
    const { text } = await selectRelevant(page, [], { section });
    assert(text.includes("Lists kind 41") && !text.includes('Lists kind 1"'));
  }
  assert.equal((await selectRelevant(page, [], { section: "/cats" })).status, "no_match");
});

Deno.test("--outline lists side boxes after the content", async () => {
  const page = `<aside><h2>Versions</h2><p>Older ones are archived.</p></aside><main><h1>Guide</h1><p>Start here.</p>
    <h2>Ports</h2><p>The port is 7700.</p></main>`;
  const { text } = await selectRelevant(page, [], { outline: true });
  assert.match(text, /^- Guide .*\n {2}- Ports .*\n- Versions .*, aside\)$/);
});
