import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { draw, makePdf } from "../formats/make_pdf.ts";
import { GUIDE } from "../page/guide.ts";
import { servePublic } from "../support/public_site.ts";
import { commandLine, folderWith, freshEnv, run } from "../support/run.ts";
import { serve, typed } from "../support/serve.ts";

const PDF = makePdf([[draw(72, 72, "The port is 7700.")]]);
const below = (folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);
const LONG_AGO = new Date(2001, 0);

Deno.test("a private PDF is saved only if it has no text to read", async () => {
  const routes = {
    "/": typed("application/pdf", PDF),
    "/no-store": typed("application/pdf", PDF, { headers: { "cache-control": "no-store" } }),
    "/scan": typed("application/pdf", makePdf([[]])),
  };
  await using inner = serve(routes);
  await using site = servePublic(routes, { JEVFETCH_FILES_DIR: folderWith() });
  const read = async (...args) => (await run([...args, "--full"], site)).stdout;
  for (
    const args of [[inner.url], [`${site.url}/no-store`], [site.url, "--no-cache"], [site.url, "--header", "A: b"]]
  ) {
    assert.match(await read(...args), /7700/);
    assert.deepEqual(readdirSync(site.env.JEVFETCH_FILES_DIR), []);
  }
  for (const url of [site.url, `${inner.url}/scan`]) assert.match(await read(url), /^# saved: /m);
});

Deno.test("the oldest saved files make room, and cache clear removes them all, but no other file", async () => {
  const [old, recent, mine] = [`${"a".repeat(16)}.pdf`, `${"b".repeat(16)}.zip`, "thesis.pdf"];
  const folder = folderWith({ [old]: "", [recent]: "", [mine]: "" });
  for (const name of [old, recent, mine]) Deno.truncateSync(`${folder}/${name}`, 200 * 2 ** 20);
  for (const name of [old, mine]) Deno.utimeSync(`${folder}/${name}`, LONG_AGO, LONG_AGO);
  await using site = serve({ "/": typed("image/png", "\0") });
  const env = freshEnv({ JEVFETCH_FILES_DIR: folder });
  const { saved } = JSON.parse((await run([site.url, "--full", "--json"], { env })).stdout);
  assert.deepEqual(below(folder).sort(), [saved, `${folder}/${recent}`, `${folder}/${mine}`].sort());
  await run(["cache", "clear"], { env });
  assert.deepEqual(readdirSync(folder), [mine]);
});

Deno.test("a damaged ONNX Runtime is replaced, and killed runs' drafts are removed", async () => {
  const [env, cwd] = [freshEnv(), folderWith({ "guide.html": GUIDE })];
  const ask = async (question) =>
    assert.match((await run(["guide.html", question], { env, cwd })).stdout, /^# judge: local/m);
  await ask("default timeout");
  const library = below(`${env.HOME}/.cache`).find((path) => /libonnxruntime[^/]*$/.test(path));
  const [whole, { mtime }] = [Deno.readFileSync(library), Deno.statSync(library)];
  // With the modification time put back, only the change time shows the damage, and that counts whole seconds.
  await new Promise((resume) => setTimeout(resume, 1100));
  Deno.writeFileSync(library, whole.slice().fill(0, 1e5, 9e6));
  Deno.utimeSync(library, mtime, mtime);
  const drafts = [`${library}.0123abcd.tmp`, `${env.HOME}/.cache/jevfetch/drafts/${"a".repeat(64)}.0123abcd.tmp`];
  for (const draft of drafts) Deno.writeTextFileSync(draft, "half");
  Deno.utimeSync(drafts[1], LONG_AGO, LONG_AGO);
  await ask("how long is the wait for a reply");
  assert.equal(Buffer.compare(Deno.readFileSync(library), whole), 0);
  assert.deepEqual(drafts.filter(existsSync), []);
});

// A compiled program takes no preload.
if (commandLine().length > 1) {
  Deno.test("a library that does not load leaves no folder, and doctor says what it needs", async () => {
    const preload = `${folderWith({ "a.js": `Deno.dlopen = () => { throw new Error("no such module") }` })}/a.js`;
    const [env, command] = [freshEnv({ PATH: "" }), commandLine().toSpliced(-1, 0, "--preload", preload)];
    const { code, stdout } = await run(["doctor"], { env, command });
    assert.equal(code, 1);
    assert.match(stdout, /Encoder: .*no such module.*\n {2}Fix: .*Visual C\+\+.*macOS 13\.4/);
    assert.deepEqual(below(env.HOME).filter((path) => /onnx|jevfetch-\w+$/.test(path)), []);
  });
}
