import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { findBrowser } from "../../lib/io/browser_find.ts";
import { browserTest, scripted } from "../page/browser/support.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { folderWith, run, start } from "../support/run.ts";
import { serve } from "../support/serve.ts";
import { connect, testEachRevision } from "./mcp_client.ts";

const FILLER = Array.from(
  { length: 55 },
  (_, at) => `<h2>Topic ${at}</h2><p>${`Gardens need water ${at}. `.repeat(8)}</p>`,
);
const PAGE = `<main><h1>Guide</h1>${FILLER.join("")}<h2>Timeouts</h2><p>The default timeout is 30 seconds.</p></main>`;
const QUESTION = "What is the default timeout?";
const PROJECT = {
  "retry.py": "def retry_request(send):\n    for attempt in range(3):\n        send()\n",
  "notes.md": "# Notes\n\nThe port is 7700.\n",
  ".env": "PORT=7700\n",
};

function assertRefused({ text, isError }, pattern) {
  assert.match(text, pattern);
  assert.equal(isError, true);
}

testEachRevision("the three tools are read-only, and read_page gives what the command prints", async (connect) => {
  await using site = serve({ "/": PAGE });
  await using mcp = await connect({ flags: ["--allow-private"] });
  const { tools } = await mcp.client.listTools();
  assert.deepEqual(
    tools.map(({ name, annotations, inputSchema }) => [name, annotations.readOnlyHint, inputSchema.required]),
    [["read_page", true, ["url"]], ["search_code", true, undefined], ["search_web", true, ["query"]]],
  );
  const progress = [];
  const asked = await mcp.call("read_page", { url: site.url, question: QUESTION }, {
    onprogress: (step) => progress.push(step),
  });
  assert.deepEqual(asked, { text: (await run([site.url, QUESTION])).stdout, isError: false });
  assert.match(asked.text, /30 seconds/);
  assert.equal(progress[0].message, "Read a page");

  const modes = [{ section: "Timeouts" }, { find: "30 sec", question: "", section: "" }, { full: true, max_tokens: 0 }];
  for (const { text } of await Promise.all(modes.map((mode) => mcp.call("read_page", { url: site.url, ...mode })))) {
    assert.match(text, /status: passthrough[^]*30 seconds/);
  }
  assert.match((await mcp.call("read_page", { url: site.url, outline: true })).text, /Topic 7/);
  assertRefused(await mcp.call("read_page", { url: `${site.url}/gone`, full: true }), /fetch_error[^]*404/);
  assertRefused(await mcp.call("read_page", { url: site.url }), /Give a question/);
  assertRefused(await mcp.call("read_page", { url: site.url, full: true, allowPrivate: true }), /allowPrivate/);
});

Deno.test("without --allow-private, no tool reaches loopback", async () => {
  await using site = serve({ "/": PAGE });
  await using mcp = await connect();
  assertRefused(await mcp.call("read_page", { url: site.url, question: QUESTION }), /allow-private/);
  assertRefused(await mcp.call("search_web", { site: site.url, query: QUESTION }), /allow-private/);
  assert.deepEqual(site.requests, []);
});

testEachRevision("files and code are read only under the client's roots, as they are now", async (connect) => {
  const [cwd, root, other] = [folderWith(PROJECT), folderWith(PROJECT), folderWith(PROJECT)];
  Deno.symlinkSync(other, `${root}/link`);
  const roots = [root];
  await using mcp = await connect({ cwd, roots });
  const search = (root) => mcp.call("search_code", { question: "Where is a request retried?", root });
  assert.match((await search()).text, /def retry_request[^]*End context\./);
  for (const outside of [cwd, "..", "link"]) assertRefused(await search(outside), /outside/);
  for (const url of ["notes.md", pathToFileURL(`${root}/notes.md`).href]) {
    assert.match((await mcp.call("read_page", { url, full: true })).text, /7700/);
  }
  for (const url of [`${cwd}/notes.md`, "link/notes.md", ".env", "-"]) {
    assertRefused(await mcp.call("read_page", { url, full: true }), /RefusedFile|FileNotFound/);
  }
  roots.push(other);
  assert.match((await search(other)).text, /def retry_request/);
});

Deno.test("search_code follows edits in the working folder, and sends no code without consent", async () => {
  await using jev = startJevStandIn();
  const cwd = folderWith(PROJECT);
  await using mcp = await connect({ cwd, env: jev.env });
  assert.match((await mcp.call("search_code", { question: "retry a request" })).text, /range\(3\)/);
  Deno.writeTextFileSync(`${cwd}/retry.py`, PROJECT["retry.py"].replace("3", "5"));
  assert.match((await mcp.call("search_code", { question: "retry a request" })).text, /range\(5\)/);
  assert.deepEqual(jev.requests, []);
});

Deno.test("search_code takes guesses and patterns, and navigates, as jg does", async () => {
  const cwd = folderWith(PROJECT);
  await using mcp = await connect({ cwd });
  const calls = [
    [{ question: "persist", expect: "retry" }, ["persist", "--expect", "retry"]],
    [{ patterns: ["range"] }, ["-e", "range"]],
    [{ refs: "retry_request" }, ["--refs", "retry_request"]],
    [{ show: "retry.py:2" }, ["--show", "retry.py:2"]],
  ];
  for (const [input, args] of calls) {
    const { text } = await mcp.call("search_code", input);
    assert.equal(text, (await run(["grep", ...args], { cwd })).stdout);
    assert.match(text, /retry_request/);
  }
  assert.match((await mcp.call("search_code", { outline: "retry.py" })).text, /retry_request/);
  assertRefused(await mcp.call("search_code", { outline: ".." }), /outside/);
  assertRefused(await mcp.call("search_code", { refs: "a", question: "b" }), /cannot go with a question/);
  assertRefused(await mcp.call("search_code", {}), /blank/);
});

Deno.test("search_web quotes the pages that it finds", async () => {
  await using site = serve({
    "/guide": PAGE,
    "/search": () =>
      Response.json({ results: [{ url: `${site.url}/guide`, title: "Guide", content: "About timeouts" }] }),
  });
  await using mcp = await connect({ flags: ["--allow-private"], env: { SEARXNG_URL: site.url } });
  const { text, isError } = await mcp.call("search_web", { query: QUESTION });
  assert.match(text, /The default timeout is 30 seconds/);
  assert.equal(isError, false);
});

testEachRevision(
  "a cancelled call drops its request, Jev's failure is a tool result, and the server goes on",
  async (connect) => {
    const [stop, dropped] = [new AbortController(), Promise.withResolvers()];
    await using jev = startJevStandIn({ fault: ({ index }) => index === 0 ? "noCredits" : undefined });
    await using site = serve({
      "/": PAGE,
      "/slow": () =>
        new Response(
          new ReadableStream({
            start: (body) => (body.enqueue(new Uint8Array(9)), stop.abort()),
            cancel: dropped.resolve,
          }),
        ),
    });
    await using mcp = await connect({ flags: ["--allow-private", "--judge", "jev"], env: jev.env });
    await assert.rejects(mcp.call("read_page", { url: `${site.url}/slow`, full: true }, { signal: stop.signal }));
    await dropped.promise;
    assertRefused(await mcp.call("read_page", { url: site.url, question: QUESTION }), /^JevError: 402/);
    assert.match((await mcp.call("read_page", { url: site.url, question: QUESTION })).text, /judge: jev[^]*30 seconds/);
  },
);

Deno.test("the server passes over a line that is not MCP, and ends when its input does", async () => {
  const server = start(["mcp"]);
  const input = server.stdin.getWriter();
  await input.write(new TextEncoder().encode('not json\n{"jsonrpc":"2.0","id":1,"method":"ping"}\n'));
  const output = server.stdout.pipeThrough(new TextDecoderStream()).getReader();
  assert.deepEqual(JSON.parse((await output.read()).value), { jsonrpc: "2.0", id: 1, result: {} });
  await input.close();
  assert.equal((await server.status).code, 0);
  await Promise.all([output.cancel(), server.stderr.cancel()]);
});

Deno.test("a mistake in a call is worded with the tool's own arguments", async () => {
  await using mcp = await connect({ cwd: folderWith(PROJECT) });
  for (const input of [{}, { outline: true, full: true }, { question: "port?", from: 2 }, { pages: "x" }]) {
    const refusal = await mcp.call("read_page", { url: "notes.md", ...input });
    assertRefused(refusal, /^UsageError: /);
    assert.doesNotMatch(refusal.text, /--[a-z]|maxTokens/);
  }
});

browserTest("calls that render at once share one browser, but not their cookies", async () => {
  const folder = folderWith({ chrome: `#!/bin/sh\necho >> "$0.starts"\nexec ${findBrowser()} "$@"\n` });
  Deno.chmodSync(`${folder}/chrome`, 0o755);
  const allAsked = Promise.withResolvers();
  let asked = 0;
  await using site = serve({
    "/": scripted(
      `document.cookie = location.search.slice(1) + "=1"; fetch("/wait").then(() => show(document.cookie))`,
    ),
    "/wait": () => (++asked === 3 && allAsked.resolve(), allAsked.promise.then(() => new Response("go"))),
  });
  await using mcp = await connect({ flags: ["--allow-private"], env: { JEVFETCH_CHROME: `${folder}/chrome` } });
  await Promise.all(["a", "b", "c"].map(async (name) => {
    const { text } = await mcp.call("read_page", { url: `${site.url}/?${name}`, full: true });
    assert.match(text, new RegExp(`\n${name}=1\n$`));
  }));
  assert.equal(Deno.readTextFileSync(`${folder}/chrome.starts`), "\n");
});
