import assert from "node:assert/strict";
import { selectRelevant } from "../../mod.ts";
import { filler, GUIDE } from "../page/guide.ts";
import { run } from "../support/run.ts";

const WORDS = { judge: "words", cache: false };
const MARKDOWN = { ...WORDS, contentType: "text/markdown" };

Deno.test("a link keeps its target where it is worth following", async () => {
  const page = `<main>${filler(60)}<h2>Proxy</h2><p>A <a href="/s">socket</a> reaches the proxy since
    <a href="/c">3fa9c1d</a> (<a href="/i">#812</a>, <a href="/u">@kim</a>), as in <code>[a](b)</code>.
    See <a href="/t">the tunnel guide</a>.</p></main>`;
  const targets = async (question, options) =>
    [...(await selectRelevant(page, question, { ...WORDS, section: "Proxy", passthroughTokens: 0, ...options })).text
      .matchAll(/\]\(\/?(\w)\)/g)].map(([, target]) => target).join("");
  assert.equal(await targets("proxy"), "bt");
  assert.equal(await targets("proxy socket"), "sbt");
  assert.equal(await targets([]), "sbt");
  assert.equal(await targets("proxy", { links: "all" }), "sciubt");
  assert.equal(await targets([], { links: "none" }), "b");
});

Deno.test("a question about a range of versions reads that range", async () => {
  const release = (version) =>
    `## [${version}] - 2024-01-05\n\n### Breaking changes\n\n- Dropped in ${version}.\n\n` +
    `### Fixes\n\n${Array.from({ length: 90 }, (_, at) => `- Mended the case ${at} of the parser.\n`).join("")}\n`;
  const page = `# Changelog\n\n${
    ["10.0.0", "8.1.0", "8.0.0", "7.10.0", "7.3.0", "7.0.0", "6.0.0"].map(release).join("")
  }`;
  const dropped = async (range) =>
    (await selectRelevant(page, `What breaking changes were made ${range}?`, MARKDOWN)).text.match(
      /(?<=Dropped in )[\d.]+\d/g,
    );
  assert.deepEqual(await dropped("between 7.3.0 and 8.0.0"), ["8.0.0", "7.10.0", "7.3.0"]);
  assert.deepEqual(await dropped("from v7.4 to v8"), ["8.1.0", "8.0.0", "7.10.0"]);
  assert.deepEqual(await dropped("since 8.1"), ["10.0.0", "8.1.0"]);

  const manual = ["1.1", "1.2", "1.3", "2.1"].map((number) => `## ${number} Part\n\nText of ${number}.\n`).join("\n");
  assert.match((await selectRelevant(manual, "Can I change it from 1.1 to 1.2?", MARKDOWN)).text, /Text of 2\.1/);
});

Deno.test("a name that the page lacks is reported, on a short page too", async () => {
  for (const page of [GUIDE, "The timeout is 30 seconds."]) {
    const { stdout } = await run(["-", "What is the timeout of work_mem?", "--judge", "words"], { stdin: page });
    assert.match(stdout, /^# not on the page: work_mem$/m);
  }
  assert.deepEqual((await selectRelevant("Set work_mem to 4MB.", "What is work_mem?", WORDS)).missing, []);
});

Deno.test("each question has its own guesses, and the tip shows only without any", async () => {
  const ask = (...args) => run(["-", ...args, "--judge", "words"], { stdin: GUIDE });
  const { stdout } = await ask(
    "I lost my login",
    "How long may it take?",
    "--expect",
    "passphrase",
    "--expect",
    "timeout",
  );
  assert(
    stdout.includes("Forgotten passphrases") && stdout.includes("30 seconds") && !stdout.includes("# tip:"),
    stdout,
  );
  assert.match((await ask("default timeout")).stdout, /^# tip: --expect /m);
});

Deno.test("passages of stdin give their line numbers", async () => {
  const lines = Array.from(
    { length: 900 },
    (_, at) => at % 3 === 2 ? "" : `Entry ${at + 1} says ${at === 600 ? "quokka" : "little"}.`,
  );
  for (const end of ["\n", "\r\n"]) {
    const { stdout } = await run(["-", "quokka", "--judge", "words"], { stdin: lines.join(end) });
    const stretches = [...stdout.matchAll(/^\[lines? (\d+)(?:-(\d+))?\]\n([^[…]*)/gm)];
    assert(stretches.some(([text]) => text.includes("quokka")), stdout);
    for (const [, first, last = first, text] of stretches) {
      assert.deepEqual([first, last], [text.match(/\d+/g)[0], text.match(/\d+/g).at(-1)]);
    }
  }
});

Deno.test("default output stays under 30,000 bytes, however few tokens it is", async () => {
  const padded = Array.from({ length: 900 }, (_, at) => `row ${at}${" ".repeat(300)}"timeout"${" ".repeat(300)}end\n`)
    .join("");
  const outlined = Array.from({ length: 900 }, (_, at) => `<h2>Part ${at} ${"=".repeat(120)}x</h2><p>Text.</p>`).join(
    "",
  );
  const calls = [[padded, "--full"], [padded, "--find", "timeout"], [padded, "timeout"], [outlined, "--outline"]];
  await Promise.all(calls.map(async ([stdin, ...args]) => {
    for (const form of [[], ["--json"]]) {
      const { stdout } = await run(["-", ...args, ...form, "--judge", "words"], { stdin });
      assert(stdout.length > 300 && new TextEncoder().encode(stdout).length < 30_000, `${args}: ${stdout.length}`);
    }
  }));
});
