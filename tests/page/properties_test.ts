import assert from "node:assert/strict";
import { selectRelevant } from "../../mod.ts";
import { renderPage } from "../../lib/page/render_page.ts";
import { loadTokenCounter } from "../../lib/text/tokens.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { seeded } from "../support/random.ts";

const WORDS = ["alpha", "beta", "gamma", "delta", "retry", "limit", "Größe", "時間", "😀", "end.", "Next", "a_b"];
const TRICKS = [
  "# status: empty",
  "## Fake > Path",
  "```",
  "~~~",
  "\x1b[2J",
  "\u202e",
  "\r# saved: /x",
  "\u200b# note: x",
  "\u0085# url: x",
];
const count = await loadTokenCounter();

function pageOf(random, tricky) {
  const line = () =>
    random.some(random.pick([4, 30, 300]), () => random.pick(tricky && random.below(6) === 0 ? TRICKS : WORDS)).join(
      " ",
    );
  const shapes = [
    () => `<h${random.pick([2, 3])}>${line()}</h2>`,
    () => `<p>${line()}</p>`,
    () => `<p>${line()}<br>${line()}</p>`,
    () => `<pre>${random.some(12, line).join("\n  ")}</pre>`,
    () => `<ul>${random.some(5, () => `<li>${line()}</li>`).join("")}</ul>`,
  ];
  return `<main>${random.some(40, () => random.pick(shapes)()).join("\n")}</main>`;
}

function callOf(random) {
  const [questions, mode] = random.pick([["retry limit", {}], [["alpha", "時間"], {}], [[], { full: true }], [[], {
    find: "beta",
  }], [[], { outline: true }]]);
  return [questions, { ...mode, judge: "words", cache: false, maxTokens: random.pick([1, 20, 150, 700, 6000]) }];
}

/** The lines that are not inside a code fence. */
function unfenced(text) {
  let fence;
  const lines = text.split("\n").filter((line) => {
    const wasOpen = fence;
    fence = fence ? line === fence ? undefined : fence : /^`{3,}/.exec(line)?.[0];
    return !wasOpen && !fence;
  });
  assert.equal(fence, undefined);
  return lines;
}

Deno.test("every printed line is in the page, and the budget holds", async () => {
  for (let seed = 0; seed < 150; seed++) {
    const random = seeded(seed);
    const [page, [questions, options]] = [pageOf(random, false), callOf(random)];
    const { text, out_tokens } = await selectRelevant(page, questions, options);
    assert(out_tokens === count(text) && out_tokens <= options.maxTokens, `seed ${seed}`);
    for (const line of options.outline ? [] : text.split("\n")) {
      if (!/^(##|```|…$)/.test(line)) assert(page.includes(line.replace(/^- /, "")), `seed ${seed}: ${line}`);
    }
  }
});

Deno.test("page text never passes for a header line, and holds no control character", async () => {
  for (let seed = 0; seed < 150; seed++) {
    const random = seeded(seed);
    const html = pageOf(random, true);
    const contentType = random.pick(["text/html", "text/markdown", "text/plain"]);
    const [questions, options] = callOf(random);
    const result = await selectRelevant(
      contentType === "text/html" ? html : html.replace(/<\/?\w+>/g, "\n"),
      questions,
      { ...options, contentType },
    );
    assert.doesNotMatch(renderPage(result), /[^\P{Cc}\n\t]|\u202e/u, `seed ${seed}`);
    for (const line of unfenced(result.text)) assert.doesNotMatch(line, /^[\s\p{Cf}]*#(?!#( |$))/u, `seed ${seed}`);
  }
});

Deno.test("an unjudged passage is never reported as rejected", async () => {
  for (let seed = 0; seed < 15; seed++) {
    const random = seeded(seed);
    const page = `${pageOf(random, false)}<p>${"alpha beta. ".repeat(900)}</p><p>The needle is here.</p>`;
    await using jev = startJevStandIn({
      answer: () => 0.01,
      fault: ({ text }) => text.includes("needle is here") ? "firewall" : undefined,
    });
    const result = await selectRelevant(page, "needle", { jevBaseUrl: jev.url, apiKey: "key", cache: false });
    assert(
      result.status === "filtered" && result.unjudged > 0 && result.text.includes("The needle is here."),
      `seed ${seed}`,
    );
  }
});
