import assert from "node:assert/strict";
import { deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { GUIDE } from "../page/guide.ts";
import { onPath, testNeeding } from "../support/needs.ts";
import { serveRaw } from "../support/public_site.ts";
import { folderWith, freshEnv, run, start } from "../support/run.ts";
import { serve, typed } from "../support/serve.ts";

const HEAD = "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 1000\r\n\r\n";

async function assertFails(pattern, url, args = [], env = {}) {
  const { code, stdout, stderr } = await run([url, "--full", ...args], { env: freshEnv(env) });
  assert.deepEqual([code, stderr], [1, ""]);
  assert.match(stdout, /^# jevfetch: .*\n# status: fetch_error .*\n# error: .*\n$/);
  assert.match(stdout, pattern);
  return stdout;
}

Deno.test("a stalled or dripping reply ends at the time limit", async () => {
  const drip = async ({ write }) => {
    await write(HEAD);
    for (let sent = 0; sent < 100; sent++) {
      await write("x").then(() => new Promise((resume) => setTimeout(resume, 100)));
    }
  };
  for (const answer of [() => {}, ({ write }) => write(HEAD + "start"), drip]) {
    await using server = serveRaw(answer);
    await assertFails(/ReadTimeout: .* within 0.5 s. --timeout raises the limit/, server.url, ["--timeout", "0.5"]);
  }
});

Deno.test("a refused, reset or cut-off connection is named", async () => {
  const gone = serveRaw(() => {});
  await gone[Symbol.asyncDispose]();
  await assertFails(/ConnectError: .*refused/i, gone.url);
  await assertFails(/ConnectError: .*refused/i, gone.url.replace("127.0.0.1", "localhost"));
  await using reset = serveRaw(({ connection }) => connection.close());
  await assertFails(/ConnectError: /, reset.url);
  await using short = serveRaw(({ write, connection }) => write(HEAD + "start").then(() => connection.close()));
  await assertFails(/ReadError: /, short.url);
});

Deno.test("a body that inflates past the limit, and redirect loops, are refused", async () => {
  await using site = serve({
    "/bomb": typed("text/plain", gzipSync(new Uint8Array(40_000_000).fill(97)), {
      headers: { "content-encoding": "gzip" },
    }),
    "/loop": (request) => Response.redirect(request.url),
    "/small": "x".repeat(200),
  });
  await assertFails(/TooLarge: .* 33554432 bytes. --max-bytes/, `${site.url}/bomb`);
  await assertFails(/TooManyRedirects: .* 20 redirects/, `${site.url}/loop`);
  await assertFails(/TooLarge/, `${site.url}/small`, ["--max-bytes", "100"]);
  assert.match((await run(["-", "--full", "--max-bytes", "100"], { stdin: "x".repeat(200) })).stdout, /TooLarge/);
});

Deno.test("a proxy that is down or refuses is named, and its password is not", async () => {
  const gone = serveRaw(() => {});
  await gone[Symbol.asyncDispose]();
  await assertFails(/ProxyError: .* through the proxy 127.0.0.1/, "http://docs.example.org", [], {
    http_proxy: gone.url,
  });
  await using proxy = serveRaw(({ write }) => write("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n"));
  const stdout = await assertFails(/ProxyError: /, "https://docs.example.org", [], {
    HTTPS_PROXY: proxy.url.replace("//", "//me:hunter2@"),
  });
  assert(!stdout.includes("hunter2"));
});

testNeeding(
  "openssl",
  onPath("openssl"),
  "a private authority is trusted only when the system names it, also through a proxy",
  async () => {
    const cwd = folderWith({ names: "subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:docs.example.org" });
    const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
    for (
      const args of [
        `req -x509 ${key} -keyout ca.key -out ca.crt -subj /CN=authority`,
        `req ${key} -keyout site.key -out site.csr -subj /CN=site`,
        "x509 -req -in site.csr -CA ca.crt -CAkey ca.key -set_serial 1 -extfile names -out site.crt",
      ]
    ) assert(new Deno.Command("openssl", { args: args.split(" "), cwd }).outputSync().success);
    await using site = serve({ "/": "<p>Secure.</p>" }, {
      cert: Deno.readTextFileSync(`${cwd}/site.crt`),
      key: Deno.readTextFileSync(`${cwd}/site.key`),
    });
    await assertFails(/ConnectError: .*certificate/, site.url);
    const trusted = { SSL_CERT_FILE: `${cwd}/ca.crt` };
    for (
      const [url, env] of [[site.url, trusted], [`https://localhost:${site.port}`, trusted], [site.url, {
        NODE_EXTRA_CA_CERTS: `${cwd}/ca.crt`,
      }]]
    ) {
      assert.match((await run([url, "--full"], { env: freshEnv(env) })).stdout, /Secure/);
    }

    let asked;
    await using proxy = serveRaw(async ({ request, write, connection }) => {
      asked = request;
      const server = await Deno.connect({ hostname: "127.0.0.1", port: site.port });
      await write("HTTP/1.1 200 OK\r\n\r\n");
      await Promise.allSettled([
        connection.readable.pipeTo(server.writable),
        server.readable.pipeTo(connection.writable),
      ]);
    });
    const env = freshEnv({ ...trusted, HTTPS_PROXY: proxy.url.replace("//", "//me:p%40ss@") });
    assert.match((await run(["docs.example.org", "--full"], { env })).stdout, /Secure/);
    assert(asked.startsWith("CONNECT docs.example.org:443 ") && asked.includes(btoa("me:p@ss")));
  },
);

Deno.test("Ctrl-C exits 130, and a closed pipe exits quietly", async () => {
  const asked = Promise.withResolvers();
  await using server = serveRaw(asked.resolve);
  const waiting = start([server.url, "--full"]);
  await asked.promise;
  waiting.kill("SIGINT");
  await waiting.stdin.close();
  const interrupted = await waiting.output();
  assert.deepEqual([interrupted.code, interrupted.stderr.length], [130, 0]);

  const piped = start(["-", "--full", "--max-tokens", "0"]);
  await piped.stdout.cancel();
  await new Blob([GUIDE.repeat(10)]).stream().pipeTo(piped.stdin);
  assert.deepEqual([await new Response(piped.stderr).text(), (await piped.status).code], ["", 0]);
});

Deno.test("an encoding that was not asked for is undone or refused, and never printed as text", async () => {
  const text = "The port is 7700.";
  const encoded = (name, body) => () =>
    new Response(body, { headers: { "content-type": "text/plain", "content-encoding": name } });
  await using site = serve({
    "/zlib": encoded("deflate", deflateSync(text)),
    "/raw": encoded("deflate", deflateRawSync(text)),
    "/old-name": encoded("X-Gzip", gzipSync(text)),
    "/twice": encoded("deflate, gzip", gzipSync(deflateSync(text))),
    "/charset": encoded("utf-8", text),
    "/zstd": encoded("zstd", zstdCompressSync(text)),
    "/compress": encoded("compress", text),
    "/huge-zstd": encoded("zstd", zstdCompressSync(new Uint8Array(40_000_000))),
    "/huge": encoded("deflate", deflateSync(new Uint8Array(40_000_000))),
  });
  for (const path of ["zlib", "raw", "old-name", "twice", "charset", "zstd"]) {
    assert.equal(JSON.parse((await run([`${site.url}/${path}`, "--full", "--json"])).stdout).text, text, path);
  }
  await assertFails(/DecodingError: .* compress,/, `${site.url}/compress`);
  await assertFails(/TooLarge: /, `${site.url}/huge-zstd`);
  await assertFails(/TooLarge: /, `${site.url}/huge`);
});
