import assert from "node:assert/strict";
import { findBrowser } from "../../lib/io/browser_find.ts";
import { searchJson } from "../../lib/search/search_json.ts";
import { renderSearch } from "../../lib/search/search_web.ts";
import { draw, makePdf } from "../formats/make_pdf.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { testNeeding } from "../support/needs.ts";
import { serve, typed } from "../support/serve.ts";
import { article, filler, scrapeAll, search, searchAmong, serveProviders, stall } from "./support.ts";

const QUERY = "lighthouse keeper";
const ANSWER = "The lighthouse keeper trims the wick at dusk, and logs every ship that passes the point before dawn.";
const keepsAnswer = ({ item, text }) => (item.passage ?? text).includes("wick") ? 0.9 : 0.1;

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
  assert.ok(Object.values(pages).every(({ content, charsTrimmed }) => content && charsTrimmed > 0));
  const text = renderSearch(outcome);
  assert.ok(text.length < 10_000, "the budget is a cap, not a quota");
  assert.equal(text.match(/^ {4}… \([\d,]+ more chars trimmed by --max-output\)\n {4}--- end ---$/gm).length, 3);
});

Deno.test("link targets follow the reader's rule, and code keeps all", async () => {
  const link = (name) => `<a href="https://${name}.example/">${name}</a>`;
  const code = "lighthouse = [keeper](https://code.example/)";
  const routes = {
    "/a": article("A", [`${ANSWER} It burns ${link("oil")} all night; see ${link("lamps")}.`, `<pre>${code}</pre>`]),
  };
  const targets = async (options) =>
    (await scrapeAll(routes, QUERY, options)).pages["/a"].content.match(/\w+(?=\.example)/g);
  assert.deepEqual(await targets({ filterChunks: true }), ["lamps", "code"]);
  assert.deepEqual(await targets({ filterChunks: true, links: "all" }), ["oil", "lamps", "code"]);
  assert.deepEqual(await targets({ links: "none" }), ["code"]);
});

Deno.test("JSON and YAML pages are read, and a chain of $refs costs neither the answer nor Jev's tokens", async () => {
  const schemas = Array.from(
    { length: 300 },
    (_, at) =>
      `    S${at}:\n      description: ${at === 7 ? ANSWER : filler(at + 1)[at].slice(0, 120)}\n` +
      `      properties:\n        next:\n          $ref: "#/components/schemas/S${at + 1}"\n`,
  );
  const routes = {
    "/api.yaml": typed("application/yaml", `openapi: 3.0.0\ncomponents:\n  schemas:\n${schemas.join("")}`),
    "/a.json": typed("application/json", JSON.stringify({ duty: ANSWER })),
  };
  await using jev = startJevStandIn({ answer: keepsAnswer });
  for (const options of [{}, { jev, filterChunks: true }]) {
    const { pages } = await scrapeAll(routes, QUERY, options);
    assert.deepEqual(Object.values(pages).map(({ content }) => content.includes(ANSWER)), [true, true]);
  }
  assert.ok(jev.inputTokens() < 60_000, String(jev.inputTokens()));
});

Deno.test("guesses find what the query's words do not, and reach neither the provider nor Jev", async () => {
  const answer = "A beacon's attendant polishes the zephyr lens each dawn.";
  await using site = serve({
    "/a": article("A", [ANSWER, ...filler(30, "lighthouse keeper"), "<h2>Lens</h2>", answer]),
  });
  await using server = serveProviders({ searxng: [{ url: `${site.url}/a`, title: "A", text: "Text." }] });
  await using jev = startJevStandIn({ answer: ({ text }) => text.includes("zephyr") ? 0 : 1 });
  const args = [QUERY, "--scrape", "--filter-chunks", "--allow-private", "--max-output", "1200"];
  const guesses = ["--expect", "beacon, attendant, quixotic"];
  const [alone, guessed] = await Promise.all([
    search(args, server.env()),
    search([...args, ...guesses], server.env()),
    search([...args, ...guesses], server.env({ ...jev.env, JEVFETCH_JUDGE: "jev" })),
  ]);
  assert.deepEqual(
    [alone, guessed].map(({ stdout }) => [answer, ANSWER, "# tip: --expect"].map((text) => stdout.includes(text))),
    [
      [false, true, true],
      [true, true, false],
    ],
  );
  assert.ok(jev.requests.length > 0);
  assert.doesNotMatch(
    [...jev.requests.map(({ text }) => text), ...server.asked.map(({ url }) => url)].join(),
    /quixotic/,
  );
});

Deno.test("a rare name of the query is printed, and one that no page has is reported", async () => {
  const routes = {
    "/a": article("A", filler(80).map((text) => `Which change fixed it? ${text}`)),
    "/b": article("B", [...filler(40), "Closes CVE-2031-40417.", ...filler(40, "lawn")]),
  };
  const present = await scrapeAll(routes, "Which change fixed CVE-2031-40417?");
  assert.deepEqual([present.pages["/b"].content.includes("CVE-2031-40417"), present.outcome.missing], [true, []]);
  const { outcome } = await scrapeAll(routes, "Which change fixed CVE-2031-99999?");
  assert.match(renderSearch(outcome), /^# not on the pages: CVE-2031-99999$/m);
  assert.deepEqual(searchJson(outcome)[0].missing, ["CVE-2031-99999"]);
});

Deno.test("chunkChars bounds a chunk, and maxChars what is read of a page", async () => {
  const routes = { "/a": article("A", filler(20)) };
  const pageWith = async (options) => (await scrapeAll(routes, QUERY, options)).pages["/a"];
  assert.deepEqual([
    (await pageWith({ chunkChars: 700 })).chunksTotal,
    (await pageWith({ chunkChars: 180 })).chunksTotal > 30,
  ], [10, true]);
  const { content, notes } = await pageWith({ maxChars: 1000 });
  assert.ok(content.length <= 1010 && content.includes("Note 0 "));
  assert.match(notes[0], /--max-chars/);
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

Deno.test("Jev filters chunks only on request, keeps them at one half, and what it fails on is counted", async () => {
  await using jev = startJevStandIn({
    answer: ({ item }) => String(item.passage ?? item).includes("wick") ? 0.5 : 0.49,
  });
  const scrape = async (options) =>
    (await scrapeAll({ "/a": article("A", [...filler(150), ANSWER.repeat(3)]) }, QUERY, {
      jev,
      filterChunks: true,
      ...options,
    })).pages["/a"];
  await scrape({ filterChunks: false });
  assert.equal(jev.requests.length, 0);
  assert.equal((await scrape()).content, `## A\n${ANSWER.repeat(3)}`);

  for (
    const [fault, options, cause] of [
      [({ text }) => text.includes("wick") ? "noAnswers" : undefined, {}, /Jev failed/],
      [() => "noCredits", {}, /Jev failed/],
      [undefined, { maxJevTokens: 2500 }, /--max-jev-tokens/],
    ]
  ) {
    jev.options.fault = fault;
    const { content, chunksUnjudged, filterError } = await scrape(options);
    assert.ok(content.includes(ANSWER) && chunksUnjudged > 0);
    assert.match(filterError, cause);
  }
  await assert.rejects(scrape({ judge: "jev", maxJevTokens: 2500 }), {
    name: "JevError",
    message: /of 151 passages went unjudged/,
  });
});

Deno.test("a PDF is filtered unless filtering is off, and one without text is a failure", async () => {
  await using jev = startJevStandIn({ answer: ({ text, item }) => item.url ? 1 : keepsAnswer({ item, text }) });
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
