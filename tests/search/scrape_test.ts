import assert from "node:assert/strict";
import { findBrowser } from "../../lib/io/browser_find.ts";
import { renderSearch } from "../../lib/search/search_web.ts";
import { draw, makePdf } from "../formats/make_pdf.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { testNeeding } from "../support/needs.ts";
import { serve, typed } from "../support/serve.ts";
import { article, filler, scrapeAll, searchAmong, stall } from "./support.ts";

const QUERY = "lighthouse keeper";
const ANSWER = "The lighthouse keeper trims the wick at dusk, and logs every ship that passes the point before dawn.";
const keepsAnswer = ({ text }) => text.includes("wick") ? 0.9 : 0.1;

Deno.test("an answer past 50,000 characters of the last page is printed, with its path and code", async () => {
  const code = "def keeper():\n    light( lighthouse )\n\n\treturn 1";
  const { outcome, pages } = await scrapeAll({
    "/a": article("A", filler(100, "first")),
    "/b": article("B", filler(100, "second")),
    "/c": article("C", [
      ...filler(200),
      "<h2>Duties</h2>",
      ANSWER,
      `<pre><code class="language-py">${code}</code></pre>`,
    ]),
  }, QUERY);
  assert.ok(pages["/c"].content.includes(`## C > Duties\n${ANSWER}\n\`\`\`py\n${code}\n\`\`\``));
  assert.ok(Object.values(pages).every(({ content, charsTrimmed }) => content.length > 500 && charsTrimmed > 0));
  const text = renderSearch(outcome);
  assert.ok(text.length <= 20_000 && text.length > 19_000);
  assert.equal(text.match(/^ {4}… \([\d,]+ more chars trimmed by --max-output\)\n {4}--- end ---$/gm).length, 3);
});

Deno.test("when room is short, only the best chunks keep their links' targets, and code keeps all", async () => {
  const link = (name) => ` <a href="https://${name}.example/">${name}</a>`;
  const code = "lighthouse = [keeper](https://code.example/)";
  const weak = filler(40).map((text, at) => text + link(`weak${at}`));
  const routes = { "/a": article("A", [ANSWER + link("best"), `<pre>${code}</pre>`, ...weak]) };
  const { outcome, pages: { "/a": { content } } } = await scrapeAll(routes, QUERY, { maxOutput: 6000 });
  assert.ok(content.includes("[best](https://best.example/)") && content.includes(code));
  assert.match(content, /week\. weak\d+$/m);
  assert.match(renderSearch(outcome), /! To save room/);
  const whole = await scrapeAll(routes, QUERY);
  assert.deepEqual([whole.pages["/a"].content.match(/\(https:\/\/weak/g).length, whole.outcome.notes], [40, []]);
});

Deno.test("the local filter drops weak chunks even when they would fit", async () => {
  const routes = { "/a": article("A", [...filler(10), ANSWER]) };
  const [whole, filtered] = [await scrapeAll(routes, QUERY), await scrapeAll(routes, QUERY, { filterChunks: true })];
  assert.equal(whole.pages["/a"].chunksKept, whole.pages["/a"].chunksTotal);
  assert.ok(filtered.pages["/a"].chunksKept < 6 && filtered.pages["/a"].content.includes(ANSWER));
  assert.equal(filtered.pages["/a"].charsTrimmed, 0);
});

Deno.test("the provider's excerpt, marked, stands in for a page that cannot be read", async () => {
  const failing = {
    "/forbidden": [typed("text/html", "No.", { status: 403 }), /403/],
    "/login": [typed("text/html", "No.", { status: 401 }), /login, which `jevfetch URL --header` can pass/],
    "/json": [typed("application/json", `{"lighthouse": 1}`), /^page is JSON, not prose$/],
    "/untyped-json": [typed("text/plain", `[{"lighthouse": 1}]`), /^page is JSON, not prose$/],
    "/image": [typed("image/png", new Uint8Array(99)), /not text/],
    "/empty": [typed("text/html", ""), /no text/],
    "/stalled": [stall, /within/],
    "/loop": [typed("text/html", "", { status: 302, headers: { location: "/loop" } }), /redirect|within/],
  };
  const routes = Object.fromEntries(Object.entries(failing).map(([path, [route]]) => [path, route]));
  const { outcome, pages } = await scrapeAll(routes, QUERY, { scrapeTop: 0, pageTimeoutMs: 3000 });
  for (const [path, [, cause]] of Object.entries(failing)) {
    assert.match(pages[path].scrapeError, cause);
    assert.equal(pages[path].content, `Excerpt of ${path}.`);
  }
  assert.match(renderSearch(outcome), /! scrape failed: .*403.*\n {4}--- provider excerpt \(/);
});

Deno.test("a page that is fetched early and turns out to be a copy is not waited for", async () => {
  await using site = serve({ "/a": article("A", [ANSWER]), "/copy": stall });
  const pages = ["/a", "/copy"].map((path) => ({ url: site.url + path, title: path, text: `${ANSWER} ${filler(1)}` }));
  const { results } = await searchAmong(pages, QUERY, {
    scrape: true,
    pageTimeoutMs: 3_600_000,
    signal: AbortSignal.timeout(30_000),
  });
  assert.deepEqual(results.map(({ duplicates, page }) => [duplicates, page.content.includes(ANSWER)]), [
    [[`${site.url}/copy`], true],
  ]);
});

Deno.test("with the encoder, both the plainest match and a paraphrase outlast what is trimmed", async () => {
  const paraphrase = "A man who tends the coastal beacon must keep its lamp burning for sailors all night.";
  const routes = {
    "/a": article("A", [...filler(60), ANSWER, ...filler(60, "lawn"), paraphrase, ...filler(60, "pond")]),
  };
  const { outcome, pages } = await scrapeAll(routes, QUERY, { judge: "local", maxOutput: 2500 });
  assert.equal(outcome.judge, "local");
  assert.deepEqual([ANSWER, paraphrase].map((text) => pages["/a"].content.includes(text)), [true, true]);
});

Deno.test("a result on a private address is not fetched unless that is allowed", async () => {
  const { pages, requests } = await scrapeAll({ "/a": article("A", [ANSWER]) }, QUERY, { allowPrivate: false });
  assert.match(pages["/a"].scrapeError, /private address/);
  assert.deepEqual(requests, []);
});

Deno.test("the top three are read, four at once, and never a backfilled one", async () => {
  let [open, most] = [0, 0];
  const gate = Promise.withResolvers();
  const slow = async () => {
    most = Math.max(most, ++open);
    if (open === 4) setTimeout(gate.resolve, 50);
    await gate.promise;
    open--;
    return typed("text/plain", ANSWER)();
  };
  const routes = Object.fromEntries([..."abcdef"].map((name) => [`/${name}`, slow]));
  assert.equal((await scrapeAll(routes, QUERY, { scrapeTop: 0 })).requests.length, 6);
  assert.equal(most, 4);
  assert.equal((await scrapeAll(routes, QUERY)).requests.length, 3);
  await using jev = startJevStandIn({ answer: ({ item }) => item.title === "/e" ? 1 : 0.4 });
  const { outcome, requests } = await scrapeAll(routes, QUERY, { jev, filter: true, minResults: 3 });
  assert.deepEqual([outcome.results.length, requests.map(({ path }) => path)], [3, ["/e"]]);
});

Deno.test("Jev sees each chunk once, with the end of the one before, which never prints", async () => {
  await using jev = startJevStandIn({ answer: keepsAnswer });
  const paragraphs = [...filler(40), ANSWER.repeat(3), ...filler(20, "later")];
  const { pages } = await scrapeAll({ "/a": article("A", paragraphs) }, QUERY, {
    jev,
    filterChunks: true,
    chunkChars: 400,
  });
  assert.equal(pages["/a"].content, `## A\n${ANSWER.repeat(3)}`);
  const batches = jev.requests.map(({ body }) => Object.values(body.state.chunks));
  assert.deepEqual(batches.map((batch) => batch.length).sort(), [13, 24, 24]);
  assert.deepEqual(batches.flat().map(({ text }) => text).sort(), paragraphs.map((text) => `## A\n${text}`).sort());
  const { context_before: context } = batches.flat().find(({ text }) => text.includes("wick"));
  assert.equal(context, "The hedge number 39 grew a little more that week.");
});

Deno.test("a batch that is too large is halved, and a failed one stays in, unjudged", async () => {
  const sizeOf = ({ body }) => Object.keys(body.questions).length;
  await using jev = startJevStandIn({ answer: keepsAnswer, fault: (one) => sizeOf(one) > 5 ? "tooLarge" : undefined });
  const scrape = async (options) =>
    (await scrapeAll({ "/a": article("A", [ANSWER.repeat(3), ...filler(29)]) }, QUERY, {
      jev,
      filterChunks: true,
      chunkChars: 400,
      ...options,
    })).pages["/a"];
  const counts = ({ chunksKept, chunksUnjudged }) => [chunksKept, chunksUnjudged];
  assert.deepEqual(counts(await scrape()), [1, 0]);
  jev.options.fault = (one) => sizeOf(one) === 6 ? "noAnswers" : undefined;
  assert.deepEqual(counts(await scrape()), [7, 6]);
  jev.options.fault = () => "noCredits";
  const unfiltered = await scrape();
  assert.deepEqual(counts(unfiltered), [30, 30]);
  assert.match(unfiltered.filterError, /Jev failed/);
  jev.options.fault = undefined;
  const limited = await scrape({ maxJevTokens: 2500 });
  assert.ok(limited.chunksUnjudged > 0 && limited.chunksKept === limited.chunksUnjudged + 1);
  assert.match(limited.filterError, /--max-jev-tokens/);
});

Deno.test("a PDF is filtered unless filtering is off, and one without text is a failure", async () => {
  await using jev = startJevStandIn({ answer: ({ text, item }) => item.url ? 1 : keepsAnswer({ text }) });
  const texts = ["The hedge grew a little more in the first week.", "The keeper trims the wick at dusk each day."];
  const routes = {
    "/a": typed("application/octet-stream", makePdf(texts.map((text, at) => [draw(72, 200 + 99 * at, text)]))),
    "/scan": typed("application/pdf", makePdf([[]])),
  };
  const { outcome, pages } = await scrapeAll(routes, QUERY, { jev, filter: true, chunkChars: 60 });
  assert.match(renderSearch(outcome), /--- PDF text \(1\/2 chunks kept, \d+ chars\) ---\n[^]*trims the wick/);
  assert.ok(pages["/scan"].scrapeError);
  assert.equal((await scrapeAll(routes, QUERY, { jev, chunkChars: 60 })).pages["/a"].chunksKept, 2);
});

Deno.test("an abort ends a search that is waiting for a page", async () => {
  const stop = new AbortController();
  const routes = { "/a": () => (stop.abort(new Error("enough")), stall()) };
  await assert.rejects(scrapeAll(routes, QUERY, { signal: stop.signal }), /enough/);
});

testNeeding(
  "a browser",
  findBrowser(),
  "a page that needs JavaScript is rendered, and a wall is reported",
  async () => {
    const challenge = "<title>Just a moment...</title><h1>Verify you are human</h1><script>1</script>";
    await using site = serve({
      "/app": `<div id="root"></div><script>root.textContent = ${JSON.stringify(ANSWER)}</script>`,
      "/wall": challenge,
    });
    const pages = ["/app", "/wall"].map((path) => ({ url: site.url + path, title: path, text: "An excerpt." }));
    const options = { scrape: true, filter: false, browser: true, pageTimeoutMs: 60_000 };
    const [app, wall] = (await searchAmong(pages, QUERY, options)).results.map(({ page }) => page);
    assert.equal(app.content, ANSWER);
    assert.match(wall.scrapeError, /bot check/);
    assert.equal(wall.content, "An excerpt.");
  },
);
