import assert from "node:assert/strict";
import { selectRelevant } from "../../mod.ts";
import { seeded } from "../support/random.ts";

const random = seeded(11);
const WORDS = "garden river stone window music paper winter bread lamp horse cloud chair letter forest".split(" ");
const prose = (words) => `The ${Array.from({ length: words }, () => random.pick(WORDS)).join(" ")}.`;
const filler = () => Array.from({ length: 40 }, () => `<h2>${prose(2)}</h2><p>${prose(45)}</p>`).join("");
const ask = (content, question, options) =>
  selectRelevant(content, question, { cache: false, judge: "words", ...options });
const askPage = (html, question, options) => ask(`<main>${filler()}${html}${filler()}</main>`, question, options);

Deno.test("a clear answer is short, and so is the result for a name that is missing", async () => {
  const html = "<h2>Ports</h2><p>The server listens on port 7700 unless told otherwise.</p>";
  const clear = await askPage(html, "Which port does the server listen on?", { expect: "listens" });
  assert.ok(clear.text.includes("7700") && clear.out_tokens < 150, clear.text);
  const [vague, absent] = [await askPage(html, "garden by the river"), await askPage(html, "garden_size by the river")];
  assert.deepEqual(absent.missing, ["garden_size"]);
  assert.ok(absent.out_tokens <= 350 && vague.out_tokens > 1000, `${absent.out_tokens} ${vague.out_tokens}`);
});

Deno.test("a passage comes with the rest of its thought", async () => {
  const entries = Array.from({ length: 8 }, () => prose(16)), [sample, rest] = [prose(30), prose(50)];
  const lead = "Uploads in several parts are not parsed here, but they are parsed by each of the following modules:";
  for (
    const [html, question, wanted] of [
      [`<p>${lead}</p><ul><li>${entries.join("<li>")}</ul>`, "What parses uploads?", entries],
      [`<p>${lead}</p><table><tr><th>a<th>b<tr><td>1<td>${entries.join("<tr><td>2<td>")}</table>`, "uploads", entries],
      [`<p>${lead}</p><pre>${sample}</pre>`, "What parses uploads?", [sample]],
      [`<p>${lead}</p><pre>zebra ${sample}</pre>`, "zebra", [lead]],
      [`<dl><dt>--squash<dd><p>Melds commits. ${prose(40)}<p>${sample}<p>${rest}</dl>`, "What melds commits?", [rest]],
      [`<pre>int stop(Parser p, bool again);</pre><p>${rest}<p>${sample}<p>Suspends work. ${prose(20)}`, "suspend", [
        "int stop(",
      ]],
    ]
  ) {
    const { text } = await askPage(`<h2>Notes</h2>${html}`, question);
    for (const piece of wanted) assert.ok(text.includes(piece), `${question}\n${text}`);
  }
});

Deno.test("related questions beside the content do not fill an answer", async () => {
  const related = WORDS.map((word) => `<li><a href="https://example.com/${word}">Why is the ${word} proxy slow?</a>`);
  const answer = "<h2>Speed</h2><p>The proxy is slow because it opens a connection for each request.</p>";
  const page = `<main>${filler()}${answer}</main><aside><h3>Related</h3><ul>${related.join("")}</ul></aside>`;
  const { text } = await ask(page, "Why is the proxy slow?");
  assert.ok(text.includes("opens a connection") && !text.includes("proxy slow?"), text);
});

Deno.test("a log's errors answer why the build failed", async () => {
  const lines = Array.from(
    { length: 900 },
    (_, at) => at % 2 ? `[${at}] build step done` : `build cache ${at} failed, retrying`,
  );
  for (
    const error of ["net.c:8: error: 'ctx' undeclared", "npm ERR! missing script", "KeyError: 'port'", "FAILED a.py::b"]
  ) {
    const { text, out_tokens } = await ask(lines.toSpliced(400, 0, error).join("\n"), "Why did the build fail?");
    assert.ok(text.includes(error) && out_tokens < 400, text);
  }
});

Deno.test("a thread's accepted answer and its top answer are found by their roles", async () => {
  const post = (title, mark) =>
    Array.from({ length: 12 }, (_, at) => ({ path: [title], text: `${mark}${at} ${prose(70)}` }));
  const others = [...post("Question by Al (score 90)", "q"), ...post("Answer by Cy (score 30)", "top")];
  const thread = [
    ...others,
    ...post("Accepted answer by Bo (score 5)", "ok"),
    ...post("Answer by Di (score 2)", "low"),
  ];
  const marks = async (blocks, question) => {
    const { text, notes } = await ask(blocks, question, { passthroughTokens: 0 });
    const found = text.match(/^[a-z]+(?=\d)/gm);
    return [[...new Set(found)].join(), found.length, notes.length];
  };
  assert.deepEqual(await marks(thread, "What is the accepted answer?"), ["ok", 12, 0]);
  assert.deepEqual(await marks(thread, "What does the highest-voted answer say?"), ["top", 12, 0]);
  assert.deepEqual(await marks(others, "Which answer was accepted?"), ["top", 12, 1]);
});
