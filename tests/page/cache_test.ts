import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { servePublic } from "../support/public_site.ts";
import { folderWith, freshEnv, run, start } from "../support/run.ts";
import { serve, typed } from "../support/serve.ts";
import { GUIDE, TIMEOUT } from "./guide.ts";

function cachedFiles(env, folder = `${env.HOME}/.cache`) {
  if (![...Deno.readDirSync(env.HOME)].some(({ name }) => name === ".cache")) return [];
  return [...Deno.readDirSync(folder)].flatMap(({ name, isFile }) =>
    isFile ? `${folder}/${name}` : cachedFiles(env, `${folder}/${name}`)
  );
}

/** Makes the cached pages older. */
function age(env, minutes) {
  for (const path of cachedFiles(env).filter((path) => path.includes("/pages/"))) {
    const entry = new TextDecoder().decode(Deno.readFileSync(path).subarray(32)).replace(
      /"storedAt":\d+/,
      `"storedAt":${Date.now() - minutes * 60_000}`,
    );
    Deno.writeFileSync(path, createHash("sha256").update(entry).digest());
    Deno.writeTextFileSync(path, entry, { append: true });
  }
}

Deno.test("a page is cached for 15 minutes, then revalidated, and used stale when the network is down", async () => {
  let version = "one";
  const page = (request) =>
    request.headers.get("if-none-match") === version
      ? new Response(null, { status: 304 })
      : typed("text/html", `<p>Version ${version}.</p>`, { headers: { etag: version } })();
  const site = servePublic({ "/": page });
  const read = async (...args) => (await run([site.url, "--full", ...args], site)).stdout;
  await read();
  age(site.env, 14);
  assert.match(await read(), /Version one/);
  assert.equal(site.requests.length, 1);
  age(site.env, 16);
  assert.match(await read(), /Version one/);
  assert.equal(site.requests[1].headers.get("if-none-match"), "one");
  version = "two";
  assert.match(await read(), /Version one/);
  assert.match(await read("--no-cache"), /Version two/);
  age(site.env, 16);
  assert.match(await read(), /Version two/);
  await site[Symbol.asyncDispose]();
  age(site.env, 180);
  assert.match(await read(), /# note: this is a copy from 3 hours ago.*\nVersion two/);
});

Deno.test("nothing is kept of a no-store page, a page behind a login, or under --no-cache", async () => {
  await using site = servePublic({
    "/": GUIDE,
    "/secret": typed("text/html", GUIDE, { headers: { "cache-control": "private, No-Store" } }),
  });
  for (
    const args of [[`${site.url}/secret`], [site.url, "--header", "Cookie: a=1"], [site.url, "--no-cache"], [
      "http://a:b@docs.example.org/",
    ]]
  ) {
    assert((await run([...args, "default timeout"], site)).stdout.includes(TIMEOUT));
    assert.deepEqual(cachedFiles(site.env).filter((path) => !path.includes("/native/")), []);
  }
});

Deno.test("a private address is fetched every time", async () => {
  let count = 0;
  await using site = serve({ "/": () => typed("text/plain", `Visit ${++count}.`)() });
  const env = freshEnv();
  await run([site.url, "--full"], { env });
  assert.match((await run([site.url, "--full"], { env })).stdout, /Visit 2/);
});

Deno.test("a warm, damaged, unwritable or missing cache gives the same result", async () => {
  await using site = servePublic({ "/": GUIDE });
  const read = (env) => run([site.url, "default timeout"], { env });
  const cold = await read(site.env);
  assert.match(cold.stdout, /# judge: local/);
  assert.deepEqual(await read(site.env), cold);
  for (const path of cachedFiles(site.env)) Deno.truncateSync(path, Deno.statSync(path).size >> 1);
  assert.deepEqual(await read(site.env), cold);
  const { HOME: _, ...homeless } = { ...site.env, TMPDIR: folderWith() };
  assert.deepEqual(await read(homeless), cold);
  assert.deepEqual(await read({ ...homeless, JEVFETCH_CACHE_DIR: `${folderWith({ file: "" })}/file/cache` }), cold);
  // The offline build's runtime makes one empty folder of its own.
  assert.deepEqual([...Deno.readDirSync(homeless.TMPDIR)].filter(({ name }) => !name.startsWith("deno-compile-")), []);
});

Deno.test("twenty runs share one cache, also after runs that were killed", async () => {
  await using site = servePublic({ "/": GUIDE });
  for (const delay of [100, 250, 400, 600]) {
    const child = start([site.url, "default timeout"], site);
    await new Promise((resume) => setTimeout(resume, delay));
    await Promise.try(() => child.kill("SIGKILL")).catch(() => {});
    await Promise.all([child.stdin.close(), child.output()]);
  }
  const runs = await Promise.all(Array.from({ length: 20 }, () => run([site.url, "default timeout"], site)));
  assert(runs[0].stdout.includes(TIMEOUT) && runs[0].stdout.includes("# judge: local"));
  for (const other of runs) assert.deepEqual(other, runs[0]);
});

Deno.test("a no-cache page is revalidated on every read", async () => {
  for (const rules of ["No-Cache", "public, max-age=0, must-revalidate"]) {
    let etag = "one";
    await using site = servePublic({
      "/": (request) =>
        request.headers.get("if-none-match") === etag
          ? new Response(null, { status: 304 })
          : typed("text/html", `<p>Version ${etag}.</p>`, { headers: { etag, "cache-control": rules } })(),
    });
    for (etag of ["one", "one", "two"]) assert((await run([site.url, "--full"], site)).stdout.includes(etag));
    assert.deepEqual(site.requests.map(({ headers }) => headers.get("if-none-match")), [null, "one", "one"]);
  }
});
