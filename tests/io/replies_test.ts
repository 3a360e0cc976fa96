import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { zstdCompressSync } from "node:zlib";
import { withoutPassword } from "../../lib/io/http.ts";
import { decodeZstd } from "../../lib/io/zstd.ts";
import { PageLoader } from "../../lib/page/load.ts";
import { servePublic, serveRaw } from "../support/public_site.ts";
import { freshEnv, run } from "../support/run.ts";
import { serve, typed } from "../support/serve.ts";

const PAGE = "<p>It listens on 7700.</p>";
const moved = (location, ...cookies) => () =>
  new Response(null, {
    status: 302,
    headers: [["location", location], ...cookies.map((cookie) => ["set-cookie", cookie])],
  });

Deno.test("a Refresh header leads on from an empty page, with its cookies, and also from the cache", async () => {
  await using site = servePublic({
    "/": typed("text/html", "", { headers: { refresh: "0;URL='/caf\xc3\xa9'", "set-cookie": "seen=1" } }),
    "/caf%c3%a9": (request) => typed("text/html", request.headers.get("cookie") === "seen=1" ? PAGE : "No.")(),
    "/slow": typed("text/html", "<p>Status: up.</p>", { headers: { refresh: "300; url=/" } }),
  });
  for (const _ of [1, 2]) assert.match((await run([site.url, "--full"], site)).stdout, /# url: .*caf.*\nIt listens/);
  assert.equal(site.requests.length, 2);
  assert.match((await run([`${site.url}/slow`, "--full"], site)).stdout, /Status: up/);
});

Deno.test("cookies follow their domain, path and expiry along redirects, beside the user's own", async () => {
  await using site = servePublic({
    "/": moved("http://login.example.org/in", "host=1", "wide=1; Domain=example.org", "suffix=1; Domain=org"),
    "/in": moved("http://other.org/out", "gone=1; Domain=example.org; Max-Age=0", "p=1; Domain=example.org; Path=/x"),
    "/out": moved("http://docs.example.org/end", "foreign=1; Domain=example.org"),
    "/end": PAGE,
  });
  await run([site.url, "--full", "--header", "Cookie: host=mine"], site);
  assert.deepEqual(site.requests.map(({ headers }) => headers.get("cookie")), [
    "host=mine",
    "wide=1",
    null,
    "host=mine; wide=1",
  ]);
});

Deno.test("a page that is refused as Markdown is asked for again without it", async () => {
  await using site = serve((request) => {
    const status = Number(new URL(request.url).pathname.slice(1)) || 404;
    const refuses = status === 404 && request.url.includes("missing") || /markdown/.test(request.headers.get("accept"));
    return refuses ? new Response(null, { status }) : typed("text/html", PAGE)();
  });
  for (const status of [404, 406]) assert.match((await run([`${site.url}/${status}`, "--full"])).stdout, /7700/);
  for (const path of ["missing", "missing.txt"]) {
    assert.match((await run([`${site.url}/${path}`, "--full"])).stdout, /answered 404/);
  }
  assert.deepEqual(site.requests.slice(4).map(({ path }) => path), ["/missing", "/missing", "/missing.txt"]);
});

Deno.test("headers that the runtime refuses are named as the cause", async () => {
  for (const lines of ["A: b\r\n  folded\r\n", "A b: c\r\n", "A: b\r\n".repeat(300), "Content-Length: 3\r\n"]) {
    await using server = serveRaw(({ write }) => write(`HTTP/1.1 200 OK\r\n${lines}Content-Length: 2\r\n\r\nHi`));
    const { stdout } = await run([server.url, "--full"]);
    assert.match(stdout, /# error: ProtocolError: .* answered, but its reply's headers cannot be read/);
  }
});

Deno.test("zstd is decoded within the limit, and damage to it is refused", async () => {
  const text = new TextEncoder().encode(Array.from({ length: 40_000 }, (_, n) => n * n).join(" "));
  const packed = new Uint8Array(zstdCompressSync(text, { params: { 201: 1 } })); // With a checksum.
  assert.deepEqual(await decodeZstd(packed, text.length), text);
  assert.equal((await decodeZstd(new Uint8Array([...packed, ...packed]), Infinity)).length, 2 * text.length);
  await assert.rejects(decodeZstd(packed, text.length - 1), { name: "TooLarge" });
  for (const at of [0, 9, 700, packed.length >> 1, packed.length - 1]) {
    await assert.rejects(decodeZstd(packed.with(at, ~packed[at]), 1e7), { name: "DecodingError" }, `${at}`);
    await assert.rejects(decodeZstd(packed.subarray(0, at || 1), 1e7), /cut short/);
  }
});

Deno.test("a password is taken out of any way of writing a URL", () => {
  for (
    const [written, shown] of [
      ["https://me:p@ss@example.org/a@b?c=d@e", "https://example.org/a@b?c=d@e"],
      ["HTTP://token@example.org", "HTTP://example.org"],
      ["https:me:pw@example.org", "https:example.org"],
      ["https://me:p/w#d@example.org/", "https://example.org/"],
      ["ftp://me:pw@example.org/", "ftp://example.org/"],
      ["me:pw@example.org/docs", "example.org/docs"],
      ["https://example.org/@me", "https://example.org/@me"],
      ["node_modules/@scope/name@2.md", "node_modules/@scope/name@2.md"],
    ]
  ) assert.equal(withoutPassword(written), shown);
});

Deno.test("a URL's password goes to its own origin alone, and is neither shown nor stored", async () => {
  await using other = serve({ "/": '<p>See <a href="more">more</a> on 7700.</p>' });
  await using site = serve({
    "/": () => moved(`${site.url}/refresh`)(),
    "/refresh": '<meta http-equiv="refresh" content="0; url=/away">',
    "/away": moved(other.url),
    "/logo": typed("image/png", "\0"),
  });
  const [url, env] = [site.url.replace("//", "//me:hunter%402@"), freshEnv()];
  const outputs = [];
  for (const given of [url, `${url}/logo`, `${url}/missing`, `${url}port/`]) {
    for (const form of [[], ["--json"]]) outputs.push(await run([given, "--full", ...form], { env }));
  }
  assert.match(outputs[0].stdout, /7700/);
  assert.doesNotMatch(JSON.stringify(outputs), /hunter/);
  assert(site.requests.every(({ headers }) => headers.get("authorization") === `Basic ${btoa("me:hunter@2")}`));
  assert(other.requests.every(({ headers }) => !headers.has("authorization")));
  for (const file of readdirSync(env.HOME, { recursive: true, withFileTypes: true }).filter((file) => file.isFile())) {
    assert.doesNotMatch(Deno.readTextFileSync(`${file.parentPath}/${file.name}`), /hunter/);
  }
});

Deno.test("typed URLs side by side keep their own rights and passwords", async () => {
  await using inner = serve((request) => new Response(`Hello ${atob(request.headers.get("authorization").slice(6))}`));
  await using site = servePublic({ "/": PAGE, "/inside": moved(inner.url) });
  const typedUrls = [site.url, `${site.url}/inside`, ...["a:1", "b:2"].map((u) => inner.url.replace("//", `//${u}@`))];
  const before = Deno.env.get("http_proxy");
  Deno.env.set("http_proxy", site.env.HTTP_PROXY);
  const loader = new PageLoader({ typedUrls, cache: false });
  try {
    const pages = await Promise.allSettled(typedUrls.map((url) => loader.load(url)));
    assert.deepEqual(pages.map(({ value, reason }) => value?.document.blocks[0].text ?? reason.name), [
      "It listens on 7700.",
      "RefusedAddress",
      "Hello a:1",
      "Hello b:2",
    ]);
  } finally {
    await loader.close();
    before === undefined ? Deno.env.delete("http_proxy") : Deno.env.set("http_proxy", before);
  }
});
