import assert from "node:assert/strict";
import { fetchRelevant, renderPage } from "../../mod.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";
import { serve } from "../support/serve.ts";
import { filler, GUIDE, TIMEOUT } from "./guide.ts";

const RETRIES = "A failed request is retried 4 times.";
const OTHER = `<!doctype html><title>Other</title><main><h1>Other</h1>${
  filler(60)
}<h2>Retries</h2><p>${RETRIES}</p></main>`;
const html = (body) => () => new Response(body, { headers: { "content-type": "text/html" } });
const read = async (args, options) => {
  const { code, stdout, stderr } = await run([...args, "--json", "--judge", "words"], options);
  return { code, stderr, ...stdout && JSON.parse(stdout) };
};

Deno.test("URLs and files are ranked together, each passage under its source, and a failure is a note", async () => {
  await using site = serve({ "/guide": html(GUIDE) });
  const [guide, gone] = [`${site.url}/guide`, `${site.url}/gone`];
  const cwd = folderWith({ "other.html": OTHER });
  const result = await read([guide, gone, "other.html", "default timeout", "request retried"], { cwd });
  assert.deepEqual([result.code, result.status, result.error], [0, "filtered", ""]);
  const texts = Object.fromEntries(
    result.text.split(/^# source: /m).slice(1).map((part) => [part.split("\n")[0], part]),
  );
  assert(texts[guide].includes(TIMEOUT) && texts["other.html"].includes(RETRIES));
  assert.deepEqual(result.sources.map(({ url, title, blocks_kept }) => [url, title, blocks_kept > 0]), [
    [guide, "Guide", true],
    [gone, "", false],
    ["other.html", "Other", true],
  ]);
  assert.match(result.notes[0], /gone was not read: .*404/);

  const small = await read([guide, "other.html", "default timeout", "request retried", "--max-tokens", "110"], { cwd });
  assert(small.out_tokens <= 110 && small.text.includes(RETRIES), small.text);
  const none = await read([gone, `${gone}2`, "timeout"]);
  assert.deepEqual([none.code, none.status, none.notes.length], [1, "fetch_error", 2]);
});

Deno.test("sources are fetched side by side, and headers go to the first origin alone", async () => {
  const arrived = [Promise.withResolvers(), Promise.withResolvers()];
  const cookies = [];
  const waiting = (at) => async (request) => {
    cookies[at] = request.headers.get("cookie");
    arrived[at].resolve();
    await arrived[1 - at].promise;
    return new Response(`Text ${at}.`);
  };
  await using first = serve(waiting(0));
  await using second = serve(waiting(1));
  const result = await read([first.url, second.url, "--full", "--header", "Cookie: id=1"]);
  assert.deepEqual(cookies, ["id=1", null]);
  assert.equal(result.text, `# source: ${first.url}\nText 0.\n# source: ${second.url}\nText 1.`);
  assert.match(result.notes.join(), /without your headers/);
});

Deno.test("the last word is a question though a folder has its name, and a URL is never one", async () => {
  const cwd = folderWith({ "a.md": "Read the docs.", "b.md": "# B\n\nOther docs.", "docs/c.md": "# C\n\nMore." });
  const sourcesOf = async (...args) => (await read(args, { cwd })).sources.map(({ url }) => url);
  assert.deepEqual(await sourcesOf("a.md", "docs"), ["a.md"]);
  assert.deepEqual(await sourcesOf("a.md", "b.md", "docs"), ["a.md", "b.md"]);
  assert.deepEqual(await sourcesOf("a.md", "b.md", "--find", "docs"), ["a.md", "b.md"]);
  assert.deepEqual(await sourcesOf("a.md", "b.md", "--section", "B"), ["a.md", "b.md"]);
  assert.equal(
    (await read(["b.md", "docs", "--outline"], { cwd })).text.replace(/ \(.*/, ""),
    "# source: b.md\n- B #b\n- docs/c.md: C",
  );
  assert.deepEqual(await sourcesOf("a.md", "what", "http://127.0.0.1:1/"), ["a.md", "http://127.0.0.1:1/"]);
  assert.match((await read(["a.md", "c.md", "docs"], { cwd })).notes[0], /no file "c.md"/);
  assert.match((await read(["a.md", "http://127.0.0.1:1/"], { cwd })).stderr, /Give a question/);
});

Deno.test("Jev judges the passages of all sources", async () => {
  await using jev = startJevStandIn({
    answer: ({ text }) => text.includes(TIMEOUT) || text.includes(RETRIES) ? 0.9 : 0,
  });
  const cwd = folderWith({ "guide.html": GUIDE, "other.html": OTHER });
  const { stdout } = await run(["guide.html", "other.html", "limits"], { cwd, env: freshEnv(jev.env) });
  assert(stdout.includes("# judge: jev (2 confirmed") && stdout.includes(TIMEOUT) && stdout.includes(RETRIES), stdout);
});

Deno.test("the library takes paths as objects, and names options in its errors", async () => {
  const options = { judge: "words", cache: false };
  const result = await fetchRelevant([{ path: "LICENSE" }, "LICENSE "], [], { ...options, find: "merchantability" });
  assert.match(renderPage(result), /^# note: LICENSE was not read: [^]*^# source: LICENSE\n[^]*MERCHANTABILITY/m);
  for (
    const [bad, message] of [
      [{ outline: true }, "outline takes no question."],
      [{ maxTokens: -1 }, "maxTokens takes a whole number of at least 0; not -1."],
      [{ baseUrl: "x" }, 'baseUrl takes an absolute URL; not "x".'],
    ]
  ) await assert.rejects(fetchRelevant({ path: "LICENSE" }, "q", bad), { name: "UsageError", message });
});

Deno.test("a URL's password is in no output, and nothing of stdin is kept", async () => {
  await using site = serve({ "/guide": html(GUIDE) });
  for (const path of ["/guide", "/gone"]) {
    const { stdout, stderr } = await run([
      site.url.replace("//", "//me:hunter2@") + path,
      "timeout",
      "--judge",
      "words",
    ]);
    assert(stdout.includes(site.url + path) && !(stdout + stderr).includes("hunter2"));
  }
  const bare = await run([`me:hunter2@${site.url.slice(7)}/guide`, "--section", "Timeouts"]);
  const based = await run(["-", "--full", "--base-url", "http://me:hunter2@example.org/"], { stdin: GUIDE });
  assert(bare.stdout.includes(TIMEOUT) && based.stdout.includes("http://example.org/billing"));
  assert(!(bare.stdout + based.stdout).includes("hunter2"));
  await using jev = startJevStandIn();
  for (const variables of [{}, jev.env]) {
    const env = freshEnv({ ...variables, JEVFETCH_CACHE_DIR: folderWith() });
    assert((await run(["-", "default timeout"], { stdin: GUIDE, env })).stdout.includes(TIMEOUT));
    const kept = [...Deno.readDirSync(env.JEVFETCH_CACHE_DIR)].map(({ name }) => name);
    assert.deepEqual(kept.filter((name) => /documents|vectors|answers|pages/.test(name)), []);
  }
});
