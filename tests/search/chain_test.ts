import assert from "node:assert/strict";
import { folderWith } from "../support/run.ts";
import { serve } from "../support/serve.ts";
import { page, search, serveProviders, stall } from "./support.ts";

const refuse = (status, headers) => () => new Response("", { status, headers });

Deno.test("with nothing set up, three keyless services are fused, and a failed one yields to DuckDuckGo", async () => {
  await using server = serveProviders({ exa: [page("a"), page("b")], tavily: [page("b")], ddg: [page("c")] });
  const { results, stderr } = await search(
    ["two", "words", "-g", "a secret need", "--no-filter", "--json"],
    server.env(),
  );
  assert.deepEqual(results.map(({ title, engines }) => [title, engines]), [
    ["Page b", ["exa", "tavily"]],
    ["Page a", ["exa"]],
    ["Page c", ["ddg"]],
  ]);
  assert.equal(results[0].content, "About b.");
  assert.equal("kept" in results[0], false);
  assert.equal(stderr, "! parallel: HTTP 500.\n");
  assert.ok(server.asked.every(({ body }) => /two.words/.test(body) && !body.includes("secret")));
});

Deno.test("once a provider is set up, no keyless service is asked, and each failure is explained", async () => {
  await using server = serveProviders({ searxng: refuse(403), "brave+key": refuse(401), exa: [page("a")] });
  const { code, stdout, stderr } = await search(["q"], server.env({ BRAVE_API_KEY: "key" }));
  assert.deepEqual([code, stdout, server.forms().sort()], [1, "", ["brave+key", "searxng"]]);
  assert.match(stderr, /searxng: HTTP 403.*brave\+key: the key was refused.*jevfetch auth.*BRAVE_API_KEY/);
});

Deno.test("--sources 1 is a chain that passes over an empty and a stalled provider", async () => {
  await using server = serveProviders({ exa: [], parallel: stall, tavily: [page("a")], ddg: [page("b")] });
  const { stdout, stderr } = await search(
    ["q", "--sources", "1", "--provider-timeout", "2", "--urls-only"],
    server.env(),
  );
  assert.equal(stdout, "https://a.example/\n");
  assert.deepEqual(server.forms(), ["exa", "parallel", "tavily"]);
  assert.match(stderr, /! parallel: .* within 2 s/);
});

Deno.test("finding nothing is a success", async () => {
  await using server = serveProviders({ ddg: [] });
  const { code, stdout } = await search(["q", "-p", "DuckDuckGo"], server.env());
  assert.deepEqual([code, stdout, server.forms()], [0, "No results.\n", ["ddg"]]);
});

Deno.test("a cooldown is shared between runs, listed, and ended by a new key or by hand", async () => {
  await using server = serveProviders({ "brave+key": refuse(402) });
  const env = server.env({ BRAVE_API_KEY: "old" });
  assert.match((await search(["q"], env)).stderr, /brave\+key: quota spent/);
  const cooling = await search(["q"], env);
  assert.deepEqual([cooling.code, server.asked.length], [1, 1]);
  assert.match(cooling.stderr, /cooling down for (4h|3h 59m) more, step 3 of 6.*cooldown clear/);
  assert.match((await search(["cooldown"], env)).stdout, /^brave\+key: cooling down/);
  await search(["q"], { ...env, BRAVE_API_KEY: "new" });
  assert.equal(server.asked.length, 2);
  assert.equal((await search(["cooldown", "clear", "brave"], env)).stdout, "brave+key: cleared\n");
  await search(["q"], env);
  assert.equal(server.asked.length, 3);
});

Deno.test("a saved key is not sent to a moved endpoint", async () => {
  await using server = serveProviders({ exa: [page("a")] });
  const keys = `${folderWith({ "keys.json": `{"exa_api_key": "saved"}` })}/keys.json`;
  assert.equal((await search(["q", "--keys-file", keys], server.env())).code, 0);
  assert.deepEqual(server.forms(), ["exa"]);
});

Deno.test("another program's ~/secrets/keys.json is passed over, and a damaged one of webctl's is an error", async () => {
  await using server = serveProviders({ exa: [page("a")] });
  const withFile = (files) =>
    search(["q", "-p", "exa"], server.env({ HOME: folderWith(files), JEVFETCH_JUDGE: "auto" }));
  for (
    const files of [{ "secrets/keys.json": "[]" }, { "secrets/keys.json": "sealed:" }, { "secrets/keys.json/a": "" }]
  ) {
    assert.match((await withFile(files)).stdout, /Page a[^]*\(no Jev key;/);
  }
  assert.match((await withFile({ "secrets/keys.json": `{"exa_api_key": "k",` })).stderr, /keys\.json: it is not JSON/);
});

Deno.test("a password in a provider's, a result's or a site's URL is in no output", async () => {
  await using stalled = serve(stall);
  await using server = serveProviders({
    exa: [{ url: "https://me:hunter2@a.example/", title: "A", text: "Text." }],
  });
  const withPassword = (url) => url.replace("//", "//me:hunter2@");
  const runs = await Promise.all([
    search(["q", "--provider-timeout", "0.2"], server.env({ SEARXNG_URL: withPassword(stalled.url) })),
    search(["q"], server.env({ SEARXNG_URL: "http://me:hunter2@" })),
    search(["q", "-p", "exa"], server.env()),
    search(["q", "--site", withPassword(server.url)], server.env()),
  ]);
  assert.deepEqual(runs.map(({ code }) => code), [1, 1, 0, 1]);
  assert.doesNotMatch(JSON.stringify(runs), /hunter2/);
});

Deno.test("a flag beats a variable, which beats a config file saved as UTF-16 with CRLF", async () => {
  await using server = serveProviders({ tavily: [page("a")], exa: [page("b")] });
  const yaml = "\ufeffprovider: Tavily\r\nsources: 1\r\nnum: 7\r\ncooldown:\r\n  steps: [1m, 1h30m]\r\n";
  const bytes = new Uint8Array(Uint16Array.from(yaml, (letter) => letter.charCodeAt(0)).buffer);
  const env = server.env({ HOME: folderWith({ "webctl/config.yaml": bytes }) });
  await search(["q"], env);
  await search(["q"], { ...env, WEBCTL_NUM: "8" });
  await search(["q", "-n", "9"], { ...env, WEBCTL_NUM: "8" });
  assert.deepEqual(server.asked.map(({ body }) => JSON.parse(body).max_results), [7, 8, 9]);
});

Deno.test("the command refuses what only it can be given, before any search", async () => {
  await using server = serveProviders({});
  const refusals = [
    [["q", "--json", "--urls-only"], 1, /--json and --urls-only/],
    [["q", "--scrape", "--summarize-model=small"], 1, /--summarize-model is not offered/],
    [["q", "--max-output", "-1"], 1, /--max-output takes a whole number/],
    [["q", "--filter-chunks"], 1, /--filter-chunks needs --scrape/],
    [["q", "-p", "brave"], 1, /brave needs BRAVE_API_KEY/],
    [["q", "--judge", "jev"], 2, /TYPESAFE_API_KEY is not set/],
  ];
  for (const [args, exitCode, message] of refusals) {
    const { code, stderr } = await search(args, server.env());
    assert.match(stderr, message);
    assert.equal(code, exitCode);
  }
  assert.deepEqual(server.asked, []);
});
