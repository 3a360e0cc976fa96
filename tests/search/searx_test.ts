import assert from "node:assert/strict";
import { testNeeding } from "../support/needs.ts";
import { freshEnv } from "../support/run.ts";
import { hasSearx, startSearx } from "../support/searx.ts";
import { serve } from "../support/serve.ts";
import { article, filler, search } from "./support.ts";

const QUERY = "when does the keeper trim the wick?";
const ANSWER = "The lighthouse keeper trims the wick at dusk, and logs every ship that passes the point before dawn.";

testNeeding("Debian's searx", hasSearx, "a search through a real searx", async (test) => {
  await using site = serve({
    "/garden": article("Garden", filler(60)),
    "/light": article("Light", [...filler(60), ANSWER]),
  });
  const row = (query, path, content) => ({ query, title: `Page ${path}`, url: site.url + path, content });
  await using searx = await startSearx([
    row(QUERY, "/garden", "A diary of hedges."),
    row(QUERY, "/light", "A keeper and his wick."),
    row(QUERY, "/gone", "A page that is gone."),
    row(`css "!rows" ":de" "!!g" "<3"`, "/light", "Found as text."),
  ]);
  const env = freshEnv({ SEARXNG_URL: `${searx.url}/` });

  await test.step("reads the pages and quotes the answer within the budget", async () => {
    const flags = ["--scrape", "--filter-chunks", "--allow-private", "--max-output", "4000"];
    const { code, stdout, stderr } = await search([QUERY, ...flags], env);
    assert.equal(code, 0, stderr);
    assert.ok(stdout.startsWith("[1] Page /light — 127.0.0.1") && stdout.includes(ANSWER) && stdout.length <= 4000);
    assert.match(stdout, /! scrape failed: .*404/);
    assert.match(stdout, /\n# judge: local \(no Jev key; ranked, not verified\)\n$/);
    assert.match(stderr, /^3 of 3 results kept/m);
  });

  await test.step("gives webctl's JSON fields, and reaches no private page by default", async () => {
    site.requests.length = 0;
    const { results: [best], stderr } = await search([QUERY, "--scrape", "--json", "--judge", "words"], env);
    assert.match(best.scrape_error, /private address/);
    assert.deepEqual([best.kept, best.engines, best.content, best.score], [true, ["searxng"], best.snippet, undefined]);
    assert.deepEqual([site.requests, stderr], [[], ""]);
  });

  await test.step("searches for words that it would take as commands", async () => {
    const { stdout } = await search(["css !rows :de !!g <3", "--urls-only", "--no-filter"], env);
    assert.equal(stdout, `${site.url}/light\n`);
  });

  await test.step("finds nothing without failing", async () => {
    assert.deepEqual((await search(["nothing", "--json"], env)).results, []);
  });
});
