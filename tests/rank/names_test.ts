import assert from "node:assert/strict";
import { rankTexts } from "../../lib/rank/rank.ts";
import { selectRelevant } from "../../mod.ts";
import { seeded } from "../support/random.ts";

const rank = (question, ...texts) =>
  rankTexts(question, texts.map((text) => ({ text, headings: [] })), { judge: "words" });

Deno.test("a name that stands once is printed, whatever surrounds it and whatever is guessed", async () => {
  const random = seeded(7);
  const digits = (length, alphabet = "123456789") => Array.from({ length }, () => random.pick([...alphabet])).join("");
  const shapes = [
    () => `CVE-20${digits(2)}-${digits(5)}`,
    () => digits(6),
    () => `${digits(1)}${digits(11, "0123456789abcdef")}`,
    () => `ORD-${digits(5)}`,
    () => `max_${digits(5, "abcdefg")}_size`,
    () => `--no-${digits(6, "abcdefg")}`,
    () => `${digits(1)}.${digits(2)}.${digits(2)}`,
    () => `"lock ${digits(6, "abcdefg")} is held"`,
  ];
  const sentences = [
    "This change fixed a problem",
    "Which change fixed it is not known",
    "Security update",
    "Tidied up",
  ];
  const layouts = [
    ["text/plain", (lines) => lines.join("\n")],
    ["text/markdown", (lines) => lines.map((line, at) => `${at % 9 ? "" : `\n## Part\n\n`}- ${line}`).join("\n")],
    ["text/html", (lines) => `<main>${lines.map((line) => `<p>${line}</p>`).join("")}</main>`],
    ["text/csv", (lines) => `n,what\n${lines.map((line, at) => `${at},"${line.replaceAll('"', '""')}"`).join("\n")}`],
  ];
  for (let round = 0; round < 32; round++) {
    const names = [...new Set(Array.from({ length: 300 }, shapes[round % shapes.length]))];
    const [contentType, layout] = layouts[round >> 3], name = random.pick(names);
    const page = layout(names.map((own) => `${own === name ? "Tidied up" : random.pick(sentences)} (${own}).`));
    const options = {
      contentType,
      judge: round % 3 ? "words" : "local",
      expect: random.pick([[], "security, problem"]),
    };
    const { text, missing } = await selectRelevant(page, `Which change fixed ${name}?`, {
      ...options,
      cache: false,
      passthroughTokens: 0,
      maxTokens: 600,
    });
    assert.ok(text.replaceAll("\\", "").includes(name.replaceAll('"', "")), `${name} ${JSON.stringify(options)}`);
    assert.deepEqual(missing, []);
  }
});

Deno.test("a name is matched whole, and in the forms that pages give it", async () => {
  for (
    const [question, other, holder] of [
      ["What is new in 1.2?", "What is new in 1.2.3 and 11.2", "See v1.2."],
      ["What does --force do?", "--force-with-lease does what", "Pass `--force`."],
      ["Who placed order 70123?", "order 701234 was placed", "5,70123,9"],
      ["Who owes 1250000?", "Who owes 12500001", "Ann: 1,250,000"],
      ["What did commit 3fa9c1d do?", "commit a3fa9c1d did", "3fa9c1d07be2 tidies"],
      ["What does POST /items take?", "POST /items/{id} and POST /items:batch take", "Send POST /items."],
      ["What does -> return?", "What ->> does return", "Use `a->b`."],
      ["What is ->>?", "What is ->", "Use ->> for text."],
      ["What is work_mem?", "maintenance_work_memory is", "Set work\\_mem."],
      ['What causes "disk is full"?', "the full disk causes", "Disk is\n  full"],
      ["CVE-2021-44228 は何ですか", "CVE-2021-4422 は何ですか", "修正cve-2021-44228を"],
    ]
  ) {
    const { exact, order } = await rank(question, other, holder);
    assert.deepEqual([exact, order[0]], [[1], 1], question);
  }
});

Deno.test("only real names are reported as missing", async () => {
  const page = ["The sort method of a list. Transport Layer Security is on. See max-wal-size, Web Sockets and José."];
  for (
    const [question, missing] of [
      ["What is the default of work_mem?", ["work_mem"]],
      ["Can I use it with Redis, nginx or GraphQL?", ["Redis", "nginx", "GraphQL"]],
      ['Why do I get "no such table" from list.reverse()?', ["no such table", "list.reverse"]],
      ["Is CVE-2024-1234 fixed, and does --dry-run work?", ["CVE-2024-1234", "--dry-run"]],
      ["Is list.sort stable with TLS, max_wal_size and WebSockets, as Jose says?", []],
      ["Why doesn't it take 500 items, 10GB or 1,000 rows on a 64-bit CPU, e.g. via the API?", []],
      ["Hello. Should I use read/write or up-to-date long-running lengths? It's Monday's job.", []],
      ["How Do I Configure Retries", []],
      ["Wie groß ist der Speicher für die Datenbank?", []],
    ]
  ) assert.deepEqual((await rank(question, ...page)).missing, missing, question);
});
