import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { fetchRelevant, selectRelevant } from "../../mod.ts";
import { sourceOf } from "../../lib/page/source.ts";
import { findBrowser } from "../../lib/io/browser_find.ts";
import { testNeeding } from "../support/needs.ts";
import { servePublic } from "../support/public_site.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";
import { serve, typed } from "../support/serve.ts";
import { filler, GUIDE, PASSWORD, TIMEOUT } from "./guide.ts";

const redirect = (location, headers = {}) => () =>
  new Response(null, { status: 302, headers: { location, ...headers } });

Deno.test("a question gets its passage under the header lines", async () => {
  await using site = serve({ "/guide": GUIDE });
  const { code, stdout, stderr } = await run([`${site.url}/guide`, "What is the default timeout?"]);
  const lines = stdout.split("\n");
  assert.deepEqual([code, stderr], [0, ""]);
  assert.equal(lines[0], `# jevfetch: ${site.url}/guide`);
  assert.equal(
    lines[1],
    "# status: filtered (blocks are quoted from the page; '##' lines are the page's heading path)",
  );
  assert.match(lines[2], /^# \d+\/\d+ blocks, \d+ of \d+ tokens$/);
  assert.equal(lines[3], "# judge: local (no Jev key; ranked, not verified)");
  assert.match(lines[5], /^# more: \w+ #\S+/);
  assert(lines.indexOf(TIMEOUT) > lines.indexOf("## Guide > Timeouts"));
  assert(stdout.endsWith("\n") && !stdout.endsWith("\n\n"));
});

Deno.test("the encoder finds an answer that shares no rare word with the question", async () => {
  const args = ["-", "How does my team get a lost login password back?", "--max-tokens", "150"];
  assert((await run(args, { stdin: GUIDE })).stdout.includes(PASSWORD));
  const { stdout } = await run([...args, "--judge", "words"], { stdin: GUIDE });
  assert(stdout.includes("# judge: words (ranked, not verified)") && !stdout.includes(PASSWORD));
});

Deno.test("JSON starts with the fourteen fields of 0.1.3, and a row brings its header", async () => {
  const result = JSON.parse((await run(["-", "Platinum", "--json"], { stdin: GUIDE })).stdout);
  assert.equal(
    Object.keys(result).slice(0, 14).join(" "),
    "status text url doc_tokens out_tokens blocks_total blocks_kept rendered jev_input_tokens jev_cached_input_tokens " +
      "jev_requests model error saved",
  );
  assert(Object.values(result).every((value) => value !== null));
  assert(result.text.includes("Plan | Uploads a day\n") && result.text.includes("Platinum | 9000"));
  assert(result.out_tokens <= 1000);
});

Deno.test("several questions share one call, and one without a match is named", async () => {
  const { stdout } = await run(["-", "default timeout", "forgotten passphrases", "zebra", "--judge=words"], {
    stdin: GUIDE,
  });
  assert(stdout.includes(TIMEOUT) && stdout.includes(PASSWORD));
  assert(stdout.includes('# note: no word of "zebra" is on the page'));
});

Deno.test("no_match offers the outline and the promising links", async () => {
  const { stdout, code } = await run(["-", "Where are invoices?", "--base-url", "https://example.org/"], {
    stdin: GUIDE,
  });
  assert.equal(code, 0);
  assert(stdout.includes("# status: no_match"));
  assert(
    stdout.includes(
      "# outline: Guide #top; Timeouts #timeouts; Limits #limits; Accounts #accounts; Reports #section-5\n",
    ),
  );
  assert(stdout.includes("# links: [accounting pages](https://example.org/billing/invoices)\n"));
});

Deno.test("a question in another language gets advice", async () => {
  for (
    const [question, language] of [["기본 timeout 값은 무엇입니까?", "Korean"], ["Wie lang ist der Timeout?", "German"]]
  ) {
    const { notes } = await selectRelevant(GUIDE, question, { judge: "words" });
    assert.match(notes.join(), new RegExp(`question is in ${language} and the page in English`));
  }
  assert.deepEqual((await selectRelevant(GUIDE, "timeout die", { judge: "words" })).notes, []);
});

Deno.test("a URL's fragment favours its section", async () => {
  await using site = serve({ "/": GUIDE });
  const read = async (fragment) =>
    (await run([site.url + fragment, "weekly report owner", "--max-tokens", "150"])).stdout;
  assert.match(await read("/#timeouts"), /^## Guide > Timeouts$/m);
  assert.doesNotMatch(await read("/#accounts"), /^## Guide > Timeouts$/m);
});

Deno.test("a short page passes through, an empty one is empty, and a missing one is an error", async () => {
  await using site = serve({
    "/short": "<h1>Ports</h1><p>It listens on 7700.</p>",
    "/empty": "<html><body></body></html>",
  });
  const [short, empty, missing] = await Promise.all(
    ["short", "empty", "gone"].map((path) => run([`${site.url}/${path}`, "port?"])),
  );
  assert.match(
    short.stdout,
    /# status: passthrough .*\n# 1\/1 blocks, (\d+) of \1 tokens\n## Ports\nIt listens on 7700.\n$/,
  );
  assert.match(empty.stdout, /^# jevfetch: \S+\n# status: empty \(.*\)\n$/);
  assert.match(
    missing.stdout,
    /# status: fetch_error .*\n# error: HTTPStatusError: The server answered 404 Not Found.\n$/,
  );
  assert.deepEqual([short.code, empty.code, missing.code], [0, 0, 1]);
});

Deno.test("a binary file is saved under the hash of its URL", async () => {
  const bytes = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 1, 2);
  await using site = serve({ "/logo": typed("image/png", bytes) });
  const [url, folder] = [`${site.url}/logo`, `${folderWith()}/saved`];
  const { stdout, code } = await run([url, "what?"], { env: freshEnv({ JEVFETCH_FILES_DIR: folder }) });
  const path = `${folder}/${createHash("sha1").update(url).digest("hex").slice(0, 16)}.png`;
  assert.equal(code, 1);
  assert(stdout.includes("# error: UnsupportedContent: image/png") && stdout.includes(`\n# saved: ${path}\n`));
  assert.deepEqual(Deno.readFileSync(path), bytes);
  assert.equal(Deno.statSync(folder).mode & 0o777, 0o700);
  const blocked = await run([url, "what?"], { env: freshEnv({ JEVFETCH_FILES_DIR: `${path}/below` }) });
  assert.match(blocked.stdout, /# error: UnsupportedContent: .*; could not save it: /);
});

Deno.test("redirects with cookies and meta refreshes are followed, and the final URL is shown", async () => {
  await using site = serve({
    "/": (request) =>
      (request.headers.get("cookie") === "seen=1"
        ? redirect("/old")
        : redirect("/", { "set-cookie": "seen=1; Path=/" }))(),
    "/old": '<meta http-equiv="refresh" content="0; url=/new"><p>Moved.</p>',
    "/new": "<p>It listens on 7700.</p>",
  });
  assert((await run([site.url, "port?"])).stdout.endsWith(`# url: ${site.url}/new\nIt listens on 7700.\n`));
});

Deno.test("Markdown is asked for, and a page's Markdown form is read unless it holds less", async () => {
  const page = (name) =>
    `<link rel="alternate" type="text/markdown" href="/${name}.md"><p>From the HTML form of the page.</p>`;
  await using site = serve({
    "/a": page("a"),
    "/a.md": typed("text/markdown", "From the Markdown form of the page."),
    "/b": page("b"),
    "/b.md": typed("text/markdown", "Stub."),
    "/c": page("c"),
  });
  assert.match((await run([`${site.url}/a`, "--full"])).stdout, /From the Markdown form/);
  assert.match(site.requests[0].headers.get("accept"), /^text\/markdown/);
  for (const name of ["b", "c"]) {
    assert.match((await run([`${site.url}/${name}`, "--full"])).stdout, /From the HTML form/);
  }
});

Deno.test("a GitHub blob is read from its raw form", async () => {
  await using site = servePublic({ "/owner/repo/main/src/a.py": typed("text/plain", "def a():\n    return 1\n") });
  const { stdout } = await run(["http://github.com/owner/repo/blob/main/src/a.py#L2", "--full"], site);
  assert(
    stdout.includes("# url: http://raw.githubusercontent.com/owner/repo/main/src/a.py\n") &&
      stdout.includes("def a():\n    return 1"),
  );
});

Deno.test("walls are errors, not short pages", async () => {
  await using site = serve({
    "/check": typed("text/html", "<p>Wait.</p>", { status: 403, headers: { "cf-mitigated": "challenge" } }),
    "/login": '<title>Sign in</title><h1>Sign in</h1><form><input name="user"><input type="password"></form>',
    "/app":
      '<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div><script src="a.js"></script>',
  });
  for (const [path, name] of [["check", "BotChallenge"], ["login", "LoginRequired"], ["app", "JavaScriptRequired"]]) {
    const { stdout, code } = await run([`${site.url}/${path}`, "what?", "--no-render"]);
    assert(code === 1 && stdout.includes(`# error: ${name}: `), stdout);
  }
});

Deno.test("the user's headers go to their origin and no other", async () => {
  await using other = serve({ "/": "<p>Elsewhere.</p>" });
  await using site = serve({ "/": redirect("/next"), "/next": redirect(other.url) });
  assert.match((await run([site.url, "--full", "--header", "X-Token: a:b"])).stdout, /Elsewhere/);
  assert.deepEqual([...site.requests, ...other.requests].map(({ headers }) => headers.get("x-token")), [
    "a:b",
    "a:b",
    null,
  ]);
});

Deno.test("files are read only under the working folder, and not by a sensitive name", async () => {
  const outer = folderWith({
    "outside.md": "Outer.",
    "work/notes.md": "Inner.",
    "work/.ENV": "KEY=1",
    "work/docs/a.md": "A.",
  });
  Deno.symlinkSync(`${outer}/outside.md`, `${outer}/work/link.md`);
  Deno.symlinkSync(".ENV", `${outer}/work/alias.txt`);
  const read = async (name) => (await run([name, "--full"], { cwd: `${outer}/work` })).stdout;
  assert.match(await read("notes.md"), /\nInner.\n$/);
  for (const name of ["../outside.md", "link.md", ".ENV", "alias.txt", ".."]) {
    assert.match(await read(name), /# error: RefusedFile: /);
  }
  assert.match(await read("setup.py"), /# error: FileNotFound: /);
});

Deno.test("a word is a host only if it cannot be meant as a file", () => {
  const urls = {
    "example.org": "https://example.org",
    "docs.rs/serde": "https://docs.rs/serde",
    "heise.de": "https://heise.de",
    "localhost:3000/a": "http://localhost:3000/a",
    "127.0.0.1": "http://127.0.0.1",
    "[::1]:80": "http://[::1]:80",
    "ftp://example.org": "ftp://example.org",
  };
  for (const [word, url] of Object.entries(urls)) assert.deepEqual(sourceOf(word), { given: word, url });
  for (const file of ["notes.md", "setup.py", "report.docx", "a/b.html", "./x.org", "C:\\a.txt", "NEWS"]) {
    assert.deepEqual(sourceOf(file), { given: file, path: file });
  }
});

Deno.test("usage errors exit 2 and name the cause on stderr", async () => {
  const mistakes = [
    [[], "Give a page"],
    [["-"], "Give a question"],
    [["-", " "], "The question is empty"],
    [["-", "q", "--js"], "Unknown flag --js"],
    [["-", "q", "--judge", "x"], "--judge takes one of"],
    [["-", "q", "--max-tokens", "-1"], "--max-tokens takes a whole number"],
    [["-", "--full", "--outline"], "cannot be used together"],
    [["-", "--pages", "x"], "--pages takes page numbers"],
    [["-", "q", "--header", "a: b\r\nc: d"], "A header is written"],
  ];
  for (const [args, cause] of mistakes) {
    const { code, stdout, stderr } = await run(args);
    assert(code === 2 && stdout === "" && stderr.includes(cause), stderr);
  }
  assert.equal((await run(["-", "--force does what?"], { stdin: "Text." })).code, 0);
  assert.match((await run(["--version"])).stdout, /^\d+\.\d+\.\d+\n$/);
  assert.match((await run(["-h"])).stdout, /Examples:/);
});

Deno.test("the library needs leave for a private address, takes blocks, and can be aborted", async () => {
  await using site = serve({
    "/": filler(2),
    "/slow": (request) => new Promise((end) => request.signal.onabort = () => end(new Response())),
  });
  assert.match((await fetchRelevant(site.url, "queue")).error, /^RefusedAddress: /);
  assert.equal(site.requests.length, 0);
  assert.equal((await fetchRelevant(site.url, "queue", { allowPrivate: true })).status, "passthrough");
  assert.match((await fetchRelevant("README.md", "queue")).error, /^InvalidURL: /);
  await assert.rejects(
    fetchRelevant(`${site.url}/slow`, "q", { allowPrivate: true, signal: AbortSignal.timeout(50) }),
    { name: "TimeoutError" },
  );
  const blocks = [{ text: "One.", path: ["A", "B"] }, { text: "Two.", path: ["A", "C"] }];
  assert.equal((await selectRelevant(blocks, "one")).text, "## A > B\nOne.\n## A > C\nTwo.");
});

Deno.test("each part of a two-part question gets its passages", async () => {
  const question =
    "Is the ledger listed in the weekly report with its owner and team, and what about passphrases administrator?";
  assert((await selectRelevant(GUIDE, question, { judge: "words", maxTokens: 110 })).text.includes(PASSWORD));
});

testNeeding("Chromium", findBrowser(), "a fragment that is a script's route reaches the browser", async () => {
  await using site = serve({
    "/": `<main>${
      filler(9)
    }</main><script>if (location.hash === "#/guide") document.body.innerHTML = "<p>The guide.</p>"</script>`,
  });
  assert.match(
    (await run([`${site.url}/#/guide`, "--full"])).stdout,
    /rendered with a headless browser\nThe guide.\n$/,
  );
});
